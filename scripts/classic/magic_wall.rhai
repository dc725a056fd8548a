// One status serves all the magic walls of a cave.

// For what has fallen on one.
fn mill(milled) {
    if vars.magic_wall == "dormant" { vars.magic_wall = "milling"; }
    if vars.magic_wall == "milling" && is([0, 2], "empty") {
        element::write([0, 2], milled);
        sound("mill");
    }
    element::make(me, "empty");
    if settings.magic_wall_breaks_scan && vars.amoeba == "awake" { vars.scan_broken = true; }
}

fn run_down() {
    if vars.magic_wall != "milling" { return; }
    if settings.magic_wall_timer_waits && !vars.started { return; }
    if settings.magic_wall_time == 0 && settings.magic_wall_zero_is_endless { return; }
    vars.milling_ms -= vars.frame_ms;
    if vars.milling_ms <= 0 { vars.magic_wall = "spent"; }
}
