// Aiming and shooting, and what a hit does.

const MASSIVE = 1;
const PENETRABLE = 2;

fn follow_input() {
    let shot = given("shoot");
    let aim = shot ?? given("aim");
    if aim == () { return; }
    vars.aim_x = aim[0];
    vars.aim_y = aim[1];
    if shot != () { shoot(vars.aim_x, vars.aim_y); }
}

fn shoot(x, y) {
    if vars.ammo <= 0 { return sound("empty"); }
    vars.ammo -= 1;
    vars.shots += 1;
    vars.last_shot = vars.now;
    sound("shot");

    let points = vars.points;
    let struck = [];
    for object in under(x, y) {
        // The hit on an object in front may have removed or replaced this one.
        if !object.active || object.fresh { continue; }
        let model = object.model;
        if model.hit_sound != "" { sound(model.hit_sound); }
        if is_forbidden(model) { return forfeit(model); }
        hit(object, model, x, y);
        struck.push(model);
        if model.hit_type != PENETRABLE { break; }
    }
    if vars.points > points { vars.hits += 1; }
    gather("after_gallery_shot", struck, vars.points - points);
}

// The active objects at a point, frontmost first: by layer, then by the reverse of the listing.
fn under(x, y) {
    let layers = [[], [], []];
    for object in actors_with("object", "active", true) {
        if object.size > 0.0 && hypot(object.x - x, object.y - y) <= object.size { layers[object.model.front].push(object); }
    }
    let found = layers[0] + layers[1] + layers[2];
    found.reverse();
    found
}

fn hit(object, model, x, y) {
    benefits::pay(object, model.benefits);
    let splitting = model.hit_type > PENETRABLE;
    if splitting { life::split(object); }
    if model.hit_type == MASSIVE { knock(object, model, x, y); }
    events::follow_links(object, "H", splitting);
}

fn knock(object, model, x, y) {
    let heading = if !model.hit_direction {
        roll(0.0, 2.0 * PI())
    } else if object.x == x && object.y == y {
        PI() / 2.0
    } else {
        // A rider's speed is counted along its carrier's axes.
        atan(object.y - y, object.x - x) + object.tilt.to_radians()
    };
    object.coast_ticks = 0;
    object.vx = object.knock_speed * cos(heading);
    object.vy = object.knock_speed * sin(heading);
}

fn is_forbidden(model) {
    model.hit_text != "" || model.hit_text_german != ""
}

fn forfeit(model) {
    let english = if model.hit_text != "" { model.hit_text } else { model.hit_text_german };
    vars.message_german = if model.hit_text_german != "" { model.hit_text_german } else { english };
    vars.message = if settings.language == "de" { vars.message_german } else { english };
    vars.points = 0;
    sound("forbidden");
    shake();
    lose(vars.message);
}
