// Grass, rock and brick pick their picture by which of their sides are open.

fn draw_cell() {
    let frame = 0;
    if !is("up", "earth") { frame += 1; }
    if !is("right", "earth") { frame += 2; }
    if !is("down", "earth") { frame += 4; }
    if !is("left", "earth") { frame += 8; }

    // A few of the buried cells have a pebble or a crack.
    let pattern = (me.x * me.x * 3 + me.y * me.y * 5 + me.x * me.y) % 13;
    if frame == 0 && pattern < 2 {
        draw_sprite(`${me.kind}_inside`, me.x, me.y, #{ frame: pattern });
    } else {
        draw_sprite(`${me.kind}_sides`, me.x, me.y, #{ frame: frame });
    }
}
