// A player walks into empty cells and pushes pushable ones. Any other is asked
// `entered(player, dir)`, does what it does, and answers true to let the player step in.
const DIRECTIONS = ["up", "down", "left", "right"];

fn tick() {
    if count_down("fuse") { return this.die("Your own mine went off."); }

    let dir = this.steering();
    let fire = held("fire", this.number);
    this.pose = dir;
    if !fire || dir != "idle" { this.charge = 0; }
    if !fire || dir == "idle" { this.launched = ""; }

    if dir == "idle" {
        if fire { weapons::prime_mine(); }
    } else if fire {
        weapons::launch(dir);
    } else {
        this.walk(dir);
    }
}

fn steering() {
    for dir in DIRECTIONS {
        if held(dir, this.number) { return dir; }
    }
    "idle"
}

fn walk(dir) {
    let spot = cell("here");
    let fuse = this.fuse;
    if is(dir, "empty") {
        sound("step");
        step(dir);
    } else if is(dir, "pushable") {
        if gravity::shove(dir) { step(dir); }
    } else if send(dir, "entered", this, dir) == true {
        step(dir);
    }
    if fuse > 0 && is(spot, "empty") { weapons::leave_mine(spot, fuse); }
}

fn die(reason) {
    lose(reason);
    blast::explode()
}

fn hit() { this.die("Something fell on you.") }

fn blasted() {
    lose("You were caught in a blast.");
    false
}
