// The cards shown before and after a game.

fn briefing() {
    if settings.description != "" { note(settings.description); }
    heading("Teams");
    for team in teams::living() {
        let player = if teams::is_computer(team) { "the computer" } else { "a person" };
        let army = panels::counted(teams::units_of(team).len(), "unit");
        show(teams::name_of(team), `${army}, led by ${player}`, #{ colour: teams::colour_of(team) });
    }
    note(`Be the last team standing, or have the most points after ${panels::counted(settings.rounds, "round")}.`);
    if count("victory_square") > 0 {
        note("A victory square that you hold raises a new unit each turn, and scores its value at the end.");
    }
}

fn tally() {
    heading("Victory points");
    let points = vars.points;
    let ranking = teams::numbers();
    ranking.sort(|a, b| points[b - 1] - points[a - 1]);
    for team in ranking {
        let squares = teams::value_held(team);
        let total = points[team - 1];
        let options = #{ colour: teams::colour_of(team), bar: total.to_float() / max(points[ranking[0] - 1], 1) };
        show(teams::name_of(team), `${total} (${squares} from squares, ${total - squares} from combat)`, options);
    }
}
