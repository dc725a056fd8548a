// What all ghosts share: one sleep.
fn asleep() { vars.asleep }

fn put_to_sleep(seconds) {
    vars.sleep_ticks = ticks(seconds);
    vars.asleep = vars.sleep_ticks > 0;
}

fn before_scan() {
    if !vars.asleep { return; }
    vars.sleep_ticks -= 1;
    vars.asleep = vars.sleep_ticks > 0;
}
