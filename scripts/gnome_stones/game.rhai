// Gnome-Stones: the order of one frame, the display and the level checks.
// A mod joins in by adding a module with any of the hooks that are gathered here.

fn start() {
    player::locate();
    clock::update_bonus();
}

// Caves are built around this exact order, so a change to it breaks their solutions.
fn tick() {
    clock::run();
    if clock::ran_out() {
        give_up("Time ran out.");
    } else if held("die") {
        give_up("You gave up.");
    }
    amoeba::take_stock();
    magic_wall::run_down();
    let from = player::place();
    player::act_first();
    gather("after_player", from);
    scan("cave");
    player::sound_outcome();
}

fn give_up(reason) {
    lose(reason);
    blast::explode(player::place(), "diamond");
}

fn edited() {
    player::follow_edit();
    clock::follow_edit();
    if settings.diamonds_needed > 0 && vars.diamonds >= settings.diamonds_needed {
        treasure::open_exits();
    }
}

fn pace() {
    1.0 / settings.frame_rate
}

fn hud() {
    let colour = if count("opened_exit") > 0 { "#9be86c" } else { "#ffffff" };
    show("Diamonds", `${vars.diamonds} / ${settings.diamonds_needed}`, #{ icon: "diamond", colour: colour });
    show("Worth", treasure::next_worth());
    show("Score", vars.score);
    gather("extend_hud");
    clock::show_time();
    if settings.message != "" { note(settings.message); }
}

fn overlay() {
    entrance_beacon::draw_all();
    gather("extend_overlay");
}

fn summary() {
    show("Diamonds", vars.diamonds, #{ icon: "diamond" });
    show("Score", vars.score);
    clock::show_bonus();
}

fn check() {
    player::check_start();
    if count("exit") == 0 {
        warn("There is no exit, so the cave cannot be won. Place a closed exit.");
    } else if count("opened_exit") == 0 {
        check_need();
    }
    if count("magic_wall") > 0 && clock::frames_in(settings.magic_wall_milling_time) == 0 {
        warn("The magic wall mills for one frame only. Raise `magic_wall_milling_time`.", find("magic_wall")[0]);
    }
}

fn check_need() {
    let needed = settings.diamonds_needed;
    if needed == 0 {
        warn("The exit never opens, because only a pickup can open it. Raise `diamonds_needed`, or place an opened exit.");
    } else if needed > count("diamond") && count("makes_diamonds") == 0 {
        warn(`The exit needs ${needed} diamonds and the cave has ${count("diamond")}. Add some, or lower the need.`);
    }
}

fn stats() {
    show("Diamonds", count("diamond"), #{ icon: "diamond" });
    show("Needed", settings.diamonds_needed, #{ icon: "closed_exit" });
    show("Boulders", count("boulder"), #{ icon: "boulder" });
    show("Fireflies", count("firefly"), #{ icon: "firefly" });
    show("Butterflies", count("butterfly"), #{ icon: "butterfly" });
    show("Amoeba", count("amoeba"), #{ icon: "amoeba" });
}
