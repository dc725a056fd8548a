// New units: each victory square that a team holds copies the unit on it.

fn raise(team) {
    // The list is made first, so that a recruit that lands on another victory square raises nobody yet.
    let held = teams::squares_held(team);
    held.sort(|a, b| if a.row == b.row { a.column - b.column } else { a.row - b.row });
    for square in held {
        raise_beside(actor_at(square, "unit"));
    }
}

fn raise_beside(holder) {
    let room = board::squares_around(holder).find(|square| !occupied(square, "unit") && board::suits(square, holder));
    if room == () { return say(`There is no room for a new ${teams::title_of(holder)}.`); }

    let recruit = spawn(holder.kind, room.column, room.row, #{ team: holder.team });
    say(`New ${teams::title_of(recruit)} at ${room.column},${room.row}.`);
    glide(recruit, [[holder.x, holder.y], [recruit.x, recruit.y]]);
    flash("sparkle", recruit);
    sound("recruit");
}
