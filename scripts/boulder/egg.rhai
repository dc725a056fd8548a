// An egg behaves like a stone until something falls on it and frees the diamond inside.
fn tick() { gravity::settle(); }

fn hit() {
    sound("crack");
    flash("sparkle");
    become("green_diamond");
    true
}
