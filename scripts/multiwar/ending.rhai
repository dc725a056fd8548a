// The end of the game: the tally, the winner and the outcome.

fn finish() {
    for team in teams::numbers() { teams::award(team, teams::value_held(team)); }
    let living = teams::living();
    vars.winner = if living.len() == 1 { living[0] } else { leader() };

    let people_play = teams::numbers().some(|team| !teams::is_computer(team));
    if people_play && teams::is_computer(vars.winner) {
        lose(verdict());
        sound("lose");
    } else {
        win(verdict());
        sound("win");
    }
}

// The team with the most points, or 0 when several share them.
fn leader() {
    let points = vars.points;
    let most = teams::numbers().reduce(|best, team| max(best, points[team - 1]), points[0]);
    let leaders = teams::numbers().filter(|team| points[team - 1] == most);
    if leaders.len() == 1 { leaders[0] } else { 0 }
}

fn verdict() {
    if vars.winner == 0 { return "The game is a draw."; }
    let how = if teams::living().len() == 1 { "as the last team standing" } else { "on points" };
    `${teams::name_of(vars.winner)} wins ${how}.`
}
