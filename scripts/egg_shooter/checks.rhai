// Level checks: the traps in a scene's branching, each marked on the object that it concerns.

const LIST_ENTRIES = 20;
const TEXT_CHARACTERS = 55;

fn check() {
    let objects = find("object");
    let reachable = reachable_numbers();
    for object in objects {
        let who = `object ${object.number}`;
        if object.number < 0 || object.number > 199 { error(`${who} has a number outside 0 to 199; give it another`, object); }
        if events::numbered(object.number) != object { error(`the number ${object.number} is used twice; give this object another`, object); }
        if rides_on_itself(object) { error(`${who} is in a ring of connections; remove one of them`, object); }
        if `${object.number}` !in reachable { warn(`nothing can activate ${who}; link to it, or make it start active`, object); }
        check_lists(object, who);
        check_timer(object, who);
        if max(object.hit_text.len(), object.hit_text_german.len()) > TEXT_CHARACTERS {
            warn(`${who} has a hit text over ${TEXT_CHARACTERS} characters; shorten it`, object);
        }
    }
}

fn check_lists(object, who) {
    for field in ["activates", "deactivates", "connect", "sources", "texture"] {
        let list = get_field(object, field);
        if list.len() > LIST_ENTRIES { warn(`${who} has over ${LIST_ENTRIES} entries in ${field}; split them between objects`, object); }
        if field == "texture" { continue; }
        for link in list {
            if link.to == () { error(`${who} has a link in ${field} that leads nowhere; give it a number`, object); }
            for number in [link.to, link.becomes] {
                if number != () && events::numbered(number) == () {
                    error(`${who} links in ${field} to object ${number}, which does not exist; add it, or remove the link`, object);
                }
            }
        }
    }
    for source in object.sources {
        for letter in source.letters {
            if letter !in "abcdefg" { warn(`${who} has a source with the letter ${letter}, which means nothing; use a to g`, object); }
        }
    }
}

fn check_timer(object, who) {
    let waits = (object.activates + object.deactivates).some(|link| "T" in link.on);
    if waits && object.seconds_min == () && object.seconds_max == () {
        warn(`${who} has a T link but no seconds, so it never fires; set seconds_min`, object);
    }
}

// Follows the links from the objects that start active. One that only lends its values through `becomes` is in use too.
fn reachable_numbers() {
    let reached = #{};
    let waiting = actors_with("object", "start_active", true).map(|object| object.number);
    while !waiting.is_empty() {
        let number = waiting.pop();
        let object = events::numbered(number);
        if object == () || `${number}` in reached { continue; }
        reached[`${number}`] = true;
        for link in object.activates { waiting += [link.to, link.becomes]; }
        for link in object.deactivates { waiting.push(link.becomes); }
    }
    reached
}

fn rides_on_itself(start) {
    let seen = #{};
    let waiting = start.connect;
    while !waiting.is_empty() {
        let number = waiting.pop().to;
        if number == start.number { return true; }
        let carrier = events::numbered(number);
        if carrier == () || `${number}` in seen { continue; }
        seen[`${number}`] = true;
        waiting += carrier.connect;
    }
    false
}

fn stats() {
    let links = 0;
    let forbidden = 0;
    for object in find("object") {
        links += object.activates.len() + object.deactivates.len();
        if shots::is_forbidden(object) { forbidden += 1; }
    }
    show("Objects", count("object"));
    show("Active at the start", actors_with("object", "start_active", true).len());
    show("Links", links);
    show("Forbidden", forbidden);
}
