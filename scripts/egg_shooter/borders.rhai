// The move types: what an object does at the borders of its position, angle and size, and when that is an R event.
// `x` and `y` are where it was before this tick's step, and `fall` is its acceleration downwards.

const WALL = 800.0;
const FLOOR = -170.0;
const CEILING = 229.0;

fn walls() { [-WALL, WALL] }
fn floor_and_ceiling() { [FLOOR, CEILING] }

fn apply(model, x, y, fall) {
    let left = model.move_x_min;
    let right = model.move_x_max;
    let bottom = model.move_y_min;
    let top = model.move_y_max;
    let move_type = model.move_type;
    let area = #{ left: min(left, right), right: max(left, right), bottom: min(bottom, top), top: max(bottom, top) };
    if move_type == 1 || move_type == 6 { guide(area); }
    switch move_type {
        1 | 2 => fire_once(stop_inside(area, x, y)),
        3 => if bounce_inside(area, x, y, fall) { me.ranged = true; },
        4 => fire_once(!holds(area, me.own_x, me.own_y)),
        5 => fire_once(stop_outside(area, x, y)),
        6 | 7 | 11 => fire_once(touched(area, x, y)),
        8 => wrap(area),
        9 | 10 => bounce_off(area, x, y),
        13 => stop_inside(area, x, y),
    }
    if move_type >= 10 { bounce_in_playground(x, y, fall); }
}

// R fires when the condition begins to hold, not for as long as it does.
fn fire_once(condition) {
    if condition && !me.met { me.ranged = true; }
    me.met = condition;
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
    bounce_inside(#{ left: -WALL, right: WALL, bottom: FLOOR, top: CEILING }, x, y, fall)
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

// One that starts in the forbidden area is let out.
fn bounce_off(area, x, y) {
    if holds(area, x, y) || !touched(area, x, y) { return; }
    if x < area.left || x > area.right { me.vx = -me.vx; }
    if y < area.bottom || y > area.top { me.vy = -me.vy; }
    me.own_x = x;
    me.own_y = y;
    me.ranged = true;
}

// The same behaviours for an angle or a size that goes `from` `to` at the speed in `field`. Gives its new value.
fn limit(field, from, to, low, high) {
    let rate = to - from;
    let leaves = heads_out(to, rate, low, high);
    let enters = (from < low && to >= low) || (from > high && to <= high);
    if !leaves && !enters { return to; }

    let move_type = me.model.move_type;
    let was_beyond = if rate > 0.0 { from >= high } else { from <= low };
    if move_type in [4, 6, 7] {
        if !was_beyond { me.ranged = true; }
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
