// A crate slides into an empty cell when pushed, and keeps the count of crates still to bring home.

fn pushed(way) {
    if !is(way, "empty") { return false; }

    if this.home { vars.crates_left += 1; }
    step(way);
    vars.pushes += 1;
    sound("push");

    this.home = on_goal();
    if this.home {
        vars.crates_left -= 1;
        sound("home");
        milestone("A crate is home");
        flash("sparkle");
    }
    true
}

fn on_goal() {
    is(cell("here", "goals"), "goal")
}

fn stranded() {
    !on_goal() && (is("left", "solid") || is("right", "solid")) && (is("up", "solid") || is("down", "solid"))
}

// The game calls this at the start and after every edit.
fn recount() {
    vars.crates_left = 0;
    for box in find("crate") {
        box.home = send(box, "on_goal");
        if !box.home { vars.crates_left += 1; }
    }
}
