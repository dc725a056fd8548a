// An object's `sources`: whether it may be activated, and whom it inherits from.

// The letters b, c and f are conditions, and all of them must hold.
fn allow(object, event) {
    for source in object.sources {
        let other = events::numbered(source.to);
        let active = other != () && other.active;
        let letters = source.letters;
        if "b" in letters && !active { return false; }
        if "c" in letters && active && other !in event.ending { return false; }
        if "f" in letters && other != () && other in event.before { return false; }
    }
    true
}

fn is_condition(source) {
    "b" in source.letters || "c" in source.letters || "f" in source.letters
}

// `#{ values, giver, letters, index }` for the first active source of `model`, or `#{ values }` when there is none.
fn choose(object, model, event) {
    let waiting = false;
    let anew = false;
    for (source, index) in model.sources {
        if is_condition(source) { continue; }
        let other = events::numbered(source.to);
        let letters = source.letters;
        if other != () && other.active && ("g" !in letters || other == event.by) {
            return #{ values: present_values(other, "a" in letters), giver: other, letters: letters, index: index };
        }
        waiting = true;
        anew = anew || "e" in letters;
    }
    // Without e, an object that has been active before carries on from where it left off.
    let resumes = waiting && !anew && !object.frames.is_empty();
    #{ values: if resumes { present_values(object, false) } else { #{} } }
}

fn present_values(object, absolute) {
    #{
        x: if absolute { object.x } else { object.own_x },
        y: if absolute { object.y } else { object.own_y },
        angle: if absolute { 0.0 } else { object.angle },
        size: object.size,
        vx: object.vx,
        vy: object.vy,
        spin: object.spin,
        growth: object.growth,
        texture: object.frames,
    }
}

fn texture(model, values) {
    let inherits = values.texture != () && (model.texture.is_empty() || "texture" in model.inherit);
    if inherits { values.texture } else { model.texture }
}

// A value between `NAME_min` and `NAME_max`. Each end that the model does not insist on is `inherited`, if there is one.
fn diced(model, name, inherited) {
    let low = end(model, name + "_min", inherited);
    let high = end(model, name + "_max", inherited);
    if low == high { low } else { roll(low, high) }
}

// The same for a speed, whose direction dice may pick. An inherited speed keeps its direction.
fn diced_with_sign(model, name, inherited) {
    let value = diced(model, name, inherited);
    if get_field(model, name + "_either_way") && value != inherited && chance(0.5) { -value } else { value }
}

fn end(model, field, inherited) {
    let own = get_field(model, field);
    if inherited != () && (own == () || field in model.inherit) { inherited } else { own ?? 0.0 }
}
