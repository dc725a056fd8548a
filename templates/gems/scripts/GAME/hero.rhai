// The hero walks over the floor, and into anything whose `entered` says yes.

fn tick() {
    for way in ["up", "down", "left", "right"] {
        if held(way) {
            this.pose = way;
            if is(way, "floor") || send(way, "entered") == true { step(way); }
            return;
        }
    }
    this.pose = "idle";
}
