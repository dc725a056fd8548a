// Zone of control: entering a square next to an enemy ends a unit's movement.

fn offer_switch() { toggle("zone_of_control"); }

fn halts(team) {
    if !settings.zone_of_control { return; }
    for way in board::directions() {
        if occupied(way, "unit") && !occupied(way, "unit", "team", team) { return true; }
    }
}
