// Where the computer sends a unit: to a victory square, or else at the enemy.

// How many of the nearest victory squares a unit considers.
const CHOICES = 4;
// A goal's pull, which is divided by the turns needed to get there and by the units sent already.
const PULL_OF_FREE_SQUARE = 8.0;
const PULL_OF_HELD_SQUARE = 4.0;
const PULL_OF_ENEMY = 1.5;

// For `search`: distances as the crow flies.
fn open_ground() { board::steps() }

// For `search`: the terrain as a kind of unit finds it. Other units are left out, as they will have moved.
fn going(kind) {
    if this.domain in tuning(kind, "domains") && this.move_cost <= tuning(kind, "movement") {
        #{ moves: board::steps(), cost: this.move_cost }
    }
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
    let turns_left = settings.rounds - vars.round + 1;
    for goal in candidates(unit) {
        let key = `${unit.kind} ${goal.name}`;
        if key !in guides { guides[key] = search("going", #{ to: goal.places, args: [unit.kind] }); }
        let cost = cost_at(guides[key], unit.x, unit.y);
        if cost == () { continue; }

        let turns = cost.to_float() / max(unit.movement, 1);
        if goal.single && turns > turns_left { continue; }
        let rivals = if goal.single { claims[goal.name] ?? 0 } else { 0 };
        let pull = goal.pull / (1.0 + turns) / (1.0 + goal.crowding * rivals);
        if pull > best.pull { best = #{ name: goal.name, guide: guides[key], pull: pull }; }
    }
    best.guides = guides;
    best
}

fn candidates(unit) {
    let near = [];
    for prize in prizes() {
        if board::suits(board::square_of(prize), unit) { near.push([board::distance(prize, unit), prize]); }
    }
    near.sort(|a, b| a[0] - b[0]);
    near.truncate(CHOICES);

    let goals = near.map(|entry| square_goal(entry[1]));
    goals + [#{ name: "enemy", places: teams::enemies_of(unit.team), single: false, pull: PULL_OF_ENEMY, crowding: 0.0 }]
}

// One unit takes a free square, but it needs several to storm a held one.
fn square_goal(prize) {
    let held = occupied(prize, "unit");
    let pull = if held { PULL_OF_HELD_SQUARE } else { PULL_OF_FREE_SQUARE };
    #{
        name: `${prize.column},${prize.row}`,
        places: [prize],
        single: true,
        pull: pull * (1.0 + min(prize.value, 30) / 30.0),
        crowding: if held { 0.25 } else { 1.0 },
    }
}
