// The gallery: the order of a tick, the clock, and the hooks that the engine calls.

const HURRY_SECONDS = 5;

fn start() {
    edited();
}

// Also serves the start, when every object is new.
fn edited() {
    vars.ammo = max(0, vars.ammo + settings.ammo - vars.ammo_issued);
    vars.ammo_issued = settings.ammo;
    read_clock();
    life::follow_edits();
    coasting::stop_all();
    vars.rewired = true;
    finish_tick();
}

fn tick() {
    vars.now += 1;

    // The shot comes before any movement, so that it hits what the player saw.
    shots::follow_input();
    act_actors();
    connections::place_all();

    for object in actors_with("object", "ranged", true) {
        object.ranged = false;
        events::happen(object, "R");
    }
    for object in actors_with("object", "timer_due", vars.now) {
        events::happen(object, "T");
    }
    for object in actors_with("object", "frame_due", vars.now) {
        looks::animate(object);
    }
    finish_tick();

    benefits::wear_off();
    run_clock();
}

// Objects activated in this tick take part from the next.
fn finish_tick() {
    for object in actors_with("object", "fresh", true) {
        object.fresh = false;
    }
    if vars.rewired { connections::place_all(); }
}

fn read_clock() {
    vars.time_left = (max(0, benefits::ticks_left()) + 59) / 60;
}

fn run_clock() {
    let before = vars.time_left;
    // With nothing left to shoot with, nobody wants to wait.
    if settings.hurry_when_empty && vars.ammo == 0 { vars.extra_ticks -= 9; }
    read_clock();
    if vars.time_left == 0 && outcome() == "playing" {
        scene_medals::time_is_up();
    } else if vars.time_left < before && vars.time_left <= HURRY_SECONDS {
        sound("hurry");
    }
}

fn hud() {
    display::hud();
    scene_medals::hud();
    gather("gallery_hud");
}

fn intro() {
    scene_medals::intro();
    display::intro();
}

fn summary() {
    scene_medals::summary();
    display::summary();
}

fn overlay() {
    display::overlay();
    gather("gallery_overlay");
}

fn check() {
    checks::check();
    scene_medals::check();
}

fn stats() { checks::stats(); }
