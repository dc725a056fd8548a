fn tick() {
    if me.stage == 3 {
        element::write(me, settings.explosion_after_3);
    } else if stages::is_done(5) {
        element::write(me, settings.explosion_leaves);
    }
}
