// Slime spreads by dice, and turns into diamonds once none of it has room.
// That takes a look at the whole cave, so this script is a module too.
fn tick() {
    if !next_to("fertile") { return; }
    vars.slime_has_room = true;
    if chance(1.0 / max(1, ticks(this.grow_time))) { this.grow(); }
}

fn grow() {
    let room = ["up", "right", "down", "left"].filter(|side| is(side, "fertile"));
    let side = pick(room);
    if side == "down" && is(side, "empty") {
        put(side, "slime_drop");
        sound("drip");
    } else {
        put(side, this.kind);
        sound("slime");
    }
}

fn before_scan() { vars.slime_has_room = false; }

fn after_scan() {
    if vars.slime_has_room || count("slime") == 0 { return; }
    sound("magic");
    for slime in find("slime") {
        put(slime, "green_diamond");
        flash("sparkle", slime);
    }
}
