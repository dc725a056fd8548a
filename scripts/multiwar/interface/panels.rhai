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

// What changes with the pointer comes last, so that the buttons and switches stay where they are.
fn side() {
    let unit = selection::current();
    orders();
    standings();
    heading("Rules");
    gather("offer_switch");

    let square = hints::pointed_square();
    let other = if square != () { actor_at(square, "unit") };
    if unit != () { describe_unit(unit); }
    if other != () && other != unit {
        describe_unit(other);
        if unit != () && other.team != unit.team { describe_odds(unit, other); }
    }
    if square != () || unit != () { describe_square(square ?? board::square_of(unit)); }
}

fn orders() {
    if outcome() != "playing" { return; }
    let doing = if vars.phase == "move" { "moves" } else { "attacks" };
    heading(`${teams::name_of(vars.team)} ${doing}`, teams::colour_of(vars.team));
    if !selection::is_persons_turn() { return note("The computer is playing."); }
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
    heading(teams::title_of(unit) + if unit.damaged { ", damaged" } else { "" }, teams::colour_of(unit.team));
    let playing = unit.team == vars.team;
    show_supply("Movement", if playing { unit.moves_left } else { unit.movement }, unit.movement);
    show_supply("Attacks", if playing { unit.attacks_left } else { unit.attacks }, unit.attacks);
    let cover = combat::defense_of(unit, board::square_of(unit)) - unit.defense;
    show("Attack, defense", `${unit.attack}, ${unit.defense}` + if cover == 0 { "" } else { ` (${signed(cover)} here)` });
}

fn show_supply(name, left, full) {
    show(name, `${left} of ${full}`, #{ bar: min(left.to_float() / max(full, 1), 1.0) });
}

fn describe_odds(unit, enemy) {
    let result = if combat::lives_of(enemy) > 1 { "damage" } else { "destroy" };
    show(`Odds to ${result} it`, percent(combat::odds(unit, board::square_of(unit), enemy)), #{ colour: "#ffe27a" });
}

fn describe_square(square) {
    heading(`${label(square.kind)} at ${square.column},${square.row}`);
    show("Cost to enter", `${square.move_cost} (${square.domain})`, #{ icon: square.kind });
    show("Defense", signed(square.defense));
    let prize = actor_at(square, "victory_square");
    if prize != () { show("Victory square", counted(prize.value, "point"), #{ icon: "victory_square" }); }
}
