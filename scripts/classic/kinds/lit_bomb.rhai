fn tick() {
    if stages::is_done(7) { blast::bomb(); }
}
