// A missile flies straight on, and explodes in front of whatever is in its way.
fn tick() {
    if is(this.dir, "empty") { step(this.dir); } else { blast::explode(); }
}
