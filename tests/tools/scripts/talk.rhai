fn start() {
    if settings.welcome { ask("Welcome."); }
}

fn tick() {
    if held("sign") { ask("Keep out."); }
    if held("note") { ask("Read me.", [], "first"); }
    if held("menu") { ask("Which?", ["Tea", "Milk", "Water"], "first"); }
    if held("queue") {
        ask("First?", ["Yes", "No"], "first");
        ask("Second?", ["Yes", "No"], "second");
    }
    if held("nest") {
        ask("Outer?", ["Yes", "No"], "outer");
        ask("Last.");
    }
    if held("dare") { ask("Jump?", ["Yes", "No"], "dared"); }
    if held("walk") { vars.steps += 1; }
    vars.ticked += 1;
    scan("ground");
}

fn first(choice) { vars.answers.push(`first ${choice}`); }

fn second(choice) { vars.answers.push(`second ${choice}`); }

fn outer(choice) {
    if choice == 1 { return; }
    ask("Inner one.");
    ask("Inner two?", ["Yes", "No"], "second");
}

fn dared(choice) {
    if choice == 0 { win("Brave"); } else { lose("Timid"); }
}
