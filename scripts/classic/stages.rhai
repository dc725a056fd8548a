// Things that go through stages.

// True if it was at its last, and is due to become something else.
fn is_done(last) {
    if me.stage >= last { return true; }
    me.stage += 1;
    false
}

// With short explosions, the first stage is never seen.
fn hasten() {
    for thing in find("hastened") {
        if thing.stage == 1 { set_field(thing, "stage", 2); }
    }
}
