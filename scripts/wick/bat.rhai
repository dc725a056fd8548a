// A bat hangs until it sees Wick below. It then swoops to that spot, and back to its perch.

fn tick() {
    if running("flying") {
        swoop();
    } else if running("resting") {
        count_down("resting");
    } else {
        watch();
    }
}

fn watch() {
    let hero = nearest("hero");
    if hero == () || hero.y < me.y || hypot(hero.x - me.x, hero.y - me.y) > me.reach { return; }
    if !can_see(hero, "solid") { return; }
    me.aim_x = hero.x - me.x;
    me.aim_y = hero.y - me.y;
    me.flying = me.swoop_ticks;
    sound("squeak");
}

fn swoop() {
    let share = progress(me.flying - 1) - progress(me.flying);
    move_to(me, me.x + me.aim_x * share, me.y + me.aim_y * share);
    if count_down("flying") { me.resting = me.rest_ticks; }
}

// 0 at the perch, and 1 at the spot. It starts slowly, which is Wick's warning.
fn progress(flying) { (1.0 - cos(2.0 * PI() * flying / me.swoop_ticks)) / 2.0 }

fn stomped() {
    flash("dust");
    despawn(me);
}
