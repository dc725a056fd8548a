// A key stays with the player who picks it up.
fn entered(player, dir) {
    let colour = this.colour;
    if colour !in player.keys {
        player.keys += [colour];
    } else if find("player").some(|other| colour !in other.keys) {
        // Taking a spare would lock the partner out.
        return false;
    }
    sound("key");
    milestone(`The ${colour} key`);
    flash("sparkle");
    true
}
