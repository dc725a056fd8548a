fn tick() {
    if !me.from.is_empty() { move_to(me, me.from[0], me.from[1]); }
    me.hit = slide(me.dx, me.dy, "solid");
    me.wet = notes::places(overlapping("wet"));
    me.wet_cells = notes::places(overlapping_cells("wet"));
    for side in ["up", "down", "left", "right"] {
        set_field(me, side, notes::places(against(side, "solid")));
    }
}
