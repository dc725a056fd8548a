// The hero walks, and pushes anything that has a `pushed` function.

fn tick() {
    for way in ["up", "down", "left", "right"] {
        if held(way) {
            this.walk(way);
            return;
        }
    }
}

fn walk(way) {
    this.facing = way;
    send(way, "pushed", way);
    if is(way, "nothing") {
        step(way);
        vars.moves += 1;
        sound("step");
    }
}
