// How the computer rates squares and attacks. Destroying an ordinary unit is worth about 1.

const TAKING_A_SQUARE = 4.0;
const OUSTING_A_HOLDER = 1.5;
const A_POINT = 0.05;
const A_TURN_OF_PROGRESS = 0.45;
// Each friend already beside a target makes it likelier to fall before it can strike back.
const GANGING_UP = 0.3;
const CAUTION = 0.25;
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
    let prize = worth(enemy) + A_POINT * combat::points_for(enemy);
    if occupied(enemy, "victory_square") { prize += OUSTING_A_HOLDER; }
    combat::odds(unit, square, enemy) * prize / combat::lives_of(enemy)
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
        let range = search("going", #{ from: enemy, limit: min(enemy.movement + 1, LOOK_AHEAD), args: [enemy.kind] });
        for place in reached(range) { danger[place[1] * width + place[0]] += attacks; }
    }
    danger
}

// The best square that the unit can get to now, which may be its own. `guide` leads to its goal, if it has one.
fn best_square(unit, guide, danger) {
    let reach = movement::reach(unit);
    let chances = chances(unit, reach);
    let width = map_width();
    let pace = A_TURN_OF_PROGRESS / max(unit.movement, 1);
    let best = ();
    let best_score = 0.0;
    // The unit's own square comes first, so it moves only for a reason.
    for place in reached(reach) {
        let square = at(place[0], place[1]);
        let score = chances[`${place[0]},${place[1]}`] ?? 0.0;
        if guide != () { score -= pace * (cost_at(guide, place[0], place[1]) ?? 1000); }
        // Risk only lowers a score, so a square that is behind already needs no more thought.
        if best != () && score <= best_score { continue; }

        let threats = min(danger[place[1] * width + place[0]], MOST_THREATS);
        if threats > 0 { score -= threats * risk(unit, square); }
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
        let factor = unit.attacks_left * (1.0 + GANGING_UP * min(friends.len(), 3));
        for square in open {
            let key = `${square.column},${square.row}`;
            chances[key] = max(chances[key] ?? 0.0, factor * gain(unit, square, enemy));
        }
    }
    for prize in goals::prizes() {
        let key = `${prize.column},${prize.row}`;
        chances[key] = (chances[key] ?? 0.0) + TAKING_A_SQUARE + A_POINT * prize.value;
    }
    chances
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
