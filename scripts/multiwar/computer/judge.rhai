// How the computer rates squares and attacks. Destroying an ordinary unit is worth about 1.

const TAKING_A_SQUARE = 4.0;
const OUSTING_A_HOLDER = 1.5;
const A_POINT = 0.05;
const A_TURN_OF_PROGRESS = 0.45;
// Each friend already beside a target makes it likelier to fall before it can strike back.
const GANGING_UP = 0.3;
const CAUTION = 0.25;
// A team that is not ahead has to force a fight: it takes this share of its usual care, and counts idling as a loss.
const CARE_WHEN_PRESSING = 0.5;
const IDLING = 1.0;
// Enemies have other targets too, so threats beyond this many add nothing.
const MOST_THREATS = 3;
// These bound the work, however fast or many the units are.
const LOOK_AHEAD = 9;
const MOST_ENEMIES = 120;

fn worth(unit) {
    0.4 + max(unit.attack * unit.attacks + unit.defense, 0) / 10.0
}

// What one attack from that square is expected to bring.
fn gain(unit, square, enemy) {
    let prize = worth(enemy) + A_POINT * computer_race::urgency() * computer_race::stake_in(enemy);
    if occupied(enemy, "victory_square") { prize += ousting(); }
    combat::odds(unit, square, enemy) * prize / combat::lives_of(enemy)
}

// The enemy usually fills an emptied square at once, unless this team moves again first.
fn ousting() {
    if !computer_skill::current().counts { return OUSTING_A_HOLDER; }
    OUSTING_A_HOLDER * if computer_race::moves_last() { 1.5 } else { 0.2 }
}

// For each square, row by row, roughly how many attacks the enemy could make on it next turn.
fn danger_map(enemies) {
    let width = map_width();
    let danger = [];
    danger.pad(width * map_height(), 0);
    let around = search("open_ground", #{ from: teams::units_of(vars.team), limit: 2 * LOOK_AHEAD });
    let near = enemies.filter(|enemy| cost_at(around, enemy.x, enemy.y) != ());
    near.truncate(MOST_ENEMIES);
    for enemy in near {
        let attacks = enemy.attacks;
        let limit = min(enemy.movement + 1, LOOK_AHEAD);
        let range = search("striking_range", #{ from: enemy, limit: limit, args: [enemy.domains, enemy.movement] });
        for place in reached(range) { danger[place[1] * width + place[0]] += attacks; }
    }
    danger
}

// For `search`: a unit can strike one square into ground that it cannot enter.
fn striking_range(domains, movement) {
    let open = this.move_cost <= movement && this.domain in domains;
    #{ moves: board::steps(), cost: if open { this.move_cost } else { 1 }, last: !open }
}

// The best square that the unit can get to now, which may be its own. `guide` leads to its goal, if it has one.
fn best_square(unit, guide, danger) {
    let skill = computer_skill::current();
    let reach = movement::reach(unit);
    let chances = chances(unit, reach);
    let duties = computer_posts::duties(unit, danger);
    let width = map_width();
    let pace = skill.drive * A_TURN_OF_PROGRESS / max(unit.movement, 1);
    let pressing = computer_race::lead() <= 0;
    let care = skill.caution * if pressing { CARE_WHEN_PRESSING } else { 1.0 };
    let way_now = if guide != () { cost_at(guide, unit.x, unit.y) };
    let best = ();
    let best_score = 0.0;
    // The unit's own square comes first, so it moves only for a reason.
    for place in reached(reach) {
        let square = at(place[0], place[1]);
        let key = `${place[0]},${place[1]}`;
        let score = chances[key] ?? 0.0;
        if way_now != () {
            let progress = way_now - (cost_at(guide, place[0], place[1]) ?? way_now + 1000);
            if pressing && progress <= 0 && score == 0.0 { score -= IDLING; }
            score += pace * progress;
        }
        score += duties[key] ?? 0.0;
        if skill.blur > 0.0 { score += roll(0.0, skill.blur); }
        // Risk only lowers a score, so a square that is behind already needs no more thought.
        if best != () && score <= best_score { continue; }

        let threats = min(danger[place[1] * width + place[0]], MOST_THREATS);
        if threats > 0 { score -= care * threats * risk(unit, square); }
        if best == () || score > best_score {
            best = square;
            best_score = score;
        }
    }
    best
}

// What one attack on the unit there would cost, from an enemy as strong as itself.
fn risk(unit, square) {
    CAUTION * combat::chance_with(unit.attack - combat::defense_of(unit, square)) * worth(unit) / combat::lives_of(unit)
}

// What there is to win on the squares within reach, by "x,y": a victory square, and the best attack.
fn chances(unit, reach) {
    let chances = #{};
    for enemy in enemies_near(unit) {
        let around = board::squares_around(enemy);
        let open = around.filter(|square| cost_at(reach, square.column, square.row) != ());
        if open.is_empty() { continue; }
        let friends = around.filter(|square| occupied(square, "unit", "team", unit.team) && board::distance(square, unit) > 0);
        let factor = unit.attacks_left * teamwork(friends, enemy);
        for square in open {
            let key = `${square.column},${square.row}`;
            chances[key] = max(chances[key] ?? 0.0, factor * gain(unit, square, enemy));
        }
    }
    for prize in goals::prizes() {
        let key = `${prize.column},${prize.row}`;
        chances[key] = (chances[key] ?? 0.0) + TAKING_A_SQUARE + A_POINT * computer_race::urgency() * prize.value;
    }
    chances
}

// Scales the worth of attacking an enemy that has friends on those squares beside it.
// A skill that `counts` takes the chance that their attacks will leave it standing.
fn teamwork(squares, enemy) {
    if !computer_skill::current().counts { return 1.0 + GANGING_UP * min(squares.len(), 3); }

    let no_hit = 1.0;
    let one_hit = 0.0;
    for square in squares {
        let friend = actor_at(square, "unit");
        let odds = combat::odds(friend, square, enemy);
        for attack in 0..friend.attacks_left {
            one_hit = one_hit * (1.0 - odds) + no_hit * odds;
            no_hit *= 1.0 - odds;
        }
    }
    if combat::lives_of(enemy) == 1 { no_hit } else { no_hit + one_hit }
}

fn enemies_near(unit) {
    let near = [];
    let range = unit.moves_left + 1;
    let x = unit.column;
    let y = unit.row;
    for other in find("unit") {
        if abs(other.column - x) <= range && abs(other.row - y) <= range && other.team != unit.team { near.push(other); }
    }
    near.truncate(MOST_ENEMIES);
    near
}
