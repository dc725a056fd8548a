// What the cells around `me` allow. The seeker, the pirates and the pirates' plans all ask here.

// A gate is solid only while it says that it is shut.
fn solid(place) {
    is(place, "blocks") || is(place, "slope") || (is(place, "gate") && send(place, "shut"))
}

fn can_enter(dir) {
    if solid(dir) { return false; }
    if dir == "down" { return true; }
    if is(dir, "trapdoor") { return false; }
    dir == "up" || !(fenced("here", dir) || fenced(dir, dir.opposite()))
}

fn fenced(place, side) {
    is(place, "gate") && send(place, "fences", side) == true
}

// Whether someone here could go that way of their own will.
fn can_go(dir) {
    if dir == "up" && !is("here", "climbable") { return false; }
    if dir == "down" && occupied("here", "lift", "moving", false) { return false; }
    can_enter(dir)
}

// Whether someone here is kept from falling.
fn holds() {
    is("here", "grip") || solid("down") || is("down", "climbable") || occupied("here", "lift", "moving", false)
}

// The way that a slope underfoot sends someone here, or "".
fn slide() {
    if !is("down", "slope") || is("here", "grip") { return ""; }
    let side = cell("down").side;
    if !can_enter(side) { return ""; }
    let foot = "down_" + side;
    if !solid(foot) { return foot; }
    // Two slopes that face each other would pass their guest to and fro for ever.
    if is(foot, "slope") { "" } else { side }
}

// Cells a second to the right at which the floor carries someone here.
fn drift() {
    if !is("down", "belt") || is("here", "grip") { return 0.0; }
    let belt = cell("down");
    belt.side.dx() * if vars.sidewalks_reversed { -belt.speed } else { belt.speed }
}

// Where in a row a new pirate could enter.
fn free_columns(row) {
    let columns = [];
    for x in 0..map_width() {
        let place = at(x, row);
        if place.is("grip") || (place.is("clear") && !place.is("pit")) { columns.push(x); }
    }
    columns
}

// A cell as one number, which rises in reading order.
fn cell_number(column, row) {
    row * 10000 + column
}
