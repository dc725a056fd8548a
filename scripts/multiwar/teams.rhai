// Who the teams are, and their points. Teams count from 1.

// These match the rows of the units' pictures, and the `colours` of the setting `teams`.
const COLOURS = ["#4f9dff", "#ff5d52", "#ffcf3f", "#c57bff", "#e6edf2"];

fn numbers() {
    let numbers = [];
    for team in 1..=settings.teams.len() { numbers.push(team); }
    numbers
}

// A level that is being edited may hold units of a team that has no name yet.
fn name_of(team) { settings.teams.get(team - 1) ?? `Team ${team}` }

fn colour_of(team) {
    let colours = COLOURS;
    colours[(team - 1) % colours.len()]
}

fn title_of(unit) { `${name_of(unit.team)} ${label(unit.kind).to_lower()}` }

fn is_computer(team) { team in settings.computer }

fn units_of(team) { actors_with("unit", "team", team) }

fn enemies_of(team) { find("unit").filter(|unit| unit.team != team) }

fn living() {
    numbers().filter(|team| actor_with("unit", "team", team) != ())
}

fn make_room_for_points() {
    let points = vars.points;
    points.pad(settings.teams.len(), 0);
    vars.points = points;
}

fn award(team, amount) {
    let points = vars.points;
    points[team - 1] += amount;
    vars.points = points;
}

// The victory squares that the team stands on.
fn squares_held(team) {
    find("victory_square").filter(|square| occupied(square, "unit", "team", team))
}

fn value_held(team) {
    squares_held(team).reduce(|total, square| total + square.value, 0)
}
