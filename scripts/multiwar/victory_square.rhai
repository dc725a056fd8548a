// A victory square: a frame, its value, and a flag while nobody holds it.

const GOLD = "#ffe27a";

fn draw() {
    draw_sprite("victory_frame", this.x, this.y, #{ colour: GOLD });
    if !occupied("here", "unit") { draw_sprite("victory_square", this.x, this.y); }

    // Above the units, so that a held square still shows what it is worth.
    draw_sprite("medal", this.x - 0.34, this.y - 0.34, #{ depth: 12 });
    draw_text(this.value, this.x - 0.34, this.y - 0.34, #{ size: 0.28, colour: GOLD, depth: 13 });
}
