// A key stays with the player who picks it up.
fn entered(player, dir) {
    if this.colour !in player.keys { player.keys += [this.colour]; }
    sound("key");
    flash("sparkle");
    true
}
