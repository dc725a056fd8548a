// The game as a whole: the order of a turn, the score display and the level checks.

fn start() { mark_crates(); }

fn edited() { mark_crates(); }

fn tick() {
    scan("room");
    mark_crates();
    if crates_placed() == count("goal") {
        sound("solved");
        win("Every goal has its crate.");
    }
}

// The theme picks a crate's picture by its `placed`.
fn mark_crates() {
    for crate in find("crate") {
        crate.placed = cell(crate, "ground").is("goal");
    }
}

fn crates_placed() {
    find("crate").filter(|crate| crate.placed).len()
}

fn hud() {
    show("Crates", `${crates_placed()} of ${count("goal")}`, #{ icon: "crate" });
    show("Moves", vars.moves);
}

fn summary() {
    show("Moves", vars.moves);
}

// The editor and `rockery check` show these.
fn check() {
    if count("hero") == 0 { error("There is no hero. Place one."); }
    if count("goal") == 0 { error("There is no goal. Place one."); }
    if count("crate") < count("goal") { error("There are more goals than crates. Add a crate, or remove a goal."); }
    for goal in find("goal") {
        if cell(goal, "room").is("wall") { error("This goal is under a wall. Move it.", goal); }
    }
}
