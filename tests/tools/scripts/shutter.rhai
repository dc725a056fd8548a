fn tick() {
    if held("open") { become("floor"); }
}
