// Objects that ride on others: turns an object's own coordinates into its place in the scene.

fn find_carrier(object) {
    if !object.attached { return; }
    for link in object.model.connect {
        let other = events::numbered(link.to);
        if other != () && other != object && other.active { return other; }
    }
}

fn place(object) {
    place_on(object, find_carrier(object));
}

fn place_on(object, carrier) {
    let x = object.own_x;
    let y = object.own_y;
    if carrier == () {
        object.tilt = 0.0;
        return move_to(object, x, y);
    }
    let tilt = carrier.tilt + if carrier.model.rot_axis == 3 { carrier.angle } else { 0.0 };
    object.tilt = tilt % 360.0;
    if tilt == 0.0 { return move_to(object, carrier.x + x, carrier.y + y); }
    let radians = tilt.to_radians();
    let sine = sin(radians);
    let cosine = cos(radians);
    move_to(object, carrier.x + x * cosine + y * sine, carrier.y + y * cosine - x * sine);
}

fn place_all() {
    if vars.rewired { list_riders(); }
    for rider in vars.riders {
        place_on(rider, rider.carrier);
    }
}

// Puts carriers before their riders, whatever the order of the listing. Visiting each only once also ends a ring.
fn list_riders() {
    let riders = [];
    let seen = #{};
    for object in actors_with("object", "attached", true) {
        let chain = [];
        let link = object;
        while link != () && link.attached && `${link}` !in seen {
            seen[`${link}`] = true;
            link.carrier = find_carrier(link);
            chain.insert(0, link);
            link = link.carrier;
        }
        riders += chain;
    }
    vars.riders = riders;
    vars.rewired = false;
}
