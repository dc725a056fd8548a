fn tick() {
    let hero = nearest("hero");
    if hero == () { return; }
    let is_ahead = (hero.x - me.x) * dx(me.facing) > 0;
    let is_near = hypot(hero.x - me.x, hero.y - me.y) <= 5;
    if is_ahead && is_near && can_see(hero, "solid") { lose("The guard saw you"); }
}
