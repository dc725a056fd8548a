const LAST_STAGE = 8;

fn tick() {
    if me.stage == 0 {
        me.stage = 1;
        vars.work += clock::BLADDER_WORK;
    } else if ["up", "left", "right"].some(|side| element::matches(side, settings.bladder_trigger)) {
        become("clock_birth");
        sound("bubble");
    } else if is("up", "empty") {
        if stages::is_done(LAST_STAGE) { float("up", 1); }
    } else if is("up", "wall") {
        slip_round_wall();
    } else {
        me.stage = 1;
    }
}

fn slip_round_wall() {
    let side = if is("left", "empty") && is("up_left", "empty") {
        "left"
    } else if is("right", "empty") && is("up_right", "empty") {
        "right"
    };
    if side != () && stages::is_done(LAST_STAGE) { float(side, LAST_STAGE); }
}

fn float(way, stage) {
    step(way);
    me.stage = stage;
    element::settle(me);
}

fn pushed(way) {
    if way == "up" { return false; }
    for escape in if way == "down" { ["down", "left", "right"] } else { [way, "down", "up"] } {
        if is(escape, "empty") {
            float(escape, 0);
            return true;
        }
    }
    false
}
