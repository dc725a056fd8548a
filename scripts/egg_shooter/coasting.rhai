// The game does not coast, but mods may still call these to learn how long an object can fly without meeting a border.

const LONGEST_SECONDS = 10.0;
// More than the rounding errors of the longest coast add up to.
const ROUNDING = 1e-9;

fn plan(model, tick_seconds) {
    let vx = me.vx;
    let vy = me.vy;
    let fall = me.fall;
    let seconds = LONGEST_SECONDS;
    let roams = model.move_type >= 10 || vars.rubber;

    if vx != 0.0 {
        let lines = [model.move_x_min, model.move_x_max];
        if roams { lines += borders::walls(); }
        seconds = min(seconds, room(me.own_x, vx, lines) / abs(vx));
    }
    if vy != 0.0 || fall != 0.0 {
        let lines = [model.move_y_min, model.move_y_max];
        if roams { lines += borders::floor_and_ceiling(); }
        seconds = min(seconds, flight_seconds(room(me.own_y, vy, lines), vy, fall));
    }
    if me.spin != 0.0 {
        seconds = min(seconds, room(me.angle, me.spin, [model.move_angle_min, model.move_angle_max, -360.0, 360.0]) / abs(me.spin));
    }
    if me.growth != 0.0 {
        seconds = min(seconds, room(me.size, me.growth, [model.move_size_min, model.move_size_max, 0.0]) / abs(me.growth));
    }
    // Just short of it, so that rounding never carries the object over.
    me.coast_ticks = (seconds / tick_seconds - 0.01).to_int();
    me.travels = !me.attached && (vx != 0.0 || vy != 0.0);
}

// The distance to the nearest line ahead.
fn room(value, rate, lines) {
    let nearest = 1e6;
    for line in lines {
        // Compares as the borders do: to rhai, 50.00000000000001 is still on 50, though their difference is not 0.
        let ahead = if rate > 0.0 { value <= line } else { value >= line };
        if !ahead { continue; }
        let distance = if rate > 0.0 { line - value } else { value - line };
        if distance < nearest { nearest = distance; }
    }
    if nearest > ROUNDING { nearest - ROUNDING } else { 0.0 }
}

// Until it has covered the distance, or gravity turns it round.
fn flight_seconds(distance, vy, fall) {
    if vy == 0.0 { return 0.0; }
    let speed = abs(vy);
    let gain = if vy < 0.0 { fall } else { -fall };
    let squared = speed * speed + 2.0 * gain * distance;
    if squared < 0.0 { speed / -gain } else { 2.0 * distance / (speed + sqrt(max(0.0, squared))) }
}

// For when a bonus or an edit has changed what the plans relied on.
fn stop_all() {
    for object in actors_with("object", "active", true) {
        object.coast_ticks = 0;
    }
}
