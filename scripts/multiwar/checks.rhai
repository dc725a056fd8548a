// Level checks, and the figures that the editor shows.

const ROOMY_SIDE = 50;

fn report() {
    if map_width() > ROOMY_SIDE || map_height() > ROOMY_SIDE {
        warn(`the board is larger than ${ROOMY_SIDE} × ${ROOMY_SIDE}, so the computer may be slow; make it smaller`);
    }
    check_teams();
    for unit in find("unit") { check_unit(unit); }
    for square in find("victory_square") { check_victory_square(square); }
}

fn check_teams() {
    let living = teams::living();
    if living.len() < 2 {
        error("fewer than two teams have units; place units for another team");
    } else {
        for team in teams::numbers().filter(|team| team !in living) {
            warn(`${teams::name_of(team)} has no units; place some, or remove the team`);
        }
    }
    for team in settings.computer.filter(|team| team !in teams::numbers()) {
        warn(`the computer is to play team ${team}, which does not exist; take it off the list or add the team`);
    }
}

fn check_unit(unit) {
    let square = board::square_of(unit);
    if unit.team > settings.teams.len() {
        error(`this unit is of team ${unit.team}, which does not exist; change its team or add one`, unit);
    }
    if square.domain !in unit.domains {
        error(`${label(unit.kind).to_lower()} cannot stand on ${square.domain}; move it or change the terrain`, unit);
    }
    if actor_at(square, "unit") != unit {
        error("two units share this square; move one", unit);
    }
}

fn check_victory_square(victory_square) {
    let square = board::square_of(victory_square);
    if actor_at(square, "victory_square") != victory_square {
        error("two victory squares share this square; remove one", victory_square);
    }
    let units = find("unit");
    if !units.is_empty() && !units.some(|unit| board::suits(square, unit)) {
        warn("no unit on the board can enter this victory square; move it or change the terrain", victory_square);
    }
}

fn figures() {
    for team in teams::numbers() {
        let player = if teams::is_computer(team) { " (computer)" } else { "" };
        let army = panels::counted(teams::units_of(team).len(), "unit");
        show(teams::name_of(team) + player, army, #{ colour: teams::colour_of(team) });
    }
    let squares = find("victory_square");
    show("Victory squares", squares.len(), #{ icon: "victory_square" });
    show("Their value", squares.reduce(|total, square| total + square.value, 0));
}
