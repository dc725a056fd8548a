fn tick() {
    if held("walk") { ask("A cracker?", ["Yes", "No"], "first"); }
}
