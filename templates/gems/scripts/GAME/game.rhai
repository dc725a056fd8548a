// The game as a whole: the order of a tick, the score display and the level checks.

fn tick() {
    scan("room");
    if count("gem") == 0 { win("You have every gem."); }
}

fn hud() {
    show("Score", vars.score);
    show("Gems left", count("gem"), #{ icon: "gem" });
}

fn check() {
    if count("hero") == 0 { error("There is no hero. Place one."); }
}
