// A balloon floats up until something stops it.
fn tick() {
    if is("up", "empty") { step("up"); }
}

// A player walks into it. `true` lets the player take its cell.
fn entered(player, dir) {
    vars.score += this.points;
    sound("pop");
    true
}
