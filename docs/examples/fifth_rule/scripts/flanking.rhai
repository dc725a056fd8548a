// Flanking: an attack gains 1 for each of the attacker's friends next to the defender.

fn offer_switch() { toggle("flanking"); }

fn attack_bonus(attacker, square, defender) {
    if !settings.flanking { return; }
    let friends = 0;
    for beside in board::squares_around(defender) {
        let unit = actor_at(beside, "unit");
        if unit != () && unit != attacker && unit.team == attacker.team { friends += 1; }
    }
    friends
}
