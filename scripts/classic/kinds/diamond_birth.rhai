fn tick() {
    if stages::is_done(5) { element::write(me, settings.diamond_birth_leaves); }
}
