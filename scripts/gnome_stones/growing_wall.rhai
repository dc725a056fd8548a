// A growing wall spreads sideways into every gap, one cell a frame.

fn tick() {
    for way in ["left", "right"] {
        if is(way, "empty") {
            put(way, this.kind);
            sound("grow");
        }
    }
}
