// A cell that asks about bodies, and so must not sleep.
fn tick() {
    me.load = overlapping("probe").len();
    me.riders = against("up", "probe").len();
}
