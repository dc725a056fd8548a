// One tick of an active object's travelling, turning and growing.

const GRAVITY_UNIT = 10.0;

fn advance_one_tick() {
    let model = me.model;
    let influenced = model.speed_influence;
    let seconds = if influenced && settings.speed_influence { vars.speed / 60.0 } else { 1.0 / 60.0 };
    // Riders feel gravity and rubber bonuses through their carrier.
    let free = influenced && !me.attached;
    let fall = GRAVITY_UNIT * if free { me.gravity + vars.pull } else { me.gravity };

    let x = me.own_x;
    let y = me.own_y;
    if model.move_type == 12 {
        chase_crosshair(seconds);
    } else {
        me.own_x = x + me.vx * seconds;
        me.own_y = y + (me.vy - fall * seconds / 2.0) * seconds;
        if fall != 0.0 { me.vy -= fall * seconds; }
        borders::apply(model, x, y, fall);
        if free && vars.rubber { borders::bounce_in_playground(x, y, fall); }
    }
    if !me.attached { move_to(me, me.own_x, me.own_y); }

    if model.move_pointing && model.rot_axis == 3 {
        point(me, model);
    } else if me.spin != 0.0 {
        turn(model, seconds);
    }
    if me.growth != 0.0 { grow(model, seconds); }
}

fn turn(model, seconds) {
    // A whole turn is no border, so that things can spin freely.
    let low = if model.move_angle_min > -360.0 { model.move_angle_min } else { -1e9 };
    let high = if model.move_angle_max < 360.0 { model.move_angle_max } else { 1e9 };
    let from = me.angle;
    let to = from + me.spin * seconds;
    if min(from, to) <= low || max(from, to) >= high { to = borders::limit("spin", from, to, low, high); }
    me.angle = to % 360.0;
}

fn grow(model, seconds) {
    let from = me.size;
    let to = borders::limit("growth", from, from + me.growth * seconds, model.move_size_min, model.move_size_max);
    me.size = max(0.0, to);
}

// Pictures face right, and mirrored ones left.
fn point(object, model) {
    if model.rot_axis != 3 || (object.vx == 0.0 && object.vy == 0.0) { return; }
    let facing = if model.mirror { -1.0 } else { 1.0 };
    object.angle = atan(-object.vy * facing, object.vx * facing).to_degrees();
}

// It flies at its own speed; one that has none sticks to the crosshair.
fn chase_crosshair(seconds) {
    let across = vars.aim_x - me.x;
    let up = vars.aim_y - me.y;
    let distance = hypot(across, up);
    let speed = hypot(me.vx, me.vy);
    let arrives = speed == 0.0 || distance <= speed * seconds;
    let share = if arrives { 1.0 } else { speed * seconds / distance };
    me.own_x += across * share;
    me.own_y += up * share;
    if !arrives {
        me.vx = across / distance * speed;
        me.vy = up / distance * speed;
    }
    borders::fire_once(arrives);
}
