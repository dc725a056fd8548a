// The order of play: in each round every team moves and then fights.

fn begin_game() {
    teams::make_room_for_points();
    begin_round();
}

// One tick carries out one order.
fn carry_out_order() {
    let march = given("move");
    let strike = given("attack");
    if march != () {
        movement::obey(march[0], march[1], march[2], march[3]);
    } else if strike != () {
        combat::obey(strike[0], strike[1], strike[2], strike[3]);
    } else if held("end_phase") {
        end_phase();
    }
}

fn begin_round() {
    vars.order = shuffled(teams::numbers());
    let living = teams::living();
    let playing = vars.order.filter(|team| team in living);
    say(`Round ${vars.round}. Initiative: ${names(playing)}.`);
    begin_turn(playing.get(0) ?? vars.order[0]);
}

fn names(list) {
    list.reduce(|text, team| if text == "" { teams::name_of(team) } else { `${text}, ${teams::name_of(team)}` }, "")
}

fn begin_turn(team) {
    vars.team = team;
    vars.phase = "move";
    for unit in teams::units_of(team) {
        unit.moves_left = unit.movement;
        unit.attacks_left = unit.attacks;
    }
    if !teams::is_computer(team) { sound("turn"); }
}

fn end_phase() {
    if vars.phase == "move" {
        vars.phase = "combat";
        return;
    }
    recruits::raise(vars.team);
    pass_turn();
}

fn pass_turn() {
    let living = teams::living();
    if living.len() <= 1 { return ending::finish(); }

    let waiting = vars.order.extract(vars.order.index_of(vars.team) + 1).filter(|team| team in living);
    if !waiting.is_empty() {
        begin_turn(waiting[0]);
    } else if vars.round >= settings.rounds {
        ending::finish();
    } else {
        vars.round += 1;
        begin_round();
    }
}

// Why this unit may take no order that belongs to that phase, or `()` if it may.
fn objection(unit, phase) {
    if vars.phase != phase { return `That order belongs to the ${phase} phase.`; }
    if unit == () { return "There is no unit there to give the order to."; }
    if unit.team != vars.team { return `It is not ${teams::name_of(unit.team)}'s turn.`; }
}

fn refuse(reason) {
    say(reason);
    sound("refuse");
}
