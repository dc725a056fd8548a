// A toadstool throws whoever steps or lands on it.

fn tick() { count_down("pressed_ticks"); }

fn touched(hero) {
    if hero.vy < 0.0 { return; }
    send(hero, "launch", me.speed);
    me.pressed_ticks = 10;
    sound("spring");
}
