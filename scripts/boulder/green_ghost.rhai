// A green ghost heads for the nearest player, unless a running wheel draws it away.
fn tick() {
    if ghosts::asleep() { return; }
    if next_to("player") { return blast::explode(); }

    let wheel = if vars.lure { this.nearest_running_wheel() };
    let ways = if wheel == () { toward("player") } else { this.ways_to(wheel) };
    for way in ways {
        if is(way, "empty") {
            this.dir = way;
            return step(way);
        }
    }
}

fn nearest_running_wheel() {
    let best = ();
    for wheel in find("wheel") {
        if wheel.spin > 0 && (best == () || this.steps_to(wheel) < this.steps_to(best)) { best = wheel; }
    }
    best
}

fn steps_to(goal) { abs(goal.x - this.x) + abs(goal.y - this.y) }

// As `toward` gives them: the longer way first.
fn ways_to(goal) {
    let dx = goal.x - this.x;
    let dy = goal.y - this.y;
    let ways = [];
    if dx != 0 { ways.push(if dx < 0 { "left" } else { "right" }); }
    if dy != 0 { ways.push(if dy < 0 { "up" } else { "down" }); }
    if abs(dy) > abs(dx) { ways.reverse(); }
    ways
}
