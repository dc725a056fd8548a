fn offered(choice) {
    if choice == 1 {
        ask("Another time, then.");
    } else if vars.coins < 2 {
        ask("Come back with more coins.");
    } else {
        vars.coins -= 2;
        vars.potions += 1;
    }
}

fn hud() {
    show("Coins", vars.coins);
    show("Potions", vars.potions);
}
