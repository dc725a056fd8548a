fn tick() {
    if vars.gate_open { become("open_exit"); }
}
