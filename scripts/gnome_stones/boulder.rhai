// A boulder falls, and gives way to a sideways push now and then.

fn tick() {
    gravity::fall();
}

fn entered(way) {
    if way.dy() != 0 || !gravity::rests("here") || !is(way, "empty") { return false; }
    if !chance(this.push_odds) { return false; }

    sound("push");
    step(way);
    // Unflagged, it may still fall in this frame.
    set_acted(this, false);
    true
}
