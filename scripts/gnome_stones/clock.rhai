// The start signal and the timer, shared with Gnomekoban.
// Time left is worked out from the frames played, so that a changed `time` applies at once.

// Keeps 0.6 / 0.2 from counting as 2.999.
const SLACK = 0.000001;
const HURRY_SECONDS = 10;

fn frames_in(seconds) {
    (seconds / settings.frame_rate + SLACK).floor().to_int()
}

// Rounded up, so it is 0 only when the time is all gone.
fn seconds_left() {
    let gone = (vars.frames * settings.frame_rate + SLACK).floor().to_int();
    max(settings.time - gone, 0)
}

fn ran_out() {
    settings.time > 0 && seconds_left() == 0
}

fn run() {
    if vars.frames == 0 {
        if ticks_done() < settings.start_delay { return; }
        for entrance in find("entrance") { entrance.state = 1; }
    }
    let before = seconds_left();
    vars.frames += 1;
    if settings.time == 0 { return; }
    update_bonus();
    if vars.bonus < before && vars.bonus < HURRY_SECONDS { sound("hurry"); }
}

fn update_bonus() {
    vars.bonus = seconds_left();
}

// An entrance placed after the start signal would otherwise wait for ever.
fn follow_edit() {
    update_bonus();
    if vars.frames == 0 { return; }
    for entrance in find("entrance") { entrance.state = max(entrance.state, 1); }
}

fn show_time() {
    if settings.time == 0 { return; }
    let left = seconds_left();
    let colour = if left < HURRY_SECONDS { "#ff7a66" } else { "#ffffff" };
    show("Time", left, #{ icon: "hourglass", colour: colour, bar: left.to_float() / settings.time });
}

fn show_bonus() {
    if settings.time > 0 && outcome() == "won" {
        show("Time bonus", vars.bonus, #{ icon: "hourglass" });
    }
}
