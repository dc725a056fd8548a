fn tick() {
    if !is("up", "empty") { return; }
    element::make("up", "bladder");
    become("steel_birth");
    sound("bubble");
}
