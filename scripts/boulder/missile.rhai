// A missile waits to be picked up. `weapons.rhai` launches it.
fn entered(player, dir) {
    player.missiles += 1;
    sound("pickup");
    milestone("A missile");
    true
}
