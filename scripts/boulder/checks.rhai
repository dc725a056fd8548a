// Level checks and statistics, for the editor and `rockery check`.
const SCREEN_WIDTH = 20;
const SCREEN_HEIGHT = 12;
const LARGEST_SIDE = 150;
const LONGEST_NAME = 40;
const GHOST_WORTH = 11;

fn all() {
    players();
    distance();
    houses();
    doors();
    diamonds();
    size_and_name();
}

fn players() {
    for kind in ["player_1", "player_2"] {
        let found = find(kind);
        if found.len() > 1 { error(`there is more than one ${label(kind)}; remove the others`, found[1]); }
    }
    let mode = "mode `" + settings.mode + "`";
    if count("player_1") == 0 { error(`${mode} needs player 1; place one`); }
    if settings.mode != "single" && count("player_2") == 0 {
        error(`${mode} needs player 2; place one, or change the mode`);
    }
    if settings.mode == "single" && count("player_2") > 0 {
        error(`${mode} is for player 1 alone; remove player 2, or change the mode`, find("player_2")[0]);
    }
}

fn distance() {
    if count("player_1") == 0 || count("player_2") == 0 { return; }
    let one = find("player_1")[0];
    let two = find("player_2")[0];
    if abs(one.x - two.x) > SCREEN_WIDTH || abs(one.y - two.y) > SCREEN_HEIGHT {
        error(`the players start more than one screen (${SCREEN_WIDTH} × ${SCREEN_HEIGHT}) apart; move them closer`, two);
    }
}

fn houses() {
    if count("house") < count("player") { error("there are too few houses; place one for each player"); }
}

fn doors() {
    let settled = find("key").map(|key| key.colour);
    for player in find("player") { settled += player.keys; }
    for door in find("door") {
        if door.colour in settled { continue; }
        error(`the ${door.colour} door has no key; place a ${door.colour} key`, door);
        settled.push(door.colour);
    }
}

fn diamonds() {
    let needed = settings.diamonds_needed;
    let cells = map_width() * map_height();
    if needed > cells {
        error(`${needed} diamonds are needed, but the limit is width × height, ${cells}; ask for fewer`);
    } else if needed > estimate() {
        warn(`${needed} diamonds are needed, but the estimate is ${estimate()}; add some, or ask for fewer`);
    }
}

fn size_and_name() {
    let width = map_width();
    let height = map_height();
    if width < SCREEN_WIDTH || height < SCREEN_HEIGHT || max(width, height) > LARGEST_SIDE {
        let range = `${SCREEN_WIDTH} × ${SCREEN_HEIGHT} to ${LARGEST_SIDE} × ${LARGEST_SIDE}`;
        warn(`the size ${width} × ${height} is outside ${range}; resize the level`);
    }
    if level_name().len() > LONGEST_NAME { warn(`the name is over ${LONGEST_NAME} characters; shorten it`); }
}

// What lies about or can be cracked or blown up. Slime and magic walls may yield more.
fn estimate() {
    let total = count("egg") + GHOST_WORTH * count("ghost");
    for diamond in kinds("diamond") { total += count(diamond) * tuning(diamond, "worth"); }
    total
}

fn stats() {
    show("Estimated diamonds", estimate(), #{ icon: "star" });
    show("Diamonds needed", settings.diamonds_needed, #{ icon: "house" });
    for diamond in kinds("diamond") {
        show(`${label(diamond)}s × ${tuning(diamond, "worth")}`, count(diamond), #{ icon: diamond });
    }
    show("Eggs × 1", count("egg"), #{ icon: "egg" });
    show(`Ghosts and balls × ${GHOST_WORTH}`, count("ghost"), #{ icon: "blue_ghost" });
}
