// A blue ghost keeps a wall on its right.
fn tick() {
    if ghosts::asleep() { return; }
    if next_to("player") { return blast::explode(); }

    let right = this.dir.turn_right();
    if is(right, "empty") {
        this.dir = right;
        step(right);
    } else if is(this.dir, "empty") {
        step(this.dir);
    } else {
        this.dir = this.dir.turn_left();
    }
}
