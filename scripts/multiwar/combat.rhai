// Odds, and the `attack` order.
//
// A rule joins in by defining any of these. Numbers from several rules are added up.
//   attack_bonus(attacker, square, defender)   added to the attack that it makes from that square
//   defense_bonus(defender, square)            added to its defense on that square
//   spare_lives(unit)                          how many hits it would survive
//   wounded(unit)                              called when it survives one
//   bounty(unit)                               the points for destroying it
// The odds and the computer ask about squares that a unit is not on yet, so only `wounded` may change anything.

const DIE = 6;

fn total(numbers) {
    let sum = 0;
    for number in numbers { sum += number; }
    sum
}

fn strength_of(attacker, square, defender) { attacker.attack + total(gather("attack_bonus", attacker, square, defender)) }
fn defense_of(defender, square) { defender.defense + total(gather("defense_bonus", defender, square)) }
fn lives_of(unit) { 1 + total(gather("spare_lives", unit)) }
fn points_for(unit) { total(gather("bounty", unit)) }

// The chance, from 0 to 1, that a die plus `lead` beats another die.
fn chance_with(lead) {
    let wins = 0;
    for face in 1..=DIE { wins += min(max(face + lead - 1, 0), DIE); }
    wins.to_float() / (DIE * DIE)
}

fn odds(attacker, square, defender) {
    chance_with(strength_of(attacker, square, defender) - defense_of(defender, board::square_of(defender)))
}

// The enemies that the unit could attack now.
fn targets(unit) {
    let targets = [];
    if unit.attacks_left <= 0 { return targets; }
    let x = unit.column;
    let y = unit.row;
    for way in board::directions() {
        let other = actor_at(at(x + way[0], y + way[1]), "unit");
        if other != () && other.team != unit.team { targets.push(other); }
    }
    targets
}

fn obey(x, y, to_x, to_y) {
    let attacker = board::unit_at(x, y);
    let defender = board::unit_at(to_x, to_y);
    let objection = turns::objection(attacker, "combat") ?? objection_to(attacker, defender);
    if objection != () { return turns::refuse(objection); }

    attacker.attacks_left -= 1;
    glide(attacker, [[x, y], [x + 0.4 * (to_x - x), y + 0.4 * (to_y - y)], [x, y]]);
    send(attacker, "fired");

    let attack = roll(1, DIE) + strength_of(attacker, at(x, y), defender);
    let defense = roll(1, DIE) + defense_of(defender, at(to_x, to_y));
    let report = `${teams::title_of(attacker)} attacks ${teams::title_of(defender)}, ${attack} to ${defense}`;
    if attack <= defense {
        say(`${report}: no harm done.`);
        flash("miss", defender);
        popup("Miss", defender, "#ffffff");
    } else if lives_of(defender) > 1 {
        say(`${report}: damaged.`);
        wound(defender);
    } else {
        say(`${report}: destroyed.`);
        destroy(defender);
    }
}

fn objection_to(attacker, defender) {
    if attacker.attacks_left <= 0 { return "That unit has no attacks left."; }
    if defender == () || defender.team == attacker.team { return "There is no enemy there."; }
    if board::distance(attacker, defender) > 1 { return "A unit can only attack an enemy next to it."; }
}

fn wound(unit) {
    gather("wounded", unit);
    flash("hit", unit);
    popup("Hit", unit, "#ffcf3f");
    sound("hit");
}

fn destroy(unit) {
    let points = points_for(unit);
    teams::award(vars.team, points);
    if points != 0 { popup(`+${points}`, unit, teams::colour_of(vars.team)); }
    flash("blast", unit);
    sound("blast");
    milestone(`${label(unit.kind)} destroyed`, true);
    despawn(unit);
    if teams::living().len() <= 1 { ending::finish(); }
}
