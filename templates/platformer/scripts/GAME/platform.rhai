// A platform travels to and fro, and takes its rider along.

fn tick() {
    let distance = this.heading * this.speed;
    for rider in against("up", "hero") { send(rider, "carry", distance); }
    this.x += distance;

    this.travelled += distance;
    if this.travelled >= this.reach { this.heading = -1; }
    if this.travelled <= 0.0 { this.heading = 1; }
}

// Three tiles, as wide as its `box`.
fn draw() {
    for across in -1..=1 { draw_sprite("platform", this.x + across, this.y); }
}
