fn start() {
    for hero in find("hero") { send(hero, "look"); }
}

fn overlay() {
    darkness();
    light_cells("seen", #{ opacity: 0.35 });
    for hero in find("hero") { light_cells(send(hero, "in_sight")); }
}
