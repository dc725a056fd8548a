// A swamp swallows whatever loose thing is above it, falling or at rest.
fn receive(falling) {
    sound("swallow");
    flash("dust", "up");
    put("up", "empty");
    true
}
