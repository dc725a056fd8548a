// Advice for the search: how near the crates are to goals, and when one can never get there.

// From where it stands, the ways that a crate could be pushed if no other crate were about.
fn pushes() {
    if is("here", "solid") { return (); }
    let ways = [];
    if !is("left", "solid") && !is("right", "solid") { ways += ["left", "right"]; }
    if !is("up", "solid") && !is("down", "solid") { ways += ["up", "down"]; }
    ways
}

// Walls and goals never move, so this is worked out once.
fn pushes_to_goals() {
    let known = recall("pushes to goals");
    if known == () {
        known = search("pushes", #{ to: find("goal") });
        remember("pushes to goals", known);
    }
    known
}

fn blocks(place) {
    is(place, "solid") || is(place, "crate")
}

// No crate in a full square of two by two cells can move again.
fn wedged(box) {
    for across in [-1, 1] {
        if !blocks(at(box.x + across, box.y)) { continue; }
        for down in [-1, 1] {
            if blocks(at(box.x, box.y + down)) && blocks(at(box.x + across, box.y + down)) { return true; }
        }
    }
    false
}

fn hopeless() {
    let field = pushes_to_goals();
    for box in find("crate") {
        if !box.home && (cost_at(field, box.x, box.y) == () || wedged(box)) { return true; }
    }
    false
}

fn progress() {
    let field = pushes_to_goals();
    let left = vars.crates_left;
    for box in find("crate") { left += cost_at(field, box.x, box.y) ?? 0; }
    -left
}

// With no clock and no entrance waiting to open, it makes no difference when a move is made.
fn timed() {
    settings.time > 0 || count("entrance") > 0
}
