// A cabin that makes one trip each time that someone enters it. Its riders follow it with `body::ride`.

fn tick() {
    if !this.works { return; }
    let ready = this.take_riders();
    if this.trip == "none" { return; }
    if !this.moving && !this.can_go_on() { return; }
    if !this.moving { sound("elevator"); }
    this.moving = true;
    if !ready { return; }

    if body::centred() {
        if !this.can_go_on() {
            this.moving = false;
            return sound("bell");
        }
        if is("here", "empty") { put("here", "cable"); }
    }
    let next = if this.trip == "up" { this.y.ceiling() - 1.0 } else { this.y.floor() + 1.0 };
    this.y = body::approach(this.y, next, this.speed / ticks_per_second());
}

// Notes who is inside. True when all of them stand squarely in the cabin.
fn take_riders() {
    let ready = true;
    for body in find("body") {
        let aboard = (body.x - this.x).abs() < 0.5 && (body.y - this.y).abs() < 0.5;
        if aboard && !body.aboard && !this.moving { this.trip = if cable_above() { "up" } else { "down" }; }
        body.aboard = aboard;
        if aboard && (body.x != this.x || body.y != this.y) { ready = false; }
    }
    ready
}

// At the end of the shaft the trip is over. Before a brick or a force field it is only held up.
fn can_go_on() {
    let more = if this.trip == "up" { cable_above() } else { is("down", "clear") || is("down", "shaft") };
    if !more { this.trip = "none"; }
    more && !terrain::solid("here") && !terrain::solid(this.trip)
}

// The cable runs on unseen behind bricks, holes, force fields and the like.
fn cable_above() {
    let up = -1;
    while is([0, up], "shaft") { up -= 1; }
    is([0, up], "cable")
}
