// How the seeker and the pirates move between cells. Except on a slope, one of `x` and `y` is always whole.

// Positions are kept to this many steps a cell, so that sums of fractions land exactly on a cell's middle.
const GRAIN = 600.0;

fn rounded(length) {
    (length * GRAIN).round() / GRAIN
}

fn whole(position) {
    position == position.floor()
}

fn centred() {
    whole(this.x) && whole(this.y)
}

fn centre() {
    move_to(this, this.column, this.row);
}

// Moves for `seconds`, but no further than the next cell's middle. Gives the seconds that are left over.
fn travel(dir, speed, seconds) {
    let along = if dir.dx() != 0 { this.x * dir.dx() } else { this.y * dir.dy() };
    let gap = rounded(along.floor() + 1.0 - along);
    let reach = rounded(speed * seconds);
    let length = min(gap, reach);
    move_to(this, rounded(this.x + length * dir.dx()), rounded(this.y + length * dir.dy()));
    if dir.dx() != 0 { this.facing = if dir.dx() < 0 { "left" } else { "right" }; }
    if reach > gap { (reach - gap) / speed } else { 0.0 }
}

// Keeps up with the moving elevator that this body is in. False when it is in none.
fn ride() {
    if !this.aboard { return false; }
    let lift = actor_with("lift", "moving", true);
    if lift == () { return false; }
    let most = max(this.fall_speed, lift.speed) / ticks_per_second();
    if this.x != lift.x {
        this.x = approach(this.x, lift.x, most);
    } else {
        this.y = approach(this.y, lift.y, most);
    }
    this.pose = "stand";
    true
}

fn approach(from, to, most) {
    if rounded((to - from).abs()) <= rounded(most) { to } else { rounded(from + most * (to - from).sign()) }
}

// Call with the cell that the tick began in. Leaving a cell opposite to where one came in is crossing it.
fn note_crossing(column, row) {
    let way = terrain::cell_number(this.column - column, this.row - row);
    if way == 0 { return; }
    if way == this.came { send(at(column, row), "crossed", this); }
    this.came = way;
}

// The pose for moving that way of one's own will.
fn pose_for(dir) {
    if dir.dx() == 0 { "climb" } else if is("here", "hangable") { "hang" } else { "run" }
}

fn pose_at_rest() {
    if is("here", "hangable") { return "hang"; }
    if !whole(this.y) || (is("here", "climbable") && !terrain::solid("down")) { "climb" } else { "stand" }
}

// Gets out of whatever has appeared in the way, by an edit or a closing hole. True if that took a move.
fn make_room() {
    let wedged = !whole(this.x) && !whole(this.y);
    for corner in [at(this.x.floor(), this.y.floor()), at(this.x.ceiling(), this.y.ceiling())] {
        wedged = wedged || terrain::solid(corner);
    }
    if !wedged { return false; }
    this.centre();
    for row in range(this.row, -1, -1) {
        if !terrain::solid(at(this.x, row)) {
            this.y = row;
            break;
        }
    }
    true
}

// Limbs keep time with the ground covered, so they stop when the body does.
fn draw_as(sprite) {
    let look = #{ row: this.pose, mirror: this.facing == "left" };
    if this.pose in ["run", "climb", "hang"] {
        let covered = if this.pose == "climb" { this.y } else { this.x * this.facing.dx() + map_width() };
        look.frame = (covered * 2.5).round().to_int().abs() % 4;
    }
    // A slope's face lies below and behind the line that a slide follows.
    let sunk = if this.pose == "slide" { 0.2 } else { 0.0 };
    draw_sprite(sprite, this.x - sunk * this.facing.dx(), this.y + sunk, look);
}
