// A mine waits to be picked up. `weapons.rhai` lights it.
fn entered(player, dir) {
    player.mines += 1;
    sound("pickup");
    milestone("A mine");
    true
}
