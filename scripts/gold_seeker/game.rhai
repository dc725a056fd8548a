// The order of a tick, the counts that edits must keep true, and what the player is shown.

fn start() {
    edited();
}

fn edited() {
    for body in find("body") { send(body, "settle"); }
    number_pirates();
    choose_elevator();
    vars.gold_left = count("treasure") + actors_with("enemy", "carrying", "gold").len();
    vars.exit_open = vars.gold_left == 0;
    // A level without gold shows its green objects from the start.
    for hidden in find("green") { act(hidden); }
}

fn tick() {
    // Everyone holds their last pose while the game plays out.
    if outcome() != "playing" { return; }
    if !vars.started && !any_input() { return; }
    vars.started = true;
    act_actors("lift");
    act_actors("hero");
    gather("before_pirates");
    act_actors("enemy");
    // Last, so that doors, fields and green objects answer in the tick that set them off.
    scan("dungeon");
}

fn number_pirates() {
    let pirates = find("enemy");
    pirates.sort(|a, b| a.home - b.home);
    for (pirate, index) in pirates { pirate.number = index + 1; }
}

fn choose_elevator() {
    let lifts = find("lift");
    for lift in lifts {
        if lift.home < 0 { lift.home = terrain::cell_number(lift.column, lift.row); }
    }
    lifts.sort(|a, b| a.home - b.home);
    for (lift, index) in lifts { lift.works = index == lifts.len() - 1; }
}

fn hud() {
    show("Score", vars.score);
    let total = vars.gold_collected + vars.gold_left;
    let share = if total == 0 { 1.0 } else { vars.gold_collected.to_float() / total };
    show("Gold", `${vars.gold_collected} / ${total}`, #{ icon: "gold", bar: share, colour: "#ffd447" });
    show("Stolen", actors_with("enemy", "carrying", "gold").len(), #{ icon: "pirate" });
    if vars.exit_open {
        show("Exit", if settings.exit == "top" { "climb to the top" } else { "open" }, #{ icon: "exit", colour: "#8ce86c" });
    }
}

fn overlay() {
    gather("draw_over_dungeon");
    point_out_seeker();
}

// While the dungeon waits for the first key.
fn point_out_seeker() {
    if vars.started || editing() { return; }
    for hero in find("hero") {
        let below = hero.y < 1.0;
        draw_sprite("marker", hero.x, hero.y + if below { 1.0 } else { -1.0 }, #{ angle: if below { 180 } else { 0 } });
    }
}

fn check() {
    checks::run();
}

fn stats() {
    show("Gold", count("treasure"), #{ icon: "gold" });
    show("Pirates", count("enemy"), #{ icon: "pirate" });
    show("Doors", count("door"), #{ icon: "door_horizontal" });
    show("Force fields", count("field"), #{ icon: "force_field" });
}
