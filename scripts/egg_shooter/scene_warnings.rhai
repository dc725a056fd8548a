// The first card's warnings: what must not be shot, and what costs something.

const DANGER = "#ff6b6b";
const CARE = "#ffb060";
const UNITS = #{ points: "points", time: "s", ammo: "shots" };

fn intro() {
    let forbidden = one_of_each(find("object").filter(|object| shots::is_forbidden(object)));
    if !forbidden.is_empty() {
        heading("Do not shoot", DANGER);
        for object in forbidden { show(name_of(object), "one hit loses", #{ icon: picture_of(object), colour: DANGER }); }
        note("A forbidden hit ends the scene at once, and takes all its points.");
    }

    let costly = one_of_each(find("object").filter(|object| cost_of(object) != ""));
    let changing = one_of_each(find("object").filter(|object| turns_forbidden(object)));
    if costly.len() + changing.len() > 0 { heading("Take care", CARE); }
    for object in changing { show(name_of(object), "becomes forbidden", #{ icon: picture_of(object), colour: CARE }); }
    for object in costly { show(name_of(object), cost_of(object), #{ icon: picture_of(object), colour: CARE }); }
}

// Objects that look alike share a line.
fn one_of_each(objects) {
    let by_look = #{};
    let first = [];
    for object in objects {
        let look = picture_of(object) ?? name_of(object);
        if look !in by_look { first.push(object); }
        by_look[look] = true;
    }
    first
}

fn name_of(object) {
    if object.name == "" { return `Object ${object.number}`; }
    object.name.sub_string(0, 1).to_upper() + object.name.sub_string(1)
}

// An object with no texture of its own wears its source's.
fn picture_of(object) {
    let source = looks::first_source(object) ?? object;
    for frame in object.texture + source.texture {
        if frame.missing == () && has_sprite(frame.sprite) { return frame.sprite; }
    }
}

fn turns_forbidden(object) {
    if shots::is_forbidden(object) { return false; }
    for link in object.activates + object.deactivates {
        if link.to != object.number || link.becomes == () { continue; }
        let model = events::numbered(link.becomes);
        if model != () && shots::is_forbidden(model) { return true; }
    }
    false
}

fn cost_of(object) {
    let cost = "";
    if shots::is_forbidden(object) { return cost; }
    for benefit in object.benefits {
        let worst = round(min(benefit.min, benefit.max ?? benefit.min)).to_int();
        if worst >= 0 || benefit.replace || benefit.gives !in UNITS { continue; }
        if cost != "" { cost += ", "; }
        cost += `${worst} ${UNITS[benefit.gives]}`;
    }
    cost
}
