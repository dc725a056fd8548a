// Walks a cell at a time. A cell hears of it through `bumped` if it is solid, and else through `entered`.

fn by_keys() {
    for way in ["up", "down", "left", "right"] {
        if !held(way) { continue; }
        if is(way, "solid") {
            if pressed(way) { send(way, "bumped"); }
        } else {
            move_to(me, me.x + dx(way), me.y + dy(way));
            send(cell(me), "entered");
        }
        return;
    }
}
