// The gnome walks, and pushes whatever has a `pushed` hook.

fn tick() {
    let way = player::direction();
    if way == "here" { return; }
    vars.facing = way;

    let clear = is(way, "empty") || send(way, "pushed", way) == true;
    if clear && !held("snap") {
        step(way);
        vars.moves += 1;
        sound("step");
        player::follow(this);
    }
}
