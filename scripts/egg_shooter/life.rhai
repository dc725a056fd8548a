// Activating, replacing and deactivating an object.

// An object that is active already starts again.
fn activate(object, event) {
    if !sources::allow(object, event) { return; }
    let source = sources::choose(object, object, event);
    let texture = sources::texture(object, source.values);
    if texture.is_empty() { return; }
    begin(object, object, source, texture);
}

// `object` lives on under the parameters of `model`, which itself is untouched.
// Named like the built-in on purpose: mods call it.
fn replace(object, model, event) {
    let source = sources::choose(object, model, event);
    let rides = !model.connect.is_empty();
    source.values.x = if rides { object.own_x } else { object.x };
    source.values.y = if rides { object.own_y } else { object.y };
    let texture = sources::texture(model, source.values);
    if texture.is_empty() { texture = object.frames; }
    if !texture.is_empty() { begin(object, model, source, texture); }
}

fn deactivate(object) {
    if !object.active { return; }
    if object.model.hit_type == 4 { split(object); }
    object.active = false;
    object.attached = false;
    vars.rewired = true;
    object.timer_due = -2;
    object.frame_due = -2;
}

// Named like the built-in on purpose: mods call it.
fn split(object) {
    if object.broken { return; }
    object.broken = true;
    spawn("burst", object.x, object.y, #{
        sprite: if has_sprite(object.sprite) { object.sprite } else { "spark" },
        size: object.size,
        angle: object.tilt + if object.model.rot_axis == 3 { object.angle } else { 0.0 },
        mirror: object.model.mirror,
        front: object.model.front,
        vx: object.vx / 2.0,
        vy: object.vy / 2.0 + 90.0,
    });
}

fn begin(object, model, source, texture) {
    object.model = model;
    object.active = true;
    object.fresh = true;
    object.met = false;
    object.coast_ticks = 0;
    vars.rewired = true;
    object.broken = false;
    object.attached = !model.connect.is_empty();
    object.born = vars.now;
    object.frames = texture;
    looks::animate(object);
    roll_values(object, model, source.values);
    set_timer(object, model);
    connections::place(object);
    if model.appear_sound != "" { sound(model.appear_sound); }

    if source.giver == () { return; }
    signal(model, "sources", source.index);
    if "d" in source.letters && source.giver != object { deactivate(source.giver); }
}

fn roll_values(object, model, inherited) {
    object.own_x = sources::diced(model, "x", inherited.x);
    object.own_y = sources::diced(model, "y", inherited.y);
    object.size = sources::diced(model, "size", inherited.size);
    object.angle = sources::diced(model, "angle", inherited.angle);
    object.vx = sources::diced_with_sign(model, "vx", inherited.vx);
    object.vy = sources::diced_with_sign(model, "vy", inherited.vy);
    object.spin = sources::diced_with_sign(model, "spin", inherited.spin);
    object.growth = sources::diced_with_sign(model, "growth", inherited.growth);
    object.gravity = sources::diced_with_sign(model, "gravity", ());
    if model.move_pointing { motion::point(object, model); }
}

fn set_timer(object, model) {
    let low = model.seconds_min ?? model.seconds_max;
    let high = model.seconds_max ?? low;
    object.timer_due = if low == () { -2 } else { vars.now + max(1, round(roll(low, high) * 60.0).to_int()) };
}

// Starts new objects, and starts again those whose starting values were edited, so that dragging one moves it at once.
fn follow_edits() {
    let objects = find("object");
    let changed = [];
    for object in objects {
        let written = starting_values(object);
        let orphaned = !exists(object.model);
        if orphaned { object.model = object; }
        if orphaned || object.written != written { changed.push(object); }
        object.written = written;
    }
    for object in changed {
        if object.active || object.start_active { activate(object, events::none()); }
    }
}

fn starting_values(object) {
    let values = [object.start_active, object.move_pointing, object.texture, object.connect];
    for name in ["x", "y", "size", "angle", "vx", "vy", "spin", "growth", "gravity", "seconds"] {
        values += [get_field(object, name + "_min"), get_field(object, name + "_max")];
    }
    values += [object.vx_either_way, object.vy_either_way, object.spin_either_way, object.growth_either_way, object.gravity_either_way];
    values.to_string()
}
