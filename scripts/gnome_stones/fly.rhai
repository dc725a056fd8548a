// Fireflies and butterflies follow walls. They differ only in their tuning.

fn tick() {
    if next_to("ignites") { return blast::explode(this, this.leaves); }

    let turned = (this.state + this.turn) % 4;
    if is(way_of(turned), "empty") {
        this.state = turned;
        step(way_of(turned));
    } else if is(way_of(this.state), "empty") {
        step(way_of(this.state));
    } else {
        this.state = (this.state + 4 - this.turn) % 4;
    }
}

// Caves files number the headings in this order.
fn way_of(state) {
    ["left", "down", "right", "up"][state]
}

fn hit(stone) {
    blast::explode(this, this.leaves);
}
