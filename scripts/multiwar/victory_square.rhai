// A victory square: a frame, its value, and a flag while nobody holds it.

const GOLD = "#ffe27a";

fn draw() {
    draw_rect(this.x, this.y, 0.9, 0.9, #{ colour: "#14121e90", depth: 4 });
    draw_sprite("victory_frame", this.x, this.y, #{ colour: GOLD });
    if !occupied("here", "unit") { draw_sprite("victory_square", this.x, this.y); }

    // Above the units, so that a held square still shows what it is worth.
    let x = this.x - 0.4;
    let y = this.y - 0.4;
    draw_sprite("medal", x, y, #{ width: 1.25, height: 1.25, depth: 12 });
    draw_text(this.value, x, y, #{ size: 0.38, colour: GOLD, outline: false, depth: 13 });
}
