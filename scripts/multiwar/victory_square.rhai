// A victory square shows its value, and its frame takes the colour of the team that holds it.

fn draw() {
    let holder = actor_at("here", "unit");
    let colour = if holder == () { "#ffe27a" } else { teams::colour_of(holder.team) };
    draw_sprite("victory_frame", this.x, this.y, #{ colour: colour });
    if holder == () { draw_sprite("victory_square", this.x, this.y); }

    // Above the units, so that a held square still shows what it is worth.
    draw_sprite("medal", this.x - 0.34, this.y - 0.34, #{ depth: 12 });
    draw_text(this.value, this.x - 0.34, this.y - 0.34, #{ size: 0.28, colour: "#ffe27a", depth: 13 });
}
