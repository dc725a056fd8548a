// Fireflies and butterflies follow walls. They differ only in their tuning.

fn tick() {
    if next_to("ignites") { return blast::explode(this, this.leaves); }

    let turned = (this.state + this.turn) % 4;
    if is(heading(turned), "empty") {
        this.state = turned;
        step(heading(turned));
    } else if is(heading(this.state), "empty") {
        step(heading(this.state));
    } else {
        this.state = (this.state + 4 - this.turn) % 4;
    }
}

// Caves files number the headings in this order.
fn heading(state) {
    ["left", "down", "right", "up"][state]
}

fn hit(stone) {
    blast::explode(this, this.leaves);
}
