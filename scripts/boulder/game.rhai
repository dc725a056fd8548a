// The game script: the order of a tick, the clock, and what the player and the editor are told.
const HURRY_SECONDS = 10;

fn start() {
    if settings.mode == "both" && settings.players == 1 {
        for partner in find("player_2") { put(partner, "empty"); }
    }
    edited();
}

// Also after a live edit, so that a changed setting shows at once.
fn edited() {
    vars.time_left = seconds_left(ticks_done());
    vars.open = vars.diamonds >= settings.diamonds_needed;
}

fn tick() {
    // The cave plays out for a moment after the end, while the clock and the score stand still.
    let ended = outcome() != "playing";
    gather("before_scan");
    scan("cave");
    gather("after_scan");
    open_houses();
    if !ended { run_clock(); }
}

fn open_houses() {
    if vars.open || vars.diamonds < settings.diamonds_needed { return; }
    vars.open = true;
    sound("open");
    for house in find("house") { flash("sparkle", house); }
}

fn seconds_left(elapsed) {
    max(0, settings.time - elapsed / max(1, ticks(1)))
}

fn run_clock() {
    let left = seconds_left(ticks_done() + 1);
    if left < vars.time_left && left <= HURRY_SECONDS { sound("hurry"); }
    vars.time_left = left;

    if outcome() == "won" {
        vars.score += left;
        sound("win");
        return;
    }
    if left == 0 { lose("Time is up."); }
    if outcome() == "lost" { sound("lose"); }
}

fn overlay() {
    display::lit_mines();
    gather("over_cave");
}

fn hud() { display::hud(); }
fn summary() { display::summary(); }
fn check() { checks::all(); }
fn stats() { checks::stats(); }
