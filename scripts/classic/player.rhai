// The input, what a player does with it, and when the cave is lost.

// With nobody seen for so many frames, the cave is lost.
const FRAMES_UNSEEN = 16;

fn take_input() {
    vars.way = if any_input() { held_way() } else { "here" };
    vars.facing = if dx(vars.way) < 0 { "left" } else if dx(vars.way) > 0 { "right" } else { vars.way };
    if vars.player_x >= 0 && held("suicide") {
        put(at(vars.player_x, vars.player_y), "explosion");
        sound("explode");
    }
}

fn held_way() {
    let slant = if held("up") && held("right") {
        "up_right"
    } else if held("down") && held("right") {
        "down_right"
    } else if held("down") && held("left") {
        "down_left"
    } else if held("up") && held("left") {
        "up_left"
    };
    if slant != () { return if settings.diagonal_moves { slant } else if dx(slant) < 0 { "left" } else { "right" }; }
    for way in ["up", "down", "left", "right"] {
        if held(way) { return way; }
    }
    "here"
}

// Begins a player's turn. False if it has nothing more to do.
fn wants_to_go() {
    vars.seen_in = vars.frame;
    vars.live = true;
    if vars.doomed { blast::explode(me); }
    !vars.doomed && vars.way != "here"
}

// Digs, takes or pushes what lies that way. With `fire` the player stays.
fn advance(way) {
    if enter(way) {
        if held("fire") { element::write(way, settings.snap_leaves); } else { step(way); }
    } else if push(way) {
        sound("push");
        if !held("fire") { step(way); }
    }
}

fn enter(way) {
    if is(way, "soft") {
        sound(if is(way, "soil") { "dig" } else { "step" });
    } else if element::found(way, "diamond") && !cell(way).falling {
        treasure::collect(way);
    } else if is(way, "open") {
        vars.exit_reached = true;
    } else if is(way, "diamond_key") {
        vars.has_key = true;
        sound("take");
    } else if is(way, "sweet") {
        vars.has_sweet = true;
        sound("take");
    } else {
        return false;
    }
    true
}

// Each thing that can be pushed knows how: its `pushed` moves it, and says whether it went.
fn push(way) {
    let is_straight = dx(way) == 0 || dy(way) == 0;
    is_straight && !acted(way) && send(way, "pushed", way) == true
}

// A clock or a switch. False if there is neither.
fn operate(way) {
    if is(way, "clock") {
        let time_ms = vars.time_ms + clock::ms(settings.clock_time);
        let most = clock::ms(settings.most_time);
        clock::set(max(0, if time_ms > most { time_ms - most } else { time_ms }));
        element::make(way, "dirt");
        sound("take");
    } else if is(way, "switch") {
        send(way, "flipped");
        sound("switch");
    } else {
        return false;
    }
    true
}

fn note_active() {
    let all = find("active");
    if all.is_empty() {
        vars.player_x = -1;
        return;
    }
    let active = all[if settings.first_is_active { 0 } else { -1 }];
    vars.player_x = active.x;
    vars.player_y = active.y;
}

fn check_death() {
    if vars.doomed {
        give_up("The voodoo doll was hurt.");
    } else if vars.live && !vars.exit_reached && vars.frame - vars.seen_in >= FRAMES_UNSEEN {
        give_up("You were blown up.");
    }
    if vars.voodoo_hurt { vars.doomed = true; }
}

fn give_up(reason) {
    sound("lose");
    lose(reason);
}
