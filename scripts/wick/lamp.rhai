// The great lamp. Once lit it shines for a while, and the game ends.

fn touched(hero) {
    if me.lit { return; }
    me.lit = true;
    me.wait_ticks = me.shine_ticks;
    sound("beacon");
    music("ending", 2.0);
    fade_in(0.8, "#fff1d6");
    shake();
    milestone("Lit the lamp");
    for door in find("door") { despawn(door); }
}

fn tick() {
    if count_down("wait_ticks") { win("The light is back."); }
    if me.wait_ticks == ticks(1) { fade_out(1); }
}
