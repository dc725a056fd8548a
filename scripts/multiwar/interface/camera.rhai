// Keeps the action in sight without swinging the view about for every order.

// How far from the middle of the view a unit may be before the view follows it.
const SLACK_ACROSS = 7;
const SLACK_DOWN = 4;

fn centre_on(place) {
    remember("view", [place.column, place.row]);
    look_at(place.column, place.row);
}

fn keep_in_view(place) {
    let view = recall("view");
    if view == () || abs(view[0] - place.column) > SLACK_ACROSS || abs(view[1] - place.row) > SLACK_DOWN {
        centre_on(place);
    }
}

// Over a network, the others' orders are given at other screens. This turns to the unit that has just carried one out.
fn follow_the_others() {
    if own_seat() == () || own_seat() == vars.team || outcome() != "playing" { return; }
    let units = teams::units_of(vars.team);
    let states = units.map(|unit| [unit.column, unit.row, unit.attacks_left]);
    let before = recall("others");
    remember("others", #{ team: vars.team, states: states });
    let busy = if before?.team == vars.team { units.filter(|unit, index| states[index] !in before.states) } else { units };
    if !busy.is_empty() { keep_in_view(busy[0]); }
}
