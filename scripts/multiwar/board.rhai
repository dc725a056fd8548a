// Questions about squares and what stands on them.

// Clockwise from the upper left, which is the order in which new units look for room.
fn directions() {
    [[-1, -1], [0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0]]
}

// The same for `search`, straight ones first: of two routes that cost the same it then keeps the straighter.
fn steps() {
    ["up", "right", "down", "left", "up_right", "down_right", "down_left", "up_left"]
}

fn contains_square(x, y) {
    x >= 0 && y >= 0 && x < map_width() && y < map_height()
}

// The unit there, or `()`.
fn unit_at(x, y) {
    if contains_square(x, y) { actor_at(at(x, y), "unit") }
}

fn square_of(actor) { at(actor.column, actor.row) }

fn squares_around(place) {
    let x = place.column;
    let y = place.row;
    let squares = [];
    for way in directions() {
        if contains_square(x + way[0], y + way[1]) { squares.push(at(x + way[0], y + way[1])); }
    }
    squares
}

// In steps, of which a diagonal is one.
fn distance(a, b) {
    max(abs(a.column - b.column), abs(a.row - b.row))
}

// Whether a unit with all its movement could step onto this terrain.
fn suits(square, unit) {
    square.domain in unit.domains && square.move_cost <= unit.movement
}
