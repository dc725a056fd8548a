fn tick() {
    if held("quit") { lose("Gave up"); }
    for way in ["left", "right"] {
        if held(way) && !is(way, "wall") { walk(way); }
    }
}

fn walk(way) {
    me.x += dx(way);
    vars.steps += 1;
    let here = cell(me);
    if here.is("door") { go_to(here.to, #{ at: here.at }); }
    if here.is("key") {
        vars.keys += 1;
        vars.bag.push("key");
        put(here, "floor");
    }
    if here.is("altar") {
        // The hall takes 3 steps to leave and 3 to cross again, and `steps` does not carry.
        let as_left = vars.keys == 2 && vars.steps == 6 && vars.starts == 1;
        if as_left && vars.returns == 1 { win(); } else { lose("The hall was not found as it was left"); }
    }
}
