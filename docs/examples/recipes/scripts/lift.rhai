fn tick() {
    let riders = against("up", "hero");
    let from = me.x;
    if !slide(me.speed, 0, "solid").is_empty() { me.speed = -me.speed; }
    for rider in riders { send(rider, "carried", me.x - from); }
}
