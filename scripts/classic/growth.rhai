// Things that spread, and the dice.

fn happens(millionths) { millionths > 0 && roll(0, 999999) < millionths }

fn grow_wall(way) {
    if !is(way, "empty") { return false; }
    put(way, me.kind);
    sound("grow");
    true
}

// Into one of two cells only. While the walls are swapped, each grows the other's way.
fn grow_straight(is_upright) {
    if is_upright != vars.walls_swapped { grow_wall("up") || grow_wall("down") } else { grow_wall("left") || grow_wall("right") }
}
