// The player's position and input, shared with Gnomekoban.
// A cave may hold several gnomes, but only one position: that of the last to move.

fn place() {
    at(vars.player_x, vars.player_y)
}

fn follow(object) {
    vars.player_x = object.x;
    vars.player_y = object.y;
}

fn locate() {
    let starts = find(if count("entrance") > 0 { "entrance" } else { "gnome" });
    if !starts.is_empty() { follow(starts[-1]); }
}

fn follow_edit() {
    if !is(place(), "player") { locate(); }
}

// The cell is flagged even when the gnome has left it, which holds a boulder above it back for one frame.
fn act_first() {
    let spot = place();
    if act(spot) { set_acted(spot, true); }
}

// The direction that is held, or "here".
fn direction() {
    for way in ["left", "right", "up", "down"] {
        if held(way) { return way; }
    }
    "here"
}

fn sound_outcome() {
    if outcome() == "won" { sound("win"); }
    if outcome() == "lost" { sound("lose"); }
}

fn check_start() {
    if count("player") == 0 {
        error("There is no entrance and no gnome, so nobody can play. Place one.");
    }
}
