// Where the computer sends a unit: to a victory square, or else at the enemy.

// How many of the nearest victory squares a unit considers.
const CHOICES = 4;
// A goal's pull, which is divided by the turns needed to get there and by the units sent already.
const PULL_OF_FREE_SQUARE = 8.0;
const PULL_OF_HELD_SQUARE = 4.0;
const PULL_OF_ENEMY = 1.5;
const PULL_OF_WEAK_HOLDER = 10.0;
// A skill that `counts` is drawn alike by any enemy, holder or not, and sends more units to a free square.
const PULL_OF_ANY_FIGHT = 2.5;
const CROWDING_IN_FORCE = 0.3;
// What a guide charges for ground that the unit cannot enter, so that it leads to the shore nearest the goal.
const BARRIER = 1000;

// For `search`: distances as the crow flies.
fn open_ground() { board::steps() }

// For `search`: the terrain as a kind of unit finds it. Other units are left out, as they will have moved.
fn going(kind) {
    if this.domain in tuning(kind, "domains") && this.move_cost <= tuning(kind, "movement") {
        #{ moves: board::steps(), cost: this.move_cost }
    }
}

// For `search`: the same, but ground that the unit cannot enter is a costly barrier.
fn approach(domains, movement) {
    let cost = this.move_cost;
    #{ moves: board::steps(), cost: if cost <= movement && this.domain in domains { cost } else { BARRIER } }
}

// The victory squares that the team to move does not hold.
fn prizes() {
    let team = vars.team;
    find("victory_square").filter(|prize| !occupied(prize, "unit", "team", team))
}

// A guide is the cost from every square to a goal. They are slow to make, so units of one kind share them.
// Gives the goal's `name` and `guide`, and `guides` with any new ones added.
fn choose(unit, guides, claims) {
    let best = #{ name: "nothing", guide: (), pull: 0.0 };
    let turns_left = computer_race::turns_left();
    for goal in candidates(unit) {
        let key = `${unit.kind} ${goal.name}`;
        if key !in guides { guides[key] = guide_to(goal, unit); }
        let cost = cost_at(guides[key], unit.x, unit.y);
        if cost == () || goal.single && cost >= BARRIER { continue; }

        let turns = cost.to_float() / max(unit.movement, 1);
        if goal.single && turns > turns_left { continue; }
        let rivals = if goal.single { claims[goal.name] ?? 0 } else { 0 };
        let pull = goal.pull / (1.0 + turns) / (1.0 + goal.crowding * rivals);
        if pull > best.pull { best = #{ name: goal.name, guide: guides[key], pull: pull }; }
    }
    best.guides = guides;
    best
}

// The guide to an enemy ends on the squares from which the unit could attack it, which may be across a shore.
fn guide_to(goal, unit) {
    let ends = [];
    for place in goal.places {
        let other = actor_at(board::square_of(place), "unit");
        let hostile = other != () && other.team != unit.team;
        if hostile && combat::odds(unit, board::square_of(unit), other) == 0.0 { continue; }
        ends.push(place);
        if hostile && !board::suits(board::square_of(other), unit) {
            ends += board::squares_around(other).filter(|square| board::suits(square, unit));
        }
    }
    if ends.is_empty() && !goal.single { ends = goal.places; }
    search("approach", #{ to: ends, args: [unit.domains, unit.movement] })
}

fn candidates(unit) {
    let near = [];
    for prize in prizes() {
        if can_contest(prize, unit) { near.push([board::distance(prize, unit), prize]); }
    }
    near.sort(|a, b| a[0] - b[0]);

    let chosen = near.extract(0, CHOICES).map(|entry| entry[1]);
    let richest = near.reduce(|best, entry| if best == () || entry[1].value > best.value { entry[1] } else { best });
    if richest != () && richest !in chosen { chosen.push(richest); }

    let goals = chosen.map(|prize| square_goal(prize)) + computer_posts::wanting(unit).map(|post| relief_goal(post));
    let pull = if computer_skill::current().counts { PULL_OF_ANY_FIGHT } else { PULL_OF_ENEMY };
    goals + [#{ name: "enemy", places: teams::enemies_of(unit.team), single: false, pull: pull, crowding: 0.0 }]
}

// Whether the unit could stand on the square, or attack its holder.
fn can_contest(prize, unit) {
    if board::suits(board::square_of(prize), unit) { return true; }
    occupied(prize, "unit") && board::squares_around(prize).some(|square| board::suits(square, unit))
}

fn relief_goal(post) {
    #{ name: `${post.column},${post.row}`, places: [post], single: true, pull: PULL_OF_WEAK_HOLDER, crowding: 5.0 }
}

// One unit takes a free square, but it needs several to storm a held one.
fn square_goal(prize) {
    let held = occupied(prize, "unit");
    let counts = computer_skill::current().counts;
    let pull = if !held { PULL_OF_FREE_SQUARE } else if counts { PULL_OF_ANY_FIGHT } else { PULL_OF_HELD_SQUARE };
    #{
        name: `${prize.column},${prize.row}`,
        places: [prize],
        single: true,
        pull: pull * (1.0 + min(prize.value, 30) / 30.0),
        crowding: if held { 0.25 } else if counts { CROWDING_IN_FORCE } else { 1.0 },
    }
}
