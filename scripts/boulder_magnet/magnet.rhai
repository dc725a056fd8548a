// Each player is a magnet: diamonds within reach tunnel towards them, a cell a tick, and are collected.

// The nearest cells come first, so that a row of diamonds moves as one.
fn before_scan() {
    for player in find("player") {
        for steps in 1..=tuning("player_1", "reach") {
            for across in -steps..=steps {
                let down = steps - abs(across);
                attract(player, across, -down);
                if down > 0 { attract(player, across, down); }
            }
        }
    }
}

// `shift` flags the cell that it fills, so the diamond neither falls nor moves again in this tick.
fn attract(player, across, down) {
    let diamond = at(player.x + across, player.y + down);
    if !is(diamond, "diamond") || acted(diamond) { return; }

    for way in ways_back(across, down) {
        let next = at(diamond.x + way.dx(), diamond.y + way.dy());
        if is(next, "player") {
            if send(diamond, "entered", next, opposite(way)) == true { put(diamond, "empty"); }
            return;
        }
        if is(next, "empty") || send(next, "yields", way) == true {
            if has(diamond, "falling") { diamond.falling = false; }
            flash("dust", diamond);
            shift(diamond, next);
            return;
        }
    }
}

// The directions that lead back from that offset, the longer way first.
fn ways_back(across, down) {
    let ways = [];
    if across != 0 { ways.push(if across > 0 { "left" } else { "right" }); }
    if down != 0 { ways.push(if down > 0 { "up" } else { "down" }); }
    if abs(down) > abs(across) { ways.reverse(); }
    ways
}
