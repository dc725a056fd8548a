// A house opens when enough diamonds are collected, and takes one player.
fn entered(player, dir) {
    if this.taken || vars.diamonds < settings.diamonds_needed { return false; }
    this.taken = true;
    put(player, "empty");
    sound("enter");
    flash("sparkle");
    if count("player") == 0 { win("Home safe."); }
    false
}
