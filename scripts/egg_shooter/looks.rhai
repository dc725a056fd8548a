// An object's picture: which one shows, and how it is drawn in play and in the editor.

// In thirds of a millisecond a tick is a whole number, so animations never drift.
const THIRDS_PER_TICK = 50;
const SMALLEST_IN_EDITOR = 16.0;

// The ledge is at 15.
fn depth(front) {
    [5, 10, 20][front]
}

// Sets the picture for this tick, and the tick at which to ask again.
fn animate(object) {
    let frames = object.frames;
    let age = (vars.now - object.born) * THIRDS_PER_TICK;
    let cycle = 0;
    for frame in frames {
        if frame.ms == () { cycle = 0; break; }
        cycle += frame.ms * 3;
    }
    if cycle > 0 { age %= cycle; }

    for frame in frames {
        if frame.ms != () && age >= frame.ms * 3 {
            age -= frame.ms * 3;
            continue;
        }
        object.sprite = name_of(frame);
        object.frame_due = if frame.ms == () { -2 } else { vars.now + (frame.ms * 3 - age + THIRDS_PER_TICK - 1) / THIRDS_PER_TICK };
        return;
    }
}

// A name that is no sprite's is drawn as a placeholder with that name on it.
fn name_of(frame) {
    if frame.missing == () { frame.sprite } else { frame.missing.to_string() }
}

fn draw_active() {
    let model = me.model;
    let side = 2.0 * me.size;
    let look = #{ width: side, height: side, angle: me.tilt, mirror: model.mirror, depth: [5, 10, 20][model.front] };
    if model.rot_axis == 3 { look.angle += me.angle; } else { look = foreshortened(look, model.rot_axis, me.angle); }
    let sprite = me.sprite;
    if has_sprite(sprite) { draw_sprite(sprite, me.x, me.y, look); } else { draw_placeholder(sprite, me.x, me.y, look); }
}

// Turning about the x or y axis squashes a flat picture, and past a quarter turn shows its back.
fn foreshortened(look, axis, angle) {
    let facing = cos(angle.to_radians());
    let side = if axis == 1 { "height" } else { "width" };
    look[side] = max(1.0, look[side] * abs(facing));
    if facing < 0.0 {
        look.mirror = !look.mirror;
        if axis == 1 { look.angle += 180.0; }
    }
    look
}

fn draw_placeholder(name, x, y, look) {
    let opacity = look.opacity ?? 1.0;
    draw_rect(x, y, look.width, look.height, #{ colour: "#6a5acd", depth: look.depth, opacity: opacity });
    draw_rect(x, y, look.width, look.height, #{ line: 2, depth: look.depth, opacity: opacity });
    draw_text(name, x, y, #{ size: max(8.0, look.height / 2.5), depth: look.depth, opacity: opacity });
}

// Every object stands in the middle of its start rectangle, faded unless it starts active.
fn draw_as_written() {
    let origin = origin_as_written(me);
    let x = origin[0] + middle(me, "x");
    let y = origin[1] + middle(me, "y");
    let source = first_source(me) ?? me;
    let side = 2.0 * max(SMALLEST_IN_EDITOR, middle(if me.size_max == () { source } else { me }, "size"));
    let look = #{
        width: side, height: side, mirror: me.mirror, depth: depth(me.front),
        angle: if me.rot_axis == 3 { middle(me, "angle") } else { 0.0 },
        opacity: if me.start_active { 1.0 } else { 0.45 },
    };
    let texture = me.texture + source.texture;
    let sprite = if texture.is_empty() { "?" } else { name_of(texture[0]) };
    if has_sprite(sprite) { draw_sprite(sprite, x, y, look); } else { draw_placeholder(sprite, x, y, look); }
}

fn middle(object, name) {
    ((get_field(object, name + "_min") ?? 0.0) + (get_field(object, name + "_max") ?? 0.0)) / 2.0
}

// Where an object's coordinates count from: its first carrier, or else the source that will give it a position.
fn origin_as_written(object) {
    let origin = [0.0, 0.0];
    // The bound ends a ring.
    for step in 0..8 {
        object = if !object.connect.is_empty() {
            events::numbered(object.connect[0].to)
        } else if object.x_min == () && object.y_min == () {
            first_source(object)
        };
        if object == () { break; }
        origin = [origin[0] + middle(object, "x"), origin[1] + middle(object, "y")];
    }
    origin
}

fn first_source(object) {
    for source in object.sources {
        if !sources::is_condition(source) { return events::numbered(source.to); }
    }
}
