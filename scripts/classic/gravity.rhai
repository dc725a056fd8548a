// Boulders and diamonds. Each passes in what it becomes, which a cave may have changed.

fn start_falling(falling) {
    let way = way_down();
    if way == () { return; }
    step(way);
    if falling.state == 1 && is_usual(falling) { me.falling = true; } else { element::write(me, falling); }
}

fn go_on_falling(landed, milled, thud) {
    if is("down", "empty") {
        step("down");
    } else if is("down", "magic_wall") {
        magic_wall::mill(milled);
    } else if is("down", "explodes") && !acted("down") {
        blast::explode("down");
    } else {
        let way = way_down();
        sound(thud);
        if way != () {
            step(way);
        } else if landed.state == 0 && is_usual(landed) {
            me.falling = false;
        } else {
            element::write(me, landed);
        }
    }
}

// A kind that a mod has made `like` a boulder stays what it is.
fn is_usual(wanted) { wanted.kind == me.falls_as }

// Down, or off something round to the side. `()` if it lies still.
fn way_down() {
    if is("down", "empty") { return "down"; }
    if !is("down", "round") { return; }
    let side = if is("left", "empty") && is("down_left", "empty") {
        "left"
    } else if is("right", "empty") && is("down_right", "empty") {
        "right"
    };
    if side == () || acted("down") || is("down", "falls") && cell("down").falling { return; }
    side
}
