// A diamond falls like a stone, and is collected. A fragile one does not survive a hit.
fn tick() { gravity::settle(); }

fn entered(player, dir) {
    vars.diamonds += this.worth;
    vars.score += this.worth * this.points;
    sound("collect");
    flash("sparkle");
    if this.worth > 1 { popup(`+${this.worth}`, "here", "#8fe0ff"); }
    true
}

fn hit() {
    if !is("here", "fragile") { return false; }
    sound("crush");
    flash("dust");
    become("empty");
    true
}
