// Where a pirate wants to go. Pirates plan as if every hole were still brick.

// The first step, or "" to stay.
fn next_step(prey) {
    let by_row = this.number % 2 == 0;
    if by_row && this.row == prey.row {
        let side = if prey.x < this.x { "left" } else { "right" };
        return if open(side) { side } else { "" };
    }
    let plan = search("pirate_moves", #{ from: this });
    let goal = if by_row { stand_in_row(plan, prey) } else { nearest_to(plan, prey) };
    let way = route(plan, goal[0], goal[1]);
    if way.len() < 2 { return ""; }
    if way[1][0] != this.column { return if way[1][0] < this.column { "left" } else { "right" }; }
    if way[1][1] < this.row { "up" } else { "down" }
}

// The soonest reached cell of the prey's row in which one can stay, or else the nearest to the prey.
fn stand_in_row(plan, prey) {
    let row = prey.row;
    for place in reached(plan) {
        if place[1] == row && can_stay(place[0], row) { return place; }
    }
    nearest_stand(plan, prey)
}

fn nearest_to(plan, prey) {
    if cost_at(plan, prey.x, prey.y) != () { [prey.column, prey.row] } else { nearest_stand(plan, prey) }
}

// The reachable cell nearest to the prey in which one can stay. Among equals the shortest way wins.
fn nearest_stand(plan, prey) {
    let x = prey.column;
    let y = prey.row;
    // The engine finds the nearest cell quickly, and only one in mid-air needs a look at the others.
    let nearest = closest(plan, x, y);
    if nearest != () && can_stay(nearest[0], nearest[1]) { return nearest; }

    let best = [me.column, me.row];
    let least = map_width() + map_height();
    for place in reached(plan) {
        let away = (place[0] - x).abs() + (place[1] - y).abs();
        if away < least && can_stay(place[0], place[1]) {
            best = place;
            least = away;
        }
    }
    best
}

fn can_stay(x, y) {
    let below = at(x, y + 1);
    if at(x, y).is("grip") || occupied(at(x, y), "lift") { return true; }
    below.is("climbable") || below.is("pit") || (terrain::solid(below) && !below.is("slope"))
}

fn open(dir) {
    terrain::can_go(dir) && !is(dir, "pit")
}

// The search's hook: the moves that a pirate has from this cell.
fn pirate_moves() {
    let slide = terrain::slide();
    if slide != "" { return [slide]; }
    if !is("down", "pit") && !terrain::holds() { return ["down"]; }
    let moves = [];
    for dir in ["up", "down", "left", "right"] {
        if open(dir) { moves.push(dir); }
    }
    moves
}
