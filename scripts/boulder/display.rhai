// What the player is shown besides the cave.
const PLAIN = "#f4f0e6";
const GOOD = "#8cf06e";
const URGENT = "#ff6a5c";

fn hud() {
    let tally = `${vars.diamonds} / ${settings.diamonds_needed}`;
    show("Diamonds", tally, #{ icon: "green_diamond", colour: if vars.open { GOOD } else { PLAIN } });
    show("Time", vars.time_left, #{ icon: "clock", colour: if vars.time_left > 10 { PLAIN } else { URGENT } });
    show("Score", vars.score, #{ icon: "star" });

    for kind in kinds("player") {
        for player in find(kind) { pockets(player); }
    }
}

// Only what a player carries takes room in the bar.
fn pockets(player) {
    let owner = if count("player") > 1 { `P${player.number} ` } else { "" };
    if player.mines > 0 { show(owner + "Mines", player.mines, #{ icon: "mine" }); }
    if player.missiles > 0 { show(owner + "Missiles", player.missiles, #{ icon: "missile" }); }
    for key in kinds("key") {
        if tuning(key, "colour") in player.keys { show(owner + "Key", "", #{ icon: key }); }
    }
}

// A lit mine has no cell of its own until its player steps off it.
fn lit_mines() {
    for player in find("player") {
        if player.fuse > 0 {
            draw_sprite("lit_mine", player.x, player.y + 0.35, #{ width: 0.625 });
        } else if player.charge > 0 {
            draw_sprite("mine", player.x, player.y + 0.35, #{ width: 0.625, opacity: 0.6 });
        }
    }
}

fn summary() {
    show("Diamonds", vars.diamonds, #{ icon: "green_diamond" });
    if outcome() == "won" { show("Time bonus", vars.time_left, #{ icon: "clock" }); }
    show("Score", vars.score, #{ icon: "star" });
}
