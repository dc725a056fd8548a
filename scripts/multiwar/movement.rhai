// Routes, and the `move` order.
//
// A rule joins in by defining `halts(team)`, in which `this` is a square. It gives `true` when
// entering the square ends the movement of that team's units, and otherwise nothing.

fn obey(x, y, to_x, to_y) {
    let unit = board::unit_at(x, y);
    let objection = turns::objection(unit, "move") ?? objection_to(unit, to_x, to_y);
    if objection != () { return turns::refuse(objection); }

    let trip = plan(unit, to_x, to_y);
    if trip.taken == 0 { return turns::refuse(objection_to_trip(trip)); }

    let end = trip.steps[trip.taken];
    move_to(unit, end[0], end[1]);
    unit.moves_left = if trip.halted { 0 } else { unit.moves_left - end[2] };
    glide(unit, trip.steps.extract(0, trip.taken + 1));
    send(unit, "moved");
}

fn objection_to(unit, x, y) {
    if !board::contains_square(x, y) { return "That square is off the board."; }
    let square = at(x, y);
    if occupied(square, "unit") { return "A unit stands there already."; }
    if square.domain !in unit.domains { return `${label(unit.kind)} cannot go on ${square.domain}.`; }
}

fn objection_to_trip(trip) {
    if trip.steps.is_empty() { return "No route leads there."; }
    if trip.taken == 0 { return "Too few movement points are left for that."; }
}

// For `search`: how a unit gets through the square `this`. It can leave its own square, but enter no taken one.
fn passage(team, domains, may_halt) {
    let moves = board::steps();
    if occupied("here", "unit") { return #{ moves: moves, closed: true }; }
    if this.domain !in domains { return; }
    #{ moves: moves, cost: this.move_cost, last: may_halt && !gather("halts", team).is_empty() }
}

// The cheapest routes to everywhere that the unit can get to in this phase.
fn reach(unit) {
    search("passage", #{ from: unit, limit: unit.moves_left, args: [unit.team, unit.domains, true] })
}

fn can_move(unit) {
    unit.moves_left > 0 && board::squares_around(unit).some(|square| {
        !occupied(square, "unit") && square.domain in unit.domains && square.move_cost <= unit.moves_left
    })
}

// The cheapest route that goes round the squares that would halt the unit; failing that, one through them.
fn best_route(unit, x, y) {
    for may_halt in [true, false] {
        let ways = search("passage", #{ from: unit, stop_at: at(x, y), args: [unit.team, unit.domains, may_halt] });
        if cost_at(ways, x, y) != () { return route(ways, x, y); }
    }
    []
}

// `steps` is the whole route, as `[x, y, cost so far]` from the unit's own square on.
// The unit gets as far as `steps[taken]` in this phase, and `halted` says whether a rule stops it there.
fn plan(unit, x, y) {
    let trip = #{ steps: best_route(unit, x, y), taken: 0, halted: false };
    for next in trip.steps.extract(1) {
        if trip.halted || next[2] > unit.moves_left { break; }
        trip.taken += 1;
        trip.halted = send(at(next[0], next[1]), "stops", unit.team) ?? false;
    }
    trip
}
