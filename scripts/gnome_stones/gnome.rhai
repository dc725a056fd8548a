// The gnome asks whatever is in its way to give way, so a new kind needs only an `entered` hook.

fn tick() {
    let way = player::direction();
    vars.facing = way;
    if way == "here" || !make_room(way) { return; }

    if held("snap") {
        put(way, "empty");
        // Nothing moved there, so a boulder may drop into the gap in this same frame.
        set_acted(way, false);
    } else {
        step(way);
        player::follow(this);
    }
}

fn make_room(way) {
    if is(way, "soft") {
        sound(if is(way, "empty") { "step" } else { "dig" });
        return true;
    }
    send(way, "entered", way) == true
}

fn hit(stone) {
    lose(`A falling ${stone.kind} hit the gnome.`);
    blast::explode(this, "diamond");
}

fn blasted() {
    lose("The gnome was caught in an explosion.");
}
