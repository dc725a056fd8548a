fn draw_cell() {
    draw_sprite("water", me.x, me.y);
    for way in ["up", "down", "left", "right"] {
        if is(way, "water") { continue; }
        let size = if dx(way) == 0 { [1, 0.125] } else { [0.125, 1] };
        draw_rect(me.x + dx(way) * 0.4375, me.y + dy(way) * 0.4375, size[0], size[1], #{ colour: "#e8d8a0" });
    }
}
