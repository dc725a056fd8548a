// Gnomekoban: the order of one frame, the display and the level checks.

fn start() {
    player::locate();
    clock::update_bonus();
    crates::recount();
}

fn tick() {
    clock::run();
    if clock::ran_out() {
        lose("Time ran out.");
    } else if held("die") {
        lose("You gave up.");
    } else {
        player::act_first();
        scan("cave");
        if vars.crates_left == 0 { win(); }
    }
    player::sound_outcome();
}

fn edited() {
    player::follow_edit();
    clock::follow_edit();
    crates::recount();
}

// With no clock to beat, the game waits for each move.
fn pace() {
    if settings.time == 0 { 0.0 } else { 1.0 / settings.frame_rate }
}

// Nobody should have to press keys to make an entrance open.
fn think() {
    if settings.time == 0 && count("entrance") > 0 { order("."); }
}

fn hud() {
    let crates = count("crate");
    show("Crates", `${crates - vars.crates_left} / ${crates}`, #{ icon: "crate" });
    show_counts();
    puzzle_par::show_par();
    clock::show_time();
    if settings.message != "" { note(settings.message); }
}

fn intro() {
    puzzle_par::show_target();
}

fn summary() {
    show_counts();
    puzzle_par::show_result();
    clock::show_bonus();
}

fn show_counts() {
    show("Moves", vars.moves, #{ icon: "gnome" });
    show("Pushes", vars.pushes);
}

fn check() {
    player::check_start();
    let goals = 0;
    for goal in find("goal") {
        if is(cell(goal, "cave"), "solid") {
            warn("This goal is buried, so no crate can reach it. Clear its cell.", goal);
        } else {
            goals += 1;
        }
    }
    if count("crate") == 0 {
        warn("There are no crates, so the level is won at once. Place some.");
    } else if goals < count("crate") {
        warn(`There are more crates (${count("crate")}) than goals (${goals}). Add a goal, or remove a crate.`);
    }
    for box in find("crate") {
        if send(box, "stranded") { warn("This crate is stuck in a corner with no goal. Move it.", box); }
    }
}

fn stats() {
    show("Crates", count("crate"), #{ icon: "crate" });
    show("Goals", count("goal"), #{ icon: "goal" });
    show("Already home", find("crate").filter(|box| is(cell(box, "goals"), "goal")).len());
}
