// Which unit a person is commanding. This lives in the interface's memory and is no part of the run.

// The chosen unit and those told to rest. Each phase starts afresh.
fn notes() {
    let phase = `${vars.round} ${vars.team} ${vars.phase}`;
    let notes = recall("selection");
    if notes?.phase == phase { notes } else { #{ phase: phase, chosen: (), resting: [] } }
}

// Over a network, each screen commands only its own team.
fn is_persons_turn() {
    outcome() == "playing" && !teams::is_computer(vars.team) && (own_seat() ?? vars.team) == vars.team
}

fn can_act(unit) {
    if vars.phase == "move" { movement::can_move(unit) } else { !combat::targets(unit).is_empty() }
}

// The units that still await an order in this phase.
fn ready() {
    let resting = notes().resting.filter(|unit| exists(unit));
    teams::units_of(vars.team).filter(|unit| unit !in resting && can_act(unit))
}

// The chosen unit while it can act, then the nearest one that can, or `()`.
fn current() {
    if !is_persons_turn() { return; }
    let ready = ready();
    let chosen = notes().chosen;
    if exists(chosen) && chosen in ready { return chosen; }

    // Units on victory squares come last, so that a hasty click does not march one off.
    let free = ready.filter(|unit| !occupied(unit, "victory_square"));
    let choices = if free.is_empty() { ready } else { free };
    let nearest = choices.get(0);
    if !exists(chosen) { return nearest; }
    for unit in choices {
        if board::distance(unit, chosen) < board::distance(nearest, chosen) { nearest = unit; }
    }
    nearest
}

fn choose(unit) {
    let notes = notes();
    notes.chosen = unit;
    notes.resting = notes.resting.filter(|other| exists(other) && other != unit);
    remember("selection", notes);
}

fn choose_next() {
    let ready = ready();
    if ready.is_empty() { return; }
    choose(ready[(ready.index_of(current()) + 1) % ready.len()]);
}

// Passes over the unit for the rest of the phase, unless it is clicked again.
fn rest(unit) {
    let notes = notes();
    notes.resting.push(unit);
    remember("selection", notes);
}
