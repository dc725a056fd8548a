fn pushed(way) {
    if !held("fire") || !is(way, "empty") { return false; }
    step(way);
    element::settle(me);
    true
}
