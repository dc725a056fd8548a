// Objects that ride on others: turns an object's own coordinates into its place in the scene.

fn carrier(object) {
    if !object.attached { return; }
    for link in object.model.connect {
        let other = events::numbered(link.to);
        if other != () && other != object && other.active { return other; }
    }
}

fn place(object) {
    place_on(object, carrier(object));
}

fn place_on(object, carrier) {
    let x = object.own_x;
    let y = object.own_y;
    if carrier == () {
        object.tilt = 0.0;
        return move_to(object, x, y);
    }
    let tilt = carrier.tilt + if carrier.model.rot_axis == 3 { carrier.angle } else { 0.0 };
    let sine = sin(tilt.to_radians());
    let cosine = cos(tilt.to_radians());
    object.tilt = tilt % 360.0;
    move_to(object, carrier.x + x * cosine + y * sine, carrier.y + y * cosine - x * sine);
}

// Carriers are placed before their riders, whatever the order of the listing. The stamp also ends a ring.
fn place_all() {
    let now = vars.now;
    for rider in actors_with("object", "attached", true) {
        let chain = [];
        let object = rider;
        while object != () && object.attached && object.placed_at != now {
            object.placed_at = now;
            let next = carrier(object);
            chain.push([object, next]);
            object = next;
        }
        while !chain.is_empty() {
            let pair = chain.pop();
            place_on(pair[0], pair[1]);
        }
    }
}

// For when events have changed who is active since `place_all`.
fn place_again() {
    for rider in actors_with("object", "attached", true) {
        rider.placed_at = -2;
    }
    place_all();
}
