fn tick() {
    walk::by_keys();
    look();
}

fn in_sight() { visible(4, "solid") }

fn look() {
    for place in in_sight() { put(cell(place, "memory"), "seen"); }
}
