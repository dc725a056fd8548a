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
