// Which of the computer's units stands on which victory square.

// Only this many of the nearest units are considered for a square.
const CANDIDATES = 6;
// In this many last turns it looks for squares that can only be reached by setting out at once.
const CLOSING_TURNS = 6;
// For ending a move beside a holder that is in danger, and on the only square where its recruit could appear.
const GUARDING = 0.2;
const CROWDING_OUT = -1.0;
// A relief has to be this much fitter than the holder; one from afar more so, and with this many turns left.
const WORTH_A_CHANGE = 0.9;
const WORTH_A_JOURNEY = 2.0;
const TURNS_TO_REPAY = 4;

// The order in which to see to the squares: free ones first, and the richest first.
fn agenda() {
    let free = find("victory_square").filter(|post| !occupied(post, "unit"));
    free.sort(|a, b| b.value - a.value);
    free + teams::squares_held(vars.team)
}

// The next move that this square calls for, as `#{ unit, to }`, or `()`. The units in `sent` have their errands.
// Without `to`, the unit is only to make way.
fn move_for(post, sent) {
    let holder = actor_at(post, "unit");
    if holder == () { return take(post, sent) ?? dash(post, sent); }
    if holder.team == vars.team { relieve(holder, post, sent) ?? sally(holder, post) }
}

// The units that might get there in that many turns, nearest first.
fn units_near(post, turns, sent) {
    let near = [];
    let square = board::square_of(post);
    for unit in teams::units_of(vars.team) {
        let steps = board::distance(unit, post);
        let range = unit.moves_left + unit.movement * (turns - 1);
        if steps > 0 && steps <= range && board::suits(square, unit) && unit !in sent { near.push([steps, unit]); }
    }
    near.sort(|a, b| a[0] - b[0]);
    near.truncate(CANDIDATES);
    near.map(|entry| entry[1])
}

// How good a holder the unit makes: it has to last, and the square raises more of its kind.
fn fitness(unit) {
    unit.attack + unit.attacks + 1.5 * unit.defense + 0.25 * unit.movement + 1.5 * combat::lives_of(unit)
}

