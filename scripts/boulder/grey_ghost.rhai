// A grey ghost keeps a wall on its left.
fn tick() {
    if ghosts::asleep() { return; }
    if next_to("player") { return blast::explode(); }

    let left = this.dir.turn_left();
    if is(left, "empty") {
        this.dir = left;
        step(left);
    } else if is(this.dir, "empty") {
        step(this.dir);
    } else {
        this.dir = this.dir.turn_right();
    }
}
