// The game as a whole: the order of a tick, the goal, the top bar and the level checks.

fn tick() {
    // The tail leaves first, so the head may follow right behind it.
    for piece in find("trail") { act(piece); }
    for head in find("head") { act(head); }

    if vars.length >= settings.goal {
        sound("fanfare");
        win("What a fine, long snake!");
    } else if count("apple") == 0 && count("grass") > 0 {
        put(pick(find("grass")), "apple");
    }
}

fn pace() { settings.speed }

fn hud() {
    let share = min(1.0, vars.length.to_float() / settings.goal);
    show("Length", `${vars.length} of ${settings.goal}`, #{ icon: "head", bar: share });
    show("Score", vars.score, #{ icon: "apple" });
}

fn check() {
    if count("head") != 1 { error("The snake needs exactly one head."); }
    if settings.goal > count("grass") { error("The snake has no room to grow. Lower the goal, or clear some hedges."); }
    for spot in find("grass") {
        let hedges = [[0, -1], [0, 1], [-1, 0], [1, 0]].filter(|d| at(spot.x + d[0], spot.y + d[1]).is("hedge"));
        if hedges.len() >= 3 { warn("An apple could grow in this dead end. Fill it or open it.", spot); }
    }
}
