// The game as a whole: the order of a tick, the background, the score display and the level checks.

fn tick() {
    // The hero goes last, to land on things where they now are.
    act_actors("platform");
    act_actors("slime");
    act_actors("hero");
}

// The lower its `parallax`, the further away a thing seems. A depth below 0 is behind the level.
fn overlay() {
    for i in 0..map_width() / 6 + 2 {
        draw_sprite("cloud", i * 6 + 1, 1 + i * 2 % 3, #{ width: 2, height: 2, parallax: 0.15, depth: -20 });
    }
    draw_sprite("hills", 0, map_height() - 3.5, #{ parallax: [0.3, 1], repeat: "across", depth: -10 });
}

fn hud() {
    show("Coins", vars.coins, #{ icon: "coin" });
}

// The editor and `rockery check` show these.
fn check() {
    if count("hero") == 0 { error("There is no hero. Place one."); }
    if count("flag") == 0 { error("There is no flag. Place one."); }
}
