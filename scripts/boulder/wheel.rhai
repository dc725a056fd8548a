// A pushed wheel runs for a while, and draws green ghosts to it.
fn entered(player, dir) {
    if this.spin <= 0 { sound("wheel"); }
    this.spin = ticks(this.run_time);
    vars.lure = true;
    false
}

fn tick() {
    if count_down("spin") { vars.lure = find("wheel").some(|wheel| wheel.spin > 0); }
}
