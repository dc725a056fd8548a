// What a player does with the fire key.

// Fire held with no direction. The mine burns under the player until `leave_mine`.
fn prime_mine() {
    if me.mines == 0 || me.fuse > 0 { return; }
    me.charge += 1;
    if me.charge < ticks(tuning("mine", "hold_time")) { return; }
    me.charge = 0;
    me.mines -= 1;
    me.fuse = max(1, ticks(tuning("mine", "fuse_time")));
    sound("fuse");
}

// The player has stepped off `spot`, or has gone into a house from it.
fn leave_mine(spot, fuse) {
    if is("here", "player") { me.fuse = 0; }
    put(spot, "lit_mine", #{ fuse: fuse });
}

// One missile for each press, so that a held key does not empty the pocket.
fn launch(dir) {
    if me.missiles == 0 || me.launched == dir || !is(dir, "empty") { return; }
    me.launched = dir;
    me.missiles -= 1;
    put(dir, "flying_missile", #{ dir: dir });
    sound("launch");
}
