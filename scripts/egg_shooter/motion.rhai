// One tick of an active object's travelling, turning and growing.

const GRAVITY_UNIT = 10.0;
// Distances and speeds below this are rounding errors.
const ROUNDING = 1e-9;

// How much of its own time passes for the object in a tick.
fn tick_seconds() {
    if me.paced { vars.speed / 60.0 } else { 1.0 / 60.0 }
}

// Free flight. Half of the fall before the step and half after it gives the exact parabola.
fn drift() {
    let seconds = tick_seconds();
    let half_fall = me.fall * seconds / 2.0;
    me.vy -= half_fall;
    me.own_x += me.vx * seconds;
    me.own_y += me.vy * seconds;
    me.vy -= half_fall;
    if me.spin != 0.0 { me.angle += me.spin * seconds; }
    if me.growth != 0.0 { me.size += me.growth * seconds; }
}

// Free flight, and then whatever the borders make of it.
fn full_step() {
    let model = me.model;
    let chases = model.move_type == 12;
    // Riders feel gravity and rubber bonuses through their carrier.
    let free = model.speed_influence && !me.attached;
    let fall = if chases { 0.0 } else { GRAVITY_UNIT * (me.gravity + if free { vars.pull } else { 0.0 }) };
    me.fall = fall;
    me.paced = model.speed_influence && settings.speed_influence;

    let x = me.own_x;
    let y = me.own_y;
    let vy = me.vy;
    if me.vx == 0.0 && vy == 0.0 && fall == 0.0 && me.spin == 0.0 && me.growth == 0.0 && !chases {
        return stand(model, x, y);
    }

    let points = model.move_pointing && model.rot_axis == 3;
    if points { me.spin = 0.0; }
    let angle = me.angle;
    let size = me.size;
    drift();
    if chases {
        chase_crosshair(x, y);
    } else {
        if fall != 0.0 { catch_turn(model, y, vy, fall); }
        borders::apply(model, x, y, fall);
        if free && vars.rubber { borders::bounce_in_playground(x, y, fall); }
    }
    if !me.attached { move_to(me, me.own_x, me.own_y); }
    if points { point(me, model); } else if me.spin != 0.0 { limit_angle(model, angle); }
    if me.growth != 0.0 { limit_size(model, size); }
}

// A still object has its R event too, if it was placed where its move type's condition holds.
fn stand(model, x, y) {
    borders::apply(model, x, y, 0.0);
    if !me.attached && (me.x != me.own_x || me.y != me.own_y) { move_to(me, me.own_x, me.own_y); }
}

// Gravity can take an object to a border and back within one step. Such a step ends at the turn, for the border to see.
fn catch_turn(model, y, vy, fall) {
    let up = if fall > 0.0 { 1.0 } else { -1.0 };
    if vy * up <= ROUNDING || me.vy * up > ROUNDING { return; }
    let peak = y + vy * vy / (2.0 * fall);
    let lines = [model.move_y_min, model.move_y_max];
    for line in lines {
        let beyond = (peak - line) * up;
        if y * up > line * up || beyond < -ROUNDING { continue; }
        end_at_turn(if beyond > ROUNDING { peak } else { line }, up);
    }
    // These types also fire for one that starts outside and heads away.
    if model.move_type in [3, 8] && y * up > max(lines[0] * up, lines[1] * up) { end_at_turn(peak, up); }
}

fn end_at_turn(height, up) {
    me.own_y = height;
    // All but still, yet on its way out, as bouncing and wrapping require.
    me.vy = up * ROUNDING / 2.0;
}

fn limit_angle(model, from) {
    let least = min(model.move_angle_min, model.move_angle_max);
    let greatest = max(model.move_angle_min, model.move_angle_max);
    // A whole turn is no border, so that things can spin freely.
    if least <= -360.0 && greatest >= 360.0 {
        me.angle %= 360.0;
        return;
    }
    let low = if least > -360.0 { least } else { -1e9 };
    let high = if greatest < 360.0 { greatest } else { 1e9 };
    let angle = borders::limit("spin", from, me.angle, low, high);
    // Past a whole turn it counts from 0 again, and the rest of the step may meet a border there.
    if abs(angle) > 360.0 && angle == me.angle {
        let rest = if angle > 0.0 { angle - 360.0 } else { angle + 360.0 };
        angle = borders::limit("spin", 0.0, rest, low, high);
    }
    me.angle = angle % 360.0;
}

fn limit_size(model, from) {
    let low = min(model.move_size_min, model.move_size_max);
    let high = max(model.move_size_min, model.move_size_max);
    me.size = max(0.0, borders::limit("growth", from, me.size, low, high));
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
