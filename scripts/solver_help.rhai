// What the games' advice for the search has in common.

// The fewest steps across and down from anything tagged `who` to anything tagged `goal`, up to 99. Walls are ignored.
fn steps(who, goal) {
    let least = 99;
    for one in find(who) {
        for other in find(goal) { least = min(least, abs(other.column - one.column) + abs(other.row - one.row)); }
    }
    least
}
