// A platform eases to its far end and back, and takes its rider along.

fn tick() {
    let share = progress(me.age + 1) - progress(me.age);
    me.age = (me.age + 1) % me.trip_ticks;
    let x = me.x + me.across * share;
    let y = me.y + me.down * share;

    // On the way up, first meet any feet that are just above, or it would pass through them.
    if y < me.y { slide(0, y - me.y, "hero"); }
    for rider in against("up", "hero") { send(rider, "carry", x - me.x, y - me.y); }
    move_to(me, x, y);
}

// 0 at home, and 1 at the far end.
fn progress(age) { (1.0 - cos(2.0 * PI() * age / me.trip_ticks)) / 2.0 }
