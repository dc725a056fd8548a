// The gnome's supply of dynamite. The game script gathers these three hooks.

// A stick in the hand waits for the next step, so the gnome never stands on one.
fn after_player(from) {
    if outcome() != "playing" { return; }
    if pressed("dynamite") && !vars.holds_dynamite && sticks_left() > 0 && is(player::place(), "gnome") {
        vars.holds_dynamite = true;
        sound("strike");
    }
    if vars.holds_dynamite && is(from, "empty") {
        put(from, "dynamite");
        vars.holds_dynamite = false;
        vars.dynamite_used += 1;
        sound("fuse");
    }
}

fn sticks_left() {
    max(settings.dynamite_sticks - vars.dynamite_used, 0)
}

fn extend_hud() {
    show("Dynamite", sticks_left(), #{ icon: "dynamite" });
}

fn extend_overlay() {
    if vars.holds_dynamite && outcome() == "playing" {
        draw_sprite("dynamite", vars.player_x + 0.35, vars.player_y - 0.1, #{ width: 0.6 });
    }
}
