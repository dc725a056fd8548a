fn tick() {
    if vars.has_key { become("diamond"); }
}