// Of the units in reach, a spare one goes before a holder, and one with no other square to take before one with a choice.
fn take(post, sent) {
    let best = ();
    let by_fitness = computer_skill::current().garrisons;
    for unit in units_near(post, 1, sent) {
        let reach = movement::reach(unit);
        if cost_at(reach, post.x, post.y) == () { continue; }

        let score = if by_fitness { fitness(unit) } else { 0.0 };
        score -= 100.0 * free_squares_in(reach);
        let own = actor_at(unit, "victory_square");
        if own != () {
            let covered = !reliefs(own, sent).is_empty();
            if !covered && own.value >= post.value { continue; }
            score -= if covered { 1000 } else { 2000 + 1000 * own.value };
        }
        if best == () || score > best.score { best = #{ unit: unit, to: post, score: score }; }
    }
    best
}

fn free_squares_in(reach) {
    find("victory_square").filter(|post| !occupied(post, "unit") && cost_at(reach, post.x, post.y) != ()).len()
}

// Sends a unit that can just arrive by the last round, even from a poorer square, unless another has time to spare.
fn dash(post, sent) {
    let turns_left = computer_race::turns_left();
    if turns_left == 1 || turns_left > CLOSING_TURNS { return; }

    let best = ();
    for unit in units_near(post, turns_left, sent) {
        let given_up = computer_race::value_under(unit);
        let holds = occupied(unit, "victory_square");
        if given_up >= post.value || holds && computer_race::lead() > 0 && is_contested(post, unit) { continue; }

        let trip = movement::plan(unit, post.column, post.row);
        if trip.taken == 0 { continue; }
        let turns = turns_for(trip, unit.movement);
        if turns < turns_left { return; }
        if turns == turns_left && (best == () || given_up < best.given_up) {
            best = #{ unit: unit, to: post, given_up: given_up, errand: true };
        }
    }
    best
}

fn is_contested(post, unit) {
    teams::enemies_of(unit.team).some(|enemy| board::distance(enemy, post) <= board::distance(unit, post))
}

// Points that a turn leaves over are lost, so a route can take longer than its cost suggests.
fn turns_for(trip, movement) {
    let turns = 1;
    let paid = trip.steps[trip.taken][2];
    let points = 0;
    for next in trip.steps.extract(trip.taken + 1) {
        let cost = next[2] - paid;
        if cost > points {
            turns += 1;
            points = movement;
        }
        points -= cost;
        paid = next[2];
    }
    turns
}

// The spare units that could step onto a held square once it is left, each with the `door` beside it to go by.
fn reliefs(post, sent) {
    let found = [];
    let square = board::square_of(post);
    for unit in units_near(post, 1, sent) {
        if occupied(unit, "victory_square") { continue; }
        let door = door_to(square, unit);
        if door != () { found.push(#{ unit: unit, door: door }); }
    }
    found
}

fn door_to(square, unit) {
    let spare = unit.moves_left - square.move_cost;
    if spare < 0 { return; }
    if board::distance(unit, square) == 1 { return board::square_of(unit); }
    let reach = movement::reach(unit);
    board::squares_around(square).find(|door| {
        (cost_at(reach, door.column, door.row) ?? spare + 1) <= spare && send(door, "stops", unit.team) != true
    })
}

// A fitter unit comes alongside, and then the holder makes way. That leaves a free square for `take`.
fn relieve(holder, post, sent) {
    if !computer_skill::current().garrisons || !movement::can_move(holder) { return; }
    let least = fitness(holder) + WORTH_A_CHANGE;
    if !units_near(post, 1, sent).some(|unit| fitness(unit) > least) { return; }

    let best = ();
    for relief in reliefs(post, sent) {
        if fitness(relief.unit) > least {
            least = fitness(relief.unit);
            best = relief;
        }
    }
    if best == () { return; }
    if board::distance(best.unit, post) > 1 { #{ unit: best.unit, to: best.door } } else { #{ unit: holder } }
}

// The team's squares that would raise far better units if this one went to relieve their holder.
fn wanting(unit) {
    if !computer_skill::current().garrisons || computer_race::turns_left() < TURNS_TO_REPAY { return []; }
    let most = fitness(unit) - WORTH_A_JOURNEY;
    teams::squares_held(unit.team).filter(|post| {
        let holder = actor_at(post, "unit");
        board::suits(board::square_of(post), unit) && fitness(holder) < most && holder.movement > 0
    })
}

// What it is worth to the team's holders that the unit stands on the squares beside them, by "x,y".
fn duties(unit, danger) {
    let duties = #{};
    if !computer_skill::current().garrisons { return duties; }
    for post in teams::squares_held(unit.team) {
        if board::distance(post, unit) > unit.moves_left + 1 { continue; }
        let holder = actor_at(post, "unit");
        let room = board::squares_around(post).filter(|square| {
            board::suits(square, holder) && (!occupied(square, "unit") || board::distance(square, unit) == 0)
        });
        let worth = if danger[post.row * map_width() + post.column] > 0 { GUARDING } else { 0.0 };
        if room.len() == 1 && computer_race::turns_left() > 1 { worth += CROWDING_OUT; }
        for square in room { duties[`${square.column},${square.row}`] = worth; }
    }
    duties
}

// In the last round of a game that it is not winning, a holder leaves for a blow that would turn it.
fn sally(holder, post) {
    if computer_race::turns_left() > 1 { return; }
    let lead = computer_race::lead();
    if lead > 0 || lead == 0 && post.value > 0 { return; }

    let enemies = teams::enemies_of(holder.team);
    let reach = movement::reach(holder);
    for enemy in enemies {
        let steps = board::distance(enemy, holder);
        let decisive = enemies.len() == 1 || lead + computer_race::stake_in(enemy) > post.value;
        if steps == 1 || steps > holder.moves_left + 1 || !decisive { continue; }

        let lacking = combat::lives_of(enemy) - spare_attacks_on(enemy);
        if lacking <= 0 || lacking > holder.attacks_left { continue; }
        for square in board::squares_around(enemy) {
            if cost_at(reach, square.column, square.row) != () && combat::odds(holder, square, enemy) > 0.0 {
                return #{ unit: holder, to: square, errand: true };
            }
        }
    }
}

// Roughly how many attacks could be made on it with no holder leaving its square.
fn spare_attacks_on(enemy) {
    let attacks = 0;
    for unit in teams::units_of(vars.team) {
        let range = if occupied(unit, "victory_square") { 1 } else { unit.moves_left + 1 };
        if board::distance(unit, enemy) <= range { attacks += unit.attacks_left; }
    }
    attacks
}
