fn tick() {
    if stages::is_done(4) { become("steel_wall"); }
}
