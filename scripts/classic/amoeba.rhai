// What becomes of all the amoeba between two scans. Its cells are in kinds/amoeba.rhai.

fn take_stock() {
    if vars.amoeba == "awake" {
        if !vars.amoeba_has_room {
            vars.amoeba = "enclosed";
        } else if vars.amoeba_cells >= settings.amoeba_most_cells {
            vars.amoeba = "too_big";
        }
    }
    if vars.magic_wall == "milling" && settings.magic_wall_stops_amoeba { vars.amoeba = "enclosed"; }
}

fn run_down() {
    if vars.amoeba_fast { return; }
    if settings.amoeba_timer_at_once || vars.amoeba == "awake" && (vars.started || !settings.amoeba_timer_waits) {
        vars.amoeba_ms -= vars.frame_ms;
        vars.amoeba_fast = vars.amoeba_ms <= 0;
    }
}
