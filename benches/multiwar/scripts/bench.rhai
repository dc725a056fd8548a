// MultiWar's rules without its interface, and with a choice of player for each team.

fn start() { turns::begin_game(); }
fn tick() { turns::carry_out_order(); }

fn think() {
    switch settings.brains.get(vars.team - 1) {
        "random" => order(random::next_order()),
        "charger" => order(charger::next_order()),
        _ => computer::give_order(),
    }
}
