// Fireflies, butterflies and stoneflies, and the timer that reverses them all.

const SIDES = ["left", "up", "right", "down"];

// `favourite` is the side that it turns to when it can: "left" or "right".
fn buzz(favourite) {
    if next_to("lure") && is_set_off() { return blast::explode(me); }
    let turns_left = (favourite == "left") != vars.flies_reversed;
    let turned = if turns_left { turn_left(me.heading) } else { turn_right(me.heading) };
    if fly_towards(turned) {
        me.heading = turned;
    } else if !fly_towards(me.heading) {
        me.heading = opposite(turned);
    }
}

// A player who has just moved is marked, and still sets it off.
fn is_set_off() {
    if next_to("voodoo") { vars.voodoo_hurt = true; }
    for side in SIDES {
        if element::found(side, "lure") || is(side, "player") { return true; }
    }
    false
}

fn fly_towards(heading) {
    let way = if vars.flies_reversed { opposite(heading) } else { heading };
    is(way, "empty") && step(way)
}

fn start_reversals() {
    if settings.flies_reverse_time == 0 { return; }
    vars.reversal_ms = clock::ms(settings.flies_reverse_time);
    if settings.flies_reverse_at_start { vars.flies_reversed = !vars.flies_reversed; }
}

fn run_down_reversal() {
    if vars.reversal_ms == 0 { return; }
    vars.reversal_ms -= vars.frame_ms;
    if vars.reversal_ms <= 0 {
        vars.flies_reversed = !vars.flies_reversed;
        vars.reversal_ms = clock::ms(settings.flies_reverse_time);
    }
}
