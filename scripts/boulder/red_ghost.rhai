// A red ghost runs straight on, and picks a new way by dice only when it is blocked.
fn tick() {
    if ghosts::asleep() { return; }
    if next_to("player") { return blast::explode(); }

    if !is(this.dir, "empty") {
        if !next_to("empty") { return; }
        let free = ["up", "right", "down", "left"].filter(|way| is(way, "empty"));
        this.dir = pick(free);
    }
    step(this.dir);
}
