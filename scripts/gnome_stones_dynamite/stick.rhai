// A stick of dynamite goes off when its fuse has burnt down, or when a stone falls on it.

fn tick() {
    this.burnt += 1;
    if this.burnt >= this.fuse_frames { go_off(); }
}

fn hit(stone) {
    go_off();
}

fn go_off() {
    let boulders = [];
    for dy in -1..=1 {
        for dx in -1..=1 {
            if is([dx, dy], "boulder") { boulders.push(cell([dx, dy])); }
        }
    }
    blast::explode(me, "empty");
    for spot in boulders { put(spot, "explosion", #{ remains: "diamond" }); }
}
