// Branching: what an object's H, R and T events do to other objects.

fn numbered(number) {
    actor_with("object", "number", number)
}

// An object activated in this tick has no event before the next, so a ring of links cannot hang a tick.
fn happen(object, letter) {
    if object.active && !object.fresh { follow_links(object, letter, false); }
}

// Activations come first, so that a new object can still inherit from one that is on its way out.
// `splitting` says that the object itself goes after the event, unless a link replaces it.
fn follow_links(object, letter, splitting) {
    let model = object.model ?? object;
    let starts = matching(model, "activates", letter);
    let stops = matching(model, "deactivates", letter);
    if starts.is_empty() && stops.is_empty() && !splitting { return; }

    let ending = [];
    for link in stops {
        if link.model == () { ending.push(link.target); }
    }
    for link in starts + stops {
        if link.model != () && link.target == object { splitting = false; }
    }
    if splitting { ending.push(object); }

    let event = #{ by: object, ending: ending, before: watched_and_active(starts) };
    for link in starts {
        if link.model == () || !link.target.active { life::activate(link.target, event); }
        if link.model != () { life::replace(link.target, link.model, event); }
    }
    for link in stops {
        if link.model == () {
            life::deactivate(link.target);
        } else if link.target.active {
            life::replace(link.target, link.model, event);
        }
    }
    if splitting { life::deactivate(object); }
}

// The links of one list that the event fires. Those to objects that do not exist are left to the level check.
fn matching(model, field, letter) {
    let fired = [];
    for (link, index) in get_field(model, field) {
        if !link.on.contains(letter) { continue; }
        let target = numbered(link.to);
        let replacement = if link.becomes != () { numbered(link.becomes) };
        if target == () || (link.becomes != () && replacement == ()) { continue; }
        signal(model, field, index);
        fired.push(#{ target: target, model: replacement });
    }
    fired
}

// The letter f asks how things stood before the event, so note that for every source that may be asked about.
fn watched_and_active(starts) {
    let active = [];
    for link in starts {
        for source in link.target.sources {
            let other = numbered(source.to);
            if other != () && other.active { active.push(other); }
        }
    }
    active
}

// Stands in for an event when an object is activated by the start or by an edit.
fn none() {
    #{ ending: [], before: actors_with("object", "active", true) }
}
