// The amoeba is one creature: the game settles its phase once a frame, and every cell follows that.

fn tick() {
    switch vars.amoeba {
        "overgrown" => become("boulder"),
        "enclosed" => become("diamond"),
        "slow" => grow(this.slow_odds),
        "fast" => grow(this.fast_odds),
    }
}

fn grow(odds) {
    if next_to("soft") { vars.amoeba_has_room = true; }
    if !chance(odds) { return; }

    let way = pick(["left", "down", "right", "up"]);
    if is(way, "soft") {
        put(way, me.kind);
        sound("ooze");
    }
}

// The game calls this once a frame, before anything acts.
fn take_stock() {
    let size = count("amoeba");
    if size > 0 { vars.amoeba = phase(size); }
    // With no amoeba it stays true, so that one painted in mid-play gets its chance to look round.
    vars.amoeba_has_room = size == 0;
}

fn phase(size) {
    if size >= settings.amoeba_max_size { return "overgrown"; }
    if !vars.amoeba_has_room { return "enclosed"; }
    let slow_frames_left = clock::frames_in(settings.amoeba_slow_time) - (ticks_done() + 1);
    if slow_frames_left > 0 { "slow" } else { "fast" }
}
