// All magic walls share one status: asleep until something falls on one, then milling, then spent.

fn hit(stone) {
    if vars.magic_wall == "asleep" { vars.magic_wall = "milling"; }
    if vars.magic_wall == "milling" && is("down", "empty") {
        put("down", stone.milled_into, #{ state: 1 });
        sound("mill");
    }
    put(stone, "empty");
}

// The game calls this once a frame, before anything acts.
fn run_down() {
    if vars.magic_wall != "milling" { return; }
    vars.milled_frames += 1;
    if vars.milled_frames > clock::frames_in(settings.magic_wall_milling_time) {
        vars.magic_wall = "spent";
    }
}
