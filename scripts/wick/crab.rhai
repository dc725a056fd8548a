// A crab walks until it meets a wall or the end of its floor, and turns round.

fn tick() {
    let way = dx(me.facing);
    let hit = slide(way * me.speed, 0.2, "floor");
    let at_an_edge = !at(me.x + way * 0.4, me.y + 1.0).is("floor");
    if me.facing in hit || at_an_edge { me.facing = opposite(me.facing); }
}

fn stomped() {
    flash("flat_crab");
    despawn(me);
}
