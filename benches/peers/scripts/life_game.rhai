fn start() {
    let seed = 1;
    for patch in find("patch") {
        seed = seed * 16807 % 2147483647;
        patch.alive = seed % 3 == 0;
    }
}

fn tick() {
    vars.counting = true;
    scan("ground");
    vars.counting = false;
    scan("ground");
}
