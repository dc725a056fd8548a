fn tick() {
    if vars.gate_open { become("open_hidden_exit"); }
}
