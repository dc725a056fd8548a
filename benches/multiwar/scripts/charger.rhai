// Sends every unit at the nearest enemy by the cheapest way, and makes every attack that it can.

fn next_order() {
    for unit in teams::units_of(vars.team) {
        let word = if vars.phase == "move" { charge(unit) } else { strike(unit) };
        if word != () { return word; }
    }
    "end_phase"
}

fn charge(unit) {
    if !movement::can_move(unit) || !combat::targets(unit).is_empty() { return; }
    let enemies = teams::enemies_of(unit.team);
    let guide = search("going", #{ to: enemies, args: [unit.kind] });
    let least = cost_at(guide, unit.x, unit.y);
    if least == () { return; }

    let best = ();
    for place in reached(movement::reach(unit)) {
        let cost = cost_at(guide, place[0], place[1]) ?? least;
        if cost < least {
            least = cost;
            best = at(place[0], place[1]);
        }
    }
    if best != () { computer::order_for("move", unit, best) }
}

// It finishes off the damaged first.
fn strike(unit) {
    let targets = combat::targets(unit);
    let enemy = targets.find(|enemy| enemy.damaged) ?? targets.get(0);
    if enemy != () { computer::order_for("attack", unit, enemy) }
}
