// How the game stands for the team to move: the time left, the points, and what they are worth.

// How many times more a point counts in the last round but one, and in the last, when little else matters.
const URGENCY_LATE = 4.0;
const URGENCY_AT_THE_END = 100.0;

// This one included.
fn turns_left() { settings.rounds - vars.round + 1 }

fn urgency() {
    let turns = turns_left();
    if turns <= 1 { URGENCY_AT_THE_END } else if turns == 2 { URGENCY_LATE } else { 1.0 }
}

// Whether it ends this round, and so may begin the next and move twice running.
fn moves_last() { vars.order[-1] == vars.team }

// Its points over those of its best rival if the game ended now, which is negative when it is behind.
fn lead() {
    let rival = 0;
    for team in teams::numbers() {
        if team != vars.team { rival = max(rival, final_points(team)); }
    }
    final_points(vars.team) - rival
}

fn final_points(team) { vars.points[team - 1] + teams::value_held(team) }

// The value of the victory square under the unit, or 0.
fn value_under(unit) { actor_at(unit, "victory_square")?.value ?? 0 }

// The points that change hands when this enemy falls.
fn stake_in(enemy) { combat::points_for(enemy) + value_under(enemy) }
