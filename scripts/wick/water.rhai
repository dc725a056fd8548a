// Only the top of the water has waves.

fn draw_cell() {
    draw_sprite(if is("up", "water") { "deep_water" } else { "water" }, me.x, me.y);
}
