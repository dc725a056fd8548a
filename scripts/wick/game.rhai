// The game as a whole: the order of a tick, what is drawn over and behind a room, the top bar and the level checks.

fn start() {
    vars.name_ticks = ticks(2.5);
    for hero in find("hero") { send(hero, "arrive"); }
}

fn returned() { start(); }

fn tick() {
    if settings.part != "room" {
        act_actors("crab");
        // The ending waits a little, so that a last jump does not skip it.
        if pressed("jump") && (settings.part == "title" || ticks_done() > ticks(3)) { win(); }
        return;
    }
    if vars.name_ticks > 0 { vars.name_ticks -= 1; }
    scan("ground");
    // Wick goes last, to meet everything where it is drawn.
    act_actors("platform");
    act_actors("enemy");
    act_actors("touchable");
    act_actors("talker");
    act_actors("hero");
}

// Wick has picked one of a talker's choices.
fn answered(choice) {
    if choice < vars.talker.replies.len() { ask(vars.talker.replies[choice]); }
}

fn overlay() {
    backdrop::distance();
    if editing() { return; }
    // Outdoors there is more to see below than above.
    if settings.backdrop in ["sea", "pines"] {
        for hero in find("hero") { camera(#{ y: hero.y + 1.5 }); }
    }
    backdrop::beams();
    backdrop::gloom();
    for talker in actors_with("talker", "near", true) {
        draw_text(talker.prompt, talker.x, talker.y - 1.2, #{ colour: "#ffd166" });
    }
    if settings.part == "room" && vars.name_ticks > 0 {
        let opacity = min(1.0, vars.name_ticks / 30.0);
        draw_text(level_name(), view().width / 2.0, 1, #{ screen: true, colour: "#fff1d6", opacity: opacity });
    }
}

fn hud() {
    if settings.part != "room" { return; }
    show("Sparks", vars.sparks, #{ icon: "spark" });
    show("Left here", count("spark"));
    if vars.has_key { show("Key", "found", #{ icon: "key" }); }
    if vars.has_wings { show("Wings", "jump twice", #{ icon: "wings" }); }
}

fn check() {
    if settings.part != "room" { return; }
    if count("hero") != 1 { error("The room needs exactly one Wick."); }
    if count("way_out") == 0 { warn("There is no way out. Place a door or the lamp."); }
    for door in find("door") {
        if door.to == "" { error("This door leads nowhere. Choose a room for it.", door); }
        if door.column != 0 && door.column != map_width() - 1 {
            warn("A door belongs in the first or the last column.", door);
        }
    }
    for talker in find("talker") {
        if talker.lines.is_empty() { warn("It has nothing to say. Give it a line.", talker); }
        if talker.replies.len() != talker.choices.len() { warn("Give it one reply for each choice.", talker); }
    }
}
