// How a unit of any kind looks and sounds. Its statistics are tuning values in the theme.

fn moved() { sound("move"); }
fn fired() { sound("fire"); }

fn draw() {
    // The base shows the team even for a kind whose picture has only one row.
    let colour = teams::colour_of(this.team);
    if board::square_of(this).defense > 0 {
        this.draw_disc(colour);
    } else {
        draw_sprite("base", this.x, this.y, #{ colour: colour, depth: 9 });
    }
    let shade = if this.is_spent() { "#9098a8" } else { "#ffffff" };
    draw_sprite(this.kind, this.x, this.y, #{ row: this.team - 1, mirror: this.team % 2 == 0, colour: shade });
    if this.damaged { draw_sprite("damage", this.x, this.y, #{ depth: 11 }); }
}

// Among roofs, trees and peaks, a unit needs plain ground behind it to be seen.
fn draw_disc(colour) {
    draw_circle(this.x, this.y, 0.53, #{ colour: "#14121e", depth: 8 });
    draw_circle(this.x, this.y, 0.5, #{ colour: colour, depth: 8 });
    draw_circle(this.x, this.y, 0.43, #{ colour: "#f6f0dc", depth: 9 });
}

// Whether it has used up what this phase gave it.
fn is_spent() {
    if editing() || this.team != vars.team || outcome() != "playing" { return false; }
    if vars.phase == "move" { this.moves_left <= 0 } else { this.attacks_left <= 0 }
}
