// Turns the keys that are held into a way for the seeker to go, forgiving a turn made early or late.

fn held_of(first, second) {
    if held(first) == held(second) { "" } else if held(first) { first } else { second }
}

// The side to dig on, or "".
fn dig_side() {
    if held("dig_left") { return "left"; }
    if held("dig_right") { return "right"; }
    if held("fire") { held_of("left", "right") } else { "" }
}

// The directions held, the one pressed last first. The other takes over where that one is barred.
fn wishes() {
    let across = held_of("left", "right");
    let upright = held_of("up", "down");
    if across != "" && across != this.held_across { this.upright_first = false; }
    if upright != "" && upright != this.held_upright { this.upright_first = true; }
    this.held_across = across;
    this.held_upright = upright;
    if across == "" { return if upright == "" { [] } else { [upright] }; }
    if upright == "" { return [across]; }
    if this.upright_first { [upright, across] } else { [across, upright] }
}

// The direction to move in now, or "". A turn snaps the seeker to its cell.
fn choose(wishes) {
    for (wish, index) in wishes {
        // Someone still climbing means to step off at the next floor, not into the air.
        let early = index < wishes.len() - 1 && wish.dx() != 0 && is("here", "climbable");
        if early && !has_footing(wish) && terrain::can_go(wishes[1]) { continue; }
        let dir = this.way_for(wish);
        if dir != "" { return dir; }
    }
    ""
}

fn has_footing(side) {
    is(side, "grip") || terrain::solid("down_" + side) || is("down_" + side, "climbable")
}

fn way_for(wish) {
    let sideways = wish.dx() != 0;
    if !body::whole(if sideways { this.x } else { this.y }) { return wish; }
    if terrain::can_go(wish) {
        body::centre();
        return wish;
    }
    // Barred from the nearest cell: try the other one that the seeker is partly in, and head there.
    let off = if sideways { this.y - this.row } else { this.x - this.column };
    if 1.0 - off.abs() > this.reach { return ""; }
    let ways = if sideways { ["up", "down"] } else { ["left", "right"] };
    let detour = if off < 0.0 { ways[0] } else { ways[1] };
    if this.could_go_from(cell(detour), wish) { detour } else { "" }
}

// `terrain` answers for where the seeker is, so it stands there for the length of the question.
fn could_go_from(place, wish) {
    let x = this.x;
    let y = this.y;
    move_to(this, place.x, place.y);
    let open = terrain::can_go(wish) && (wish.dx() != 0 || terrain::holds());
    move_to(this, x, y);
    open
}
