// Falling and rolling, for boulders and diamonds.

const RESTING = 0;
const FALLING = 1;

fn fall() {
    if is("down", "empty") && !acted("down") { return drop_to("down"); }

    if is("down", "round") && rests("down") {
        if is("left", "empty") && is("down_left", "empty") { return drop_to("left"); }
        if is("right", "empty") && is("down_right", "empty") { return drop_to("right"); }
    }
    if !rests("here") {
        me.state = RESTING;
        sound("land");
        send("down", "hit", me);
    }
}

fn drop_to(way) {
    me.state = FALLING;
    step(way);
}

fn rests(place) {
    !is(place, "falls") || cell(place).state == RESTING
}
