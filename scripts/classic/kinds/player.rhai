fn tick() {
    if !player::wants_to_go() { return; }
    let way = vars.way;
    if is(way, "bomb") {
        element::make(way, "empty");
        become("player_with_bomb");
        sound("take");
        if !held("fire") { step(way); }
    } else if !player::operate(way) {
        player::advance(way);
    }
}
