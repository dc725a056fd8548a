fn tick() {
    if stages::is_done(4) { element::write(me, settings.bomb_leaves); }
}
