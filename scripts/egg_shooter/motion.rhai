// One tick of an active object's travelling, turning and growing.

const GRAVITY_UNIT = 10.0;

// How much of its own time passes for the object in a tick.
fn tick_seconds() {
    if me.paced { vars.speed / 60.0 } else { 1.0 / 60.0 }
}

// Free flight. Half of the fall before the step and half after it gives the exact parabola.
fn drift() {
    let seconds = tick_seconds();
    advance("vy", "fall", -seconds / 2.0);
    advance("own_x", "vx", seconds);
    advance("own_y", "vy", seconds);
    advance("vy", "fall", -seconds / 2.0);
    advance("angle", "spin", seconds);
    advance("size", "growth", seconds);
}

// A step in which anything may happen.
fn full_step() {
    let model = me.model;
    let chases = model.move_type == 12;
    // Riders feel gravity and rubber bonuses through their carrier.
    let free = model.speed_influence && !me.attached;
    let fall = if chases { 0.0 } else { GRAVITY_UNIT * (me.gravity + if free { vars.pull } else { 0.0 }) };
    let points = model.move_pointing && model.rot_axis == 3;
    me.fall = fall;
    me.paced = model.speed_influence && settings.speed_influence;
    if points { me.spin = 0.0; }

    let x = me.own_x;
    let y = me.own_y;
    let angle = me.angle;
    let size = me.size;
    drift();
    if chases {
        chase_crosshair(x, y);
    } else {
        borders::apply(model, x, y, fall);
        if free && vars.rubber { borders::bounce_in_playground(x, y, fall); }
    }
    if !me.attached { move_to(me, me.own_x, me.own_y); }
    if points { point(me, model); } else if me.spin != 0.0 { limit_angle(model, angle); }
    if me.growth != 0.0 { me.size = max(0.0, borders::limit("growth", size, me.size, model.move_size_min, model.move_size_max)); }

    if !chases && !me.ranged && !(points && fall != 0.0) { coasting::plan(model, tick_seconds()); }
}

fn limit_angle(model, from) {
    // A whole turn is no border, so that things can spin freely.
    if model.move_angle_min <= -360.0 && model.move_angle_max >= 360.0 {
        me.angle %= 360.0;
        return;
    }
    let low = if model.move_angle_min > -360.0 { model.move_angle_min } else { -1e9 };
    let high = if model.move_angle_max < 360.0 { model.move_angle_max } else { 1e9 };
    me.angle = borders::limit("spin", from, me.angle, low, high) % 360.0;
}

// Pictures face right, and mirrored ones left.
fn point(object, model) {
    if model.rot_axis != 3 || (object.vx == 0.0 && object.vy == 0.0) { return; }
    let facing = if model.mirror { -1.0 } else { 1.0 };
    object.angle = atan(-object.vy * facing, object.vx * facing).to_degrees();
}

// It flies at its own speed; one that has none sticks to the crosshair.
fn chase_crosshair(x, y) {
    let seconds = tick_seconds();
    let across = vars.aim_x - me.x;
    let up = vars.aim_y - me.y;
    let distance = hypot(across, up);
    let speed = hypot(me.vx, me.vy);
    let arrives = speed == 0.0 || distance <= speed * seconds;
    let share = if arrives { 1.0 } else { speed * seconds / distance };
    me.own_x = x + across * share;
    me.own_y = y + up * share;
    if !arrives {
        me.vx = across / distance * speed;
        me.vy = up / distance * speed;
    }
    borders::fire_once(arrives);
}
