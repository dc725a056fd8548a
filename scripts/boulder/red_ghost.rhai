// A red ghost runs straight on, and picks a new way by dice only when it is blocked.
const WAYS = ["up", "right", "down", "left"];

fn tick() {
    if ghosts::asleep() { return; }
    if next_to("player") { return blast::explode(); }

    if !is(this.dir, "empty") {
        if !next_to("empty") { return; }
        this.dir = pick(WAYS.filter(|way| is(way, "empty")));
    }
    step(this.dir);
}
