// The move types: what an object does at the borders of its position, angle and size, and when that is an R event.
// `x` and `y` are where it was before this tick's step, and `fall` is its acceleration downwards.

const WALL = 800.0;
const FLOOR = -170.0;
const CEILING = 229.0;
// Distances below this are rounding errors.
const ROUNDING = 1e-9;

fn walls() { [-WALL, WALL] }
fn floor_and_ceiling() { [FLOOR, CEILING] }

fn apply(model, x, y, fall) {
    let move_type = model.move_type;
    if may_meet(model, move_type, x, y, fall) {
        let area = rectangle(model);
        if move_type == 1 || move_type == 6 { guide(area); }
        // Types 3, 5 and 8 have no event on touching the rectangle.
        if move_type != 3 && move_type != 5 && move_type != 8 { land_on_corner(area, x, y); }
        meet(move_type, area, x, y, fall);
    }
    if move_type >= 10 { bounce_in_playground(x, y, fall); }
}

// False only when the rectangle is sure to change nothing, as in nearly every step.
fn may_meet(model, move_type, x, y, fall) {
    let left = min(model.move_x_min, model.move_x_max);
    let right = max(model.move_x_min, model.move_x_max);
    let bottom = min(model.move_y_min, model.move_y_max);
    let top = max(model.move_y_min, model.move_y_max);
    let to_x = me.own_x;
    let to_y = me.own_y;
    if move_type == 3 || move_type == 8 {
        return heads_out(to_x, me.vx, left, right) || heads_out(to_y, me.vy, bottom, top);
    }
    // It may be landing on a corner.
    if (abs(to_x - left) < ROUNDING && x != left) || (abs(to_x - right) < ROUNDING && x != right) { return true; }

    let stays_inside = x >= left && x <= right && to_x >= left && to_x <= right
        && y >= bottom && y <= top && to_y >= bottom && to_y <= top;
    if stays_inside {
        return switch move_type {
            4 | 5 => me.met,
            6 | 7 | 11 => !me.met,
            1 | 2 => !me.met || is_moving(fall),
            9 | 10 => is_first_step(),
            _ => is_moving(fall),
        };
    }
    let touches = max(x, to_x) >= left && min(x, to_x) <= right && max(y, to_y) >= bottom && min(y, to_y) <= top;
    touches || switch move_type {
        4 => !me.met,
        5 => !me.met || is_moving(fall),
        1 | 6 => me.met || (within(to_x, left, right) && heads_out(to_y, me.vy, bottom, top)),
        _ => me.met,
    }
}

fn is_moving(fall) {
    me.vx != 0.0 || me.vy != 0.0 || fall != 0.0
}

fn rectangle(model) {
    let left = model.move_x_min;
    let right = model.move_x_max;
    let bottom = model.move_y_min;
    let top = model.move_y_max;
    #{ left: min(left, right), right: max(left, right), bottom: min(bottom, top), top: max(bottom, top) }
}

// Rounding could put it just past one side and just short of the other, so that no step touches the rectangle.
fn land_on_corner(area, x, y) {
    let corner_x = if abs(me.own_x - area.left) < ROUNDING { area.left } else if abs(me.own_x - area.right) < ROUNDING { area.right };
    if corner_x == () || x == corner_x { return; }
    for corner_y in [area.bottom, area.top] {
        if abs(me.own_y - corner_y) < ROUNDING && y != corner_y {
            me.own_x = corner_x;
            me.own_y = corner_y;
        }
    }
}

// What the rectangle does to an object that has come straight from `x`, `y`.
fn meet(move_type, area, x, y, fall) {
    switch move_type {
        1 | 2 => fire_once(stop_inside(area, x, y)),
        3 => if bounce_inside(area, x, y, fall) { me.ranged = true; },
        4 => fire_on_leaving(area, x, y),
        5 => fire_once(stop_outside(area, x, y)),
        6 | 7 | 11 => fire_on_reaching(area, x, y, move_type == 6),
        8 => wrap(area),
        9 | 10 => bounce_off(area, x, y),
        13 => stop_inside(area, x, y),
    }
}

// R fires when the condition begins to hold, not for as long as it does.
fn fire_once(condition) {
    if condition && !me.met { me.ranged = true; }
    me.met = condition;
}

fn fire_on_leaving(area, x, y) {
    // It may have come back and left again within this one step.
    if me.met && touched(area, x, y) { me.met = false; }
    fire_once(!holds(area, me.own_x, me.own_y));
}

fn fire_on_reaching(area, x, y, guided) {
    // The step that took it out touched the rectangle too.
    // One that guiding turns back at the edge has not left.
    let stayed = if guided { within(x, area.left, area.right) } else { holds(area, x, y) };
    if !stayed { me.met = false; }
    fire_once(touched(area, x, y));
}

// Ask `!within` for the opposite: rhai's tolerance leaves a value that is neither `< low` nor `>= low`.
fn within(value, low, high) {
    value >= low && value <= high
}

// On a border, it has either started there or had its event on arriving.
fn is_first_step() {
    vars.now == me.born + 1
}

fn holds(area, x, y) {
    x >= area.left && x <= area.right && y >= area.bottom && y <= area.top
}

// Goes by the whole step, so that a fast object cannot jump a thin rectangle.
fn touched(area, x, y) {
    max(x, me.own_x) >= area.left && min(x, me.own_x) <= area.right
        && max(y, me.own_y) >= area.bottom && min(y, me.own_y) <= area.top
}

fn clamped(value, low, high) {
    max(low, min(high, value))
}

fn guide(area) {
    let strays = (me.own_y > area.top && me.vy > 0.0) || (me.own_y < area.bottom && me.vy < 0.0);
    if strays && me.own_x >= area.left && me.own_x <= area.right { me.vy = -me.vy; }
}

