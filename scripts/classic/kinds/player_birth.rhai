fn tick() {
    vars.seen_in = vars.frame;
    if stages::is_done(3) { become("player"); }
}
