// Falling, rolling and pushing, for every kind with a `falling` field.
//
// The cell below has two hooks, and answers true when that ends the turn of the thing above:
//   receive(falling)  takes the thing away, as a swamp does
//   hit()             the thing has come down on it
// Anything tagged `ghost` explodes when hit, with no hook needed.

// One tick of an ordinary loose thing.
fn settle() {
    if this.fall() { return; }
    if this.falling && this.land() { return; }
    roll_off();
}

// True when the thing has left its cell.
fn fall() {
    if !is("down", "empty") { return send("down", "receive", this.falling) == true; }
    this.falling = true;
    step("down")
}

// True when the hit did something.
fn land() {
    this.falling = false;
    sound("land");
    if is("down", "ghost") { return blast::explode_at("down"); }
    send("down", "hit") == true
}

fn roll_off() {
    if !is("down", "round") { return; }
    if is("left", "empty") && is("down_left", "empty") {
        step("left");
    } else if is("right", "empty") && is("down_right", "empty") {
        step("right");
    }
}

// Pushes the thing beside this object one cell on. One that has moved in this tick cannot move again.
fn shove(dir) {
    let beyond = [2 * dir.dx(), 0];
    if dir.dx() == 0 || !is(beyond, "empty") || acted(dir) { return false; }
    if has(dir, "falling") { set_field(dir, "falling", false); }
    sound("push");
    shift(dir, beyond)
}
