// A pot opens its mouth as a warning, then spits a drop.

const WARNING_TICKS = 25;

fn tick() {
    if count_down("wait_ticks") {
        spawn("drop", me.x, me.y - 0.5, #{ vx: me.lean, vy: -me.spit_speed });
        me.wait_ticks = me.pause_ticks;
        let hero = nearest("hero");
        if hero != () && hypot(hero.x - me.x, hero.y - me.y) < 10.0 { sound("spit"); }
    }
    me.spitting = me.wait_ticks < WARNING_TICKS;
}
