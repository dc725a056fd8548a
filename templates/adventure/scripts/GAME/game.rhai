// The game as a whole: entering a room, the answers to questions, the dark, the score display and the level checks.

fn start() { enter(); }

// Called in place of `start` in a room that the hero has been in before.
fn returned() { enter(); }

fn enter() {
    if vars.doors > 0 { fade_in(0.3); }
}

fn tick() { act_actors(); }

// The answer to the villager's question. Choices count from 0.
fn offered_help(choice) {
    if choice == 0 {
        vars.lantern = true;
        sound("treasure");
        ask("Thank you! The key is down in the cellar. Take my lantern.");
    } else {
        ask("Come back if you change your mind.");
    }
}

// The potion's message has been read. Winning the last room leads to the ending.
fn took_potion(choice) {
    win("You found the potion.");
}

fn overlay() {
    if !settings.dark || editing() { return; }
    darkness(#{ colour: "#0c0818", opacity: 0.95 });
    for hero in find("hero") { light(hero.x, hero.y, if vars.lantern { 5 } else { 2 }); }
    for way_out in find("exit") { light(way_out.x, way_out.y, 2, #{ opacity: 0.7 }); }
}

fn hud() {
    if count("banner") > 0 { return; }
    show("Coins", vars.coins, #{ icon: "coin" });
    show("Keys", vars.keys, #{ icon: "key" });
}

// The editor and `rockery check` show these.
fn check() {
    if count("hero") == 0 && count("banner") == 0 { error("There is no hero. Place one."); }
    for way_out in find("exit") {
        if way_out.to == "" { error("This leads nowhere. Set its `to`.", way_out); }
    }
}
