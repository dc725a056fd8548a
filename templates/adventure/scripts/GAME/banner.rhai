// A banner draws the words of the title or the ending.

fn draw() {
    draw_rect(this.x, this.y, 15, 4, #{ colour: "#2b2540", opacity: 0.9 });

    // A long heading shrinks to fit.
    let size = min(1.5, 14.0 / max(1.0, text_size(this.heading, #{ size: 1 })[0]));
    draw_text(this.heading, this.x, this.y - 0.7, #{ size: size, colour: "#ffd866" });
    draw_text(this.text, this.x, this.y + 0.8, #{ size: 0.5, width: 14, colour: "#fff4dc" });
}
