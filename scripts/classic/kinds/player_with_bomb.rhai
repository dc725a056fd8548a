fn tick() {
    if !player::wants_to_go() { return; }
    let way = vars.way;
    if held("fire") {
        if is(way, "soft") { lay_bomb(way); }
    } else if player::operate(way) {
        // With its hands full, it tramples the thing.
        step(way);
    } else {
        player::advance(way);
    }
}

fn lay_bomb(way) {
    element::make(way, "lit_bomb");
    become("player");
    sound("lay");
}
