// The hero walks, and meets whatever is tagged `thing`.

// How close a thing has to be, from middle to middle.
const REACH = 0.85;

fn tick() {
    this.walk();

    // A thing is met once, and not again until the hero has stepped away.
    let thing = touching("thing", REACH);
    let is_new = thing != () && thing != this.near;
    this.near = thing;
    if is_new { send(thing, "met"); }
}

fn walk() {
    let across = 0;
    let down = 0;
    for way in ["up", "down", "left", "right"] {
        if held(way) {
            this.facing = way;
            across += dx(way);
            down += dy(way);
        }
    }
    this.pose = if across == 0 && down == 0 { "stand" } else { "walk" };

    // Going slantwise is no faster than going straight.
    let speed = if across != 0 && down != 0 { this.speed * 0.7 } else { this.speed };
    slide(across * speed, down * speed, "solid");
}
