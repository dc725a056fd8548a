// Turns clicks and keys into orders.

fn on_click(x, y) {
    if !selection::is_persons_turn() || !board::contains_square(x, y) { return; }
    remember("attended", true);
    let clicked = board::unit_at(x, y);
    if clicked?.team == vars.team { select(clicked); } else { aim_at(x, y); }
}

fn on_command(name) {
    if !selection::is_persons_turn() { return; }
    remember("attended", true);
    if name == "end_phase" { return order("end_phase"); }

    let unit = selection::current();
    if unit == () { return carry_on(); }
    switch name {
        "next_unit" => {
            selection::choose_next();
            camera::centre_on(selection::current());
            sound("select");
        }
        "skip_unit" => {
            selection::rest(unit);
            carry_on();
        }
        "centre" => camera::centre_on(unit),
        "up" | "up_right" | "right" | "down_right" | "down" | "down_left" | "left" | "up_left" => {
            aim_at(unit.column + name.dx(), unit.row + name.dy());
        }
    }
}

fn select(unit) {
    if !selection::can_act(unit) {
        let why = if vars.phase == "move" { "can move no further" } else { "has no attack to make" };
        return turns::refuse(`That unit ${why}.`);
    }
    selection::choose(unit);
    sound("select");
}

// Moves the current unit to that square, or has it attack there.
fn aim_at(x, y) {
    let unit = selection::current();
    if unit == () { return carry_on(); }
    selection::choose(unit);

    // Refusing here keeps a slip of the hand out of the replay, and out of the way of taking back.
    let moving = vars.phase == "move";
    let objection = if moving { objection_to_move(unit, x, y) } else { combat::objection_to(unit, board::unit_at(x, y)) };
    if objection != () { return turns::refuse(objection); }
    order(`${if moving { "move" } else { "attack" }}(${unit.column},${unit.row},${x},${y})`);
}

fn objection_to_move(unit, x, y) {
    let other = board::unit_at(x, y);
    if other != () && other.team != unit.team {
        return "End the move phase first; then you can attack.";
    }
    movement::objection_to(unit, x, y) ?? movement::objection_to_trip(movement::plan(unit, x, y))
}

// Goes on to the next unit, or ends the phase when nothing is left to do.
fn carry_on() {
    let unit = selection::current();
    if unit != () {
        selection::choose(unit);
        camera::keep_in_view(unit);
    } else if recall("attended") == true {
        // Taking back forgets "attended"; without that the phase would end again at once.
        order("end_phase");
    }
}
