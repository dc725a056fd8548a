// A door puts a player who has its key on the far side, if that is empty or can be dug.
fn entered(player, dir) {
    let clear = is(dir, "empty") || send(dir, "yields", dir) == true;
    if clear && this.colour in player.keys {
        sound("door");
        shift(player, dir);
    }
    false
}
