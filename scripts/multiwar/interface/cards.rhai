// The cards shown before and after a battle.

const SKILLS = [["Easy", "easy"], ["Normal", "normal"], ["Hard", "hard"]];

// With more teams than this, the first card leaves out its headings to fit a small window.
const FEW_TEAMS = 2;

fn briefing() {
    let playing = teams::living();
    let roomy = playing.len() <= FEW_TEAMS;
    if settings.description != "" { note(settings.description); }
    note(`Outlast the rest, or lead on points after ${panels::counted(settings.rounds, "round")}.`);
    // Over a network the lobby says who plays, which leaves the computer's skill.
    let open = if own_seat() == () { playing } else { playing.filter(|team| teams::is_computer(team)) };
    if roomy && !open.is_empty() { heading(if own_seat() == () { "Who plays" } else { "The computer's skill" }); }
    for team in open { offer_leaders(team); }
    if roomy { heading("Rules"); }
    gather("offer_switch");
}

fn offer_leaders(team) {
    let others = settings.computer.filter(|other| other != team);
    let answers = if own_seat() == () { [["Person", #{ computer: others }]] } else { [] };
    for skill in SKILLS {
        answers.push([skill[0], #{ computer: computer_with(team), skills: skills_with(team, skill[1]) }]);
    }
    choice(teams::name_of(team), answers, teams::colour_of(team));
}

// An answer shows as chosen only if it equals the settings, so these two leave a list alone that already fits.
fn computer_with(team) {
    if teams::is_computer(team) { return settings.computer; }
    teams::numbers().filter(|other| other == team || teams::is_computer(other))
}

fn skills_with(team, skill) {
    let skills = settings.skills;
    if (skills.get(team - 1) ?? "normal") == skill { return skills; }
    skills.pad(team, "normal");
    skills[team - 1] = skill;
    skills
}

fn tally() {
    if vars.winner == 0 {
        heading("The honours are shared");
    } else {
        heading(`Victory for ${teams::name_of(vars.winner)}`, teams::colour_of(vars.winner));
    }
    let points = vars.points;
    let most = points.reduce(|best, total| max(best, total), 1);
    let ranking = teams::numbers().filter(|team| team != vars.winner);
    ranking.sort(|a, b| points[b - 1] - points[a - 1]);
    if vars.winner != 0 { ranking.insert(0, vars.winner); }
    for team in ranking {
        let squares = teams::value_held(team);
        let total = points[team - 1];
        let figures = `${panels::counted(total, "point")}: ${squares} from squares, ${total - squares} from combat`;
        show(teams::name_of(team), figures, #{ colour: teams::colour_of(team), bar: total.to_float() / most });
    }
}
