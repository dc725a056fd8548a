// Earth is dug away by walking into it, if its grain allows.
fn yields(dir) {
    if dir.dx() == 0 { this.dig_vertically } else { this.dig_horizontally }
}

fn entered(player, dir) {
    if !this.yields(dir) { return false; }
    sound("dig");
    flash("dust");
    true
}