fn stop_at(x, y) {
    me.own_x = x;
    me.own_y = y;
    me.vx = 0.0;
    me.vy = 0.0;
    me.fall = 0.0;
    true
}

fn stop_inside(area, x, y) {
    if holds(area, x, y) { return stop_at(x, y); }
    touched(area, x, y) && stop_at(entry(x, me.own_x, area.left, area.right), entry(y, me.own_y, area.bottom, area.top))
}

fn entry(from, to, low, high) {
    clamped(if from < low || from > high { from } else { to }, low, high)
}

fn stop_outside(area, x, y) {
    if !holds(area, x, y) { return stop_at(x, y); }
    !holds(area, me.own_x, me.own_y) && stop_at(me.own_x, me.own_y)
}

fn bounce_in_playground(x, y, fall) {
    let to_x = me.own_x;
    let to_y = me.own_y;
    if !heads_out(to_x, me.vx, -WALL, WALL) && !heads_out(to_y, me.vy, FLOOR, CEILING) { return false; }
    let playground = #{ left: -WALL, right: WALL, bottom: FLOOR, top: CEILING };
    let bounced = bounce_inside(playground, x, y, fall);
    if bounced && holds(playground, x, y) { meet_on_rebound(x, y, to_x, to_y, fall); }
    bounced
}

// The way back from a wall is part of the step, and may meet the rectangle too.
fn meet_on_rebound(x, y, to_x, to_y, fall) {
    let model = me.model;
    let wall_x = clamped(to_x, -WALL, WALL);
    let wall_y = clamped(to_y, FLOOR, CEILING);
    // Types 9 and 10 are put back to where they came from. They keep their way along the wall, or would stick in a gap.
    if model.move_type !in [9, 10] {
        let share = min(share_of_step(x, wall_x, to_x), share_of_step(y, wall_y, to_y));
        wall_x = x + (to_x - x) * share;
        wall_y = y + (to_y - y) * share;
    }
    meet(model.move_type, rectangle(model), wall_x, wall_y, fall);
}

fn share_of_step(from, value, to) {
    if value == to { 1.0 } else { (value - from) / (to - from) }
}

// One that is outside already is turned back, not put back.
fn bounce_inside(area, x, y, fall) {
    let across = heads_out(me.own_x, me.vx, area.left, area.right);
    if across {
        me.own_x = reflected(x, me.own_x, area.left, area.right);
        me.vx = -me.vx;
    }
    let up = heads_out(me.own_y, me.vy, area.bottom, area.top);
    if up {
        let height = reflected(y, me.own_y, area.bottom, area.top);
        // Pays for the height that reflecting gave it, or it would bounce higher every time.
        let speed = sqrt(max(0.0, me.vy * me.vy - 2.0 * fall * (height - me.own_y)));
        me.vy = if me.vy > 0.0 { -speed } else { speed };
        me.own_y = height;
    }
    across || up
}

fn heads_out(value, rate, low, high) {
    (value >= high && rate > 0.0) || (value <= low && rate < 0.0)
}

fn reflected(from, to, low, high) {
    if from < low || from > high { return from; }
    clamped(2.0 * clamped(to, low, high) - to, low, high)
}

fn wrap(area) {
    if heads_out(me.own_x, me.vx, area.left, area.right) {
        me.own_x = wrapped(me.own_x, area.left, area.right, me.vx);
        me.ranged = true;
    }
    if heads_out(me.own_y, me.vy, area.bottom, area.top) {
        me.own_y = wrapped(me.own_y, area.bottom, area.top, me.vy);
        me.ranged = true;
    }
}

fn wrapped(value, low, high, rate) {
    if high <= low { low } else if rate > 0.0 { low + (value - high) % (high - low) } else { high - (low - value) % (high - low) }
}

// One that starts in the forbidden area is let out, but one that starts on its edge is not let in.
fn bounce_off(area, x, y) {
    if !touched(area, x, y) { return; }
    let across = comes_in(x, me.vx, area.left, area.right);
    let up = comes_in(y, me.vy, area.bottom, area.top);
    if !across && !up { return; }
    if across { me.vx = -me.vx; }
    if up { me.vy = -me.vy; }
    me.own_x = x;
    me.own_y = y;
    me.ranged = true;
}

fn comes_in(from, rate, low, high) {
    if !within(from, low, high) { return true; }
    is_first_step() && low < high && ((from == low && rate > 0.0) || (from == high && rate < 0.0))
}

// The same behaviours for an angle or a size that goes `from` `to` at the speed in `field`. Gives its new value.
fn limit(field, from, to, low, high) {
    let rate = to - from;
    let leaves = heads_out(to, rate, low, high);
    let enters = !within(from, low, high) && max(from, to) >= low && min(from, to) <= high;
    if !leaves && !enters { return to; }

    let move_type = me.model.move_type;
    let was_beyond = if rate > 0.0 { from >= high } else { from <= low };
    if move_type in [4, 6, 7] {
        let starts_on_it = is_first_step() && within(from, low, high);
        if !was_beyond || starts_on_it { me.ranged = true; }
        return to;
    }
    if !leaves && move_type !in [1, 2, 13] { return to; }
    if move_type != 13 { me.ranged = true; }
    if move_type == 8 { return wrapped(to, max(low, -360.0), min(high, 1000.0), rate); }
    if move_type in [1, 2, 5, 13] {
        set_field(me, field, 0.0);
        return if was_beyond { from } else if leaves { clamped(to, low, high) } else { clamped(from, low, high) };
    }
    set_field(me, field, -get_field(me, field));
    reflected(from, to, low, high)
}
