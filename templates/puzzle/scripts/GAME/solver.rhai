// Advice for `rockery solve`. When you change the rules, see that `hopeless` is still true.

fn progress() {
    find("crate").filter(|crate| crate.placed).len()
}

// A crate in a corner never moves again.
fn hopeless() {
    let stuck = find("crate").filter(|crate| !crate.placed && in_corner(crate.x, crate.y));
    count("crate") - stuck.len() < count("goal")
}

fn in_corner(x, y) {
    (is_wall(x - 1, y) || is_wall(x + 1, y)) && (is_wall(x, y - 1) || is_wall(x, y + 1))
}

fn is_wall(x, y) {
    at(x, y, "room").is("wall")
}
