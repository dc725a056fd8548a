fn tick() {
    if !me.falling {
        if is("down", "empty") && has_somebody_under_it() {
            step("down");
            me.falling = true;
        }
    } else if element::found("down", "active") {
        blast::explode(me);
    } else if is("down", "empty") {
        step("down");
    } else {
        me.falling = false;
        sound("land");
    }
}

// The column goes on from the top, so the search ends at this wall itself at the latest.
fn has_somebody_under_it() {
    let depth = 1;
    while depth < map_height() && is([0, depth], "empty") { depth += 1; }
    element::found([0, depth], "body")
}
