// A diamond falls like a boulder, and can be picked up only while it rests.

fn tick() {
    gravity::fall();
}

fn entered(way) {
    if !gravity::rests("here") { return false; }
    treasure::collect();
    true
}
