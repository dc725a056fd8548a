// Frost is a see-through coat over a kind's own picture, so that every look can freeze.

const VARIANTS = 4;

fn draw_cell() {
    draw_sprite(me.kind, me.x, me.y, #{ width: 1, height: 1 });
    let coat = `frost_${me.kind}`;
    if has_sprite(coat) { draw_sprite(coat, me.x, me.y, #{ width: 1, row: variant() }); }
}

// Scattered, but always the same for one cell.
fn variant() {
    (me.x * me.x * 3 + me.y * me.y * 5 + me.x * me.y) % 7 % VARIANTS
}
