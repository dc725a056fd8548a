// What the editor and `rockery check` say about a level.

fn run() {
    let heroes = find("hero");
    if heroes.is_empty() { error("there is no seeker; place one"); }
    if heroes.len() > 1 { error("there is more than one seeker; remove all but one", heroes[1]); }

    if count("goal") == 0 && settings.exit != "top" {
        error("there is no way to win; place an exit, or set `exit` to \"top\"");
    }
    // Lode Runner's levels may have a closed roof, and their pirates then enter below it.
    if settings.exit != "top" && count("enemy") > 0 && terrain::free_columns(0).is_empty() {
        error("the top row has no free cell for new pirates to enter at; clear one", at(0, 0));
    }

    at_most(5, "enemy", "pirates");
    at_most(20, "door", "doors");
    at_most(20, "field", "force fields");
    let lifts = find("lift");
    if lifts.len() > 1 { warn("there is more than one elevator, and only the last in reading order runs", lifts[0]); }
}

fn at_most(most, tag, name) {
    let found = find(tag);
    if found.len() > most {
        warn(`there are ${found.len()} ${name}; the level plays, but a classic one has at most ${most}`, found[most]);
    }
}
