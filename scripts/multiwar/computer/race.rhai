// How the game stands for the team to move: the time left, the points, and what they are worth.

// A point, against about 1 for a unit. In the last round little else matters.
const A_POINT_EARLY = 0.05;
const A_POINT_LATE = 0.2;
const A_POINT_AT_THE_END = 5.0;

// This one included.
fn turns_left() { settings.rounds - vars.round + 1 }

fn point_worth() {
    let turns = turns_left();
    if turns <= 1 { A_POINT_AT_THE_END } else if turns == 2 { A_POINT_LATE } else { A_POINT_EARLY }
}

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
