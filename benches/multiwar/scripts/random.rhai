// Gives random legal orders: a unit that can act goes to any square in reach, or attacks any enemy beside it.
// It ends a phase only when no unit can act, which makes it stronger than if `end_phase` were one of its choices.

fn next_order() {
    let unit = pick(teams::units_of(vars.team).filter(|unit| selection::can_act(unit)));
    if unit == () { return "end_phase"; }
    if vars.phase == "combat" { return computer::order_for("attack", unit, pick(combat::targets(unit))); }

    let place = pick(reached(movement::reach(unit)).extract(1));
    computer::order_for("move", unit, at(place[0], place[1]))
}
