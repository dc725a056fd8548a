// The top bar and the side panel.

fn percent(chance) { `${(chance * 100).round().to_int()}%` }
fn signed(number) { if number > 0 { `+${number}` } else { `${number}` } }
fn counted(number, noun) { `${number} ${noun}${if number == 1 { "" } else { "s" }}` }

fn top_bar() {
    show("Round", `${vars.round} of ${settings.rounds}`);
    show("Turn", teams::name_of(vars.team), #{ colour: teams::colour_of(vars.team) });
    show("Phase", if vars.phase == "move" { "Move" } else { "Combat" });
    show("Squares held", `${teams::squares_held(vars.team).len()} of ${count("victory_square")}`, #{ icon: "victory_square" });
}

// What changes with the pointer comes last, so that the buttons stay where they are.
// The switches can only be reached with the pointer off the board, so they share its place.
fn side() {
    let unit = selection::current();
    let square = hints::pointed_square();
    orders();
    standings();
    if unit != () {
        describe_unit(unit);
        gather("unit_facts", unit);
    }
    if square == () {
        heading("Rules");
        gather("offer_switch");
        return;
    }

    let other = actor_at(square, "unit");
    if other == () || other == unit {
        heading(`${if square.domain == "water" { "Water" } else { "Land" }} at ${square.column},${square.row}`);
    } else {
        describe_unit(other);
        if unit != () && other.team != unit.team { describe_odds(unit, other); }
    }
    describe_square(square);
}

fn orders() {
    if outcome() != "playing" { return; }
    let doing = if vars.phase == "move" { "move" } else { "attack" };
    heading(`${teams::name_of(vars.team)} to ${doing}`, teams::colour_of(vars.team));
    if teams::is_computer(vars.team) { return note("The computer is playing."); }
    if !selection::is_persons_turn() { return note("Someone else is playing."); }
    button("Next unit", "next_unit");
    button("Skip unit", "skip_unit");
    button(`End ${vars.phase} phase`, "end_phase");
}

// In this round's order of play, with the points that each team would have if the game ended now.
fn standings() {
    heading("Standings");
    for team in vars.order {
        let to_come = if outcome() == "playing" { teams::value_held(team) } else { 0 };
        let figures = `${counted(vars.points[team - 1] + to_come, "point")}, ${counted(teams::units_of(team).len(), "unit")}`;
        show(teams::name_of(team), figures, #{ colour: teams::colour_of(team) });
    }
}

fn describe_unit(unit) {
    heading(teams::title_of(unit), teams::colour_of(unit.team));
    if unit.team != vars.team {
        show("Movement", unit.movement);
    } else if vars.phase == "move" {
        show_supply("Movement left", unit.moves_left, unit.movement);
    } else {
        show_supply("Attacks left", unit.attacks_left, unit.attacks);
    }
    let cover = combat::defense_of(unit, board::square_of(unit)) - unit.defense;
    let attack = `Attack ${unit.attack}` + if unit.attacks == 1 { "" } else { ` × ${unit.attacks}` };
    let defense = `defense ${unit.defense}` + if cover == 0 { "" } else { ` (${signed(cover)})` };
    note(`${attack}, ${defense}` + if unit.damaged { "\nDamaged" } else { "" });
}

fn show_supply(name, left, full) {
    show(name, `${left} of ${full}`, #{ bar: min(left.to_float() / max(full, 1), 1.0) });
}

fn describe_odds(unit, enemy) {
    let result = if combat::lives_of(enemy) > 1 { "damage" } else { "destroy" };
    show(`Odds to ${result} it`, percent(combat::odds(unit, board::square_of(unit), enemy)), #{ colour: "#ffe27a" });
}

fn describe_square(square) {
    show(label(square.kind), `cost ${square.move_cost}, cover ${signed(square.defense)}`, #{ icon: square.kind });
    let prize = actor_at(square, "victory_square");
    if prize != () { show("Victory square", counted(prize.value, "point"), #{ icon: "victory_square" }); }
}
