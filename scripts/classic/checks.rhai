// The level checks. Caves do all sorts of things on purpose, so these only warn.

fn all() {
    if count("hero") == 0 { warn("There is no entrance, so nobody can play. Place one."); }
    if count("exit") == 0 && !is_made("exit") {
        warn("There is no exit, so the cave cannot be won. Place a closed exit.");
    } else if count("open") == 0 {
        check_need();
    }
    if settings.time <= 0 { warn("The clock starts at 0, so the cave is lost at once. Raise `time`."); }
    let wait = if settings.scheduling == "ms" { "hatching_delay" } else { "hatching_time" };
    if count("entrance") > 0 && (if wait == "hatching_delay" { settings.hatching_delay } else { settings.hatching_time }) == 0 {
        warn(`The start never comes, so the entrance stays shut. Raise ${wait}.`, find("entrance")[0]);
    }
    if settings.hidden_left + settings.hidden_right >= map_width() || settings.hidden_top + settings.hidden_bottom >= map_height() {
        warn("All of the cave is hidden. Lower the hidden rows or columns.");
    }
}

// Whether some effect of this cave makes a thing with the tag.
fn is_made(tag) {
    let effects = [
        settings.snap_leaves, settings.boulder_falling, settings.boulder_landed, settings.explosion_leaves,
        settings.explosion_after_3, settings.bomb_leaves, settings.acid_leaves, settings.firefly_remains,
    ];
    let named = kinds(tag);
    (effects + settings.slime_passes.map(|pair| pair.below).filter(|made| made.kind != "diamond")).some(|made| made.kind in named)
}

fn check_need() {
    let needed = settings.diamonds_needed;
    let there = count("diamond");
    if count("makes_diamonds") > 0 || is_made("diamond") || is_made("makes_diamonds") { return; }
    if needed > there {
        warn(`The exit needs ${needed} diamonds and the cave has ${there}. Add some, or lower the need.`);
    } else if needed <= 0 && needed + there <= 0 {
        warn("The need comes to 0, and only a pickup opens the exit. Add diamonds, or place an open exit.");
    }
}

fn statistics() {
    show("Needed", settings.diamonds_needed, #{ icon: "open_exit" });
    for kind in ["diamond", "boulder", "firefly", "butterfly", "amoeba"] { show(label(kind), count(kind), #{ icon: kind }); }
}
