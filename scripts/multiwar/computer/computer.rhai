// The computer player. Like a person it only looks and gives orders, one for each call.
// It knows units and rules only through their statistics and hooks, so it copes with new ones.

// When this many units in a row stay put, the army is jammed and the computer ends the phase.
// That also keeps a huge army within the limit on one call's work.
const PATIENCE = 40;

fn give_order() {
    order((if vars.phase == "move" { next_move() } else { next_attack() }) ?? "end_phase");
}

// What it has worked out about this turn. Any of it can be worked out again if the memory is lost.
fn plan() {
    let turn = `${vars.round} ${vars.team}`;
    let plan = recall("plan");
    if plan?.turn == turn && plan.danger.len() == map_width() * map_height() { return plan; }

    let enemies = teams::enemies_of(vars.team);
    #{
        turn: turn,
        posts: if computer_skill::current().posts { computer_posts::agenda() } else { [] },
        sent: [],
        queue: marching_order(enemies),
        danger: judge::danger_map(enemies),
        guides: #{},
        claims: #{},
    }
}

// Units at the front go first, to clear the way for the rest. Holders of victory squares are left out.
fn marching_order(enemies) {
    let front = search("open_ground", #{ from: enemies + goals::prizes() });
    let ranked = [];
    for unit in teams::units_of(vars.team) {
        if !occupied(unit, "victory_square") {
            ranked.push([cost_at(front, unit.x, unit.y) ?? 0, unit]);
        }
    }
    ranked.sort(|a, b| a[0] - b[0]);
    ranked.map(|entry| entry[1])
}

fn next_move() { post_move() ?? field_move() }

// The next move to or from a victory square.
fn post_move() {
    let plan = plan();
    let word = ();
    while word == () && !plan.posts.is_empty() {
        let post = plan.posts[0];
        let move = if exists(post) { computer_posts::move_for(post, plan.sent) };
        if move == () || "errand" in move { plan.posts.shift(); }
        if move == () { continue; }

        if "errand" in move { plan.sent.push(move.unit); }
        let vacated = actor_at(move.unit, "victory_square");
        if vacated != () { plan.posts.insert(0, vacated); }
        word = order_for("move", move.unit, move.to ?? way_out(move.unit, plan));
    }
    remember("plan", plan);
    word
}

// Where a holder goes when it is relieved. It must leave, even if no square is better than its own.
fn way_out(unit, plan) {
    let square = judge::best_square(unit, goals::choose(unit, plan.guides, plan.claims).guide, plan.danger);
    if board::distance(square, unit) > 0 { return square; }
    let nearest = reached(movement::reach(unit))[1];
    at(nearest[0], nearest[1])
}

// The next move of the other units.
fn field_move() {
    let plan = plan();
    let word = ();
    let weighed = 0;
    while word == () && weighed < PATIENCE && !plan.queue.is_empty() {
        let unit = plan.queue.shift();
        if !exists(unit) || unit.team != vars.team || !movement::can_move(unit) { continue; }
        if occupied(unit, "victory_square") || unit in plan.sent { continue; }

        let goal = goals::choose(unit, plan.guides, plan.claims);
        plan.guides = goal.guides;
        plan.claims[goal.name] = (plan.claims[goal.name] ?? 0) + 1;
        let square = judge::best_square(unit, goal.guide, plan.danger);
        weighed += 1;
        if !occupied(square, "victory_square") && chance(computer_skill::current().dawdling) { continue; }
        if board::distance(square, unit) > 0 { word = order_for("move", unit, square); }
    }
    remember("plan", plan);
    word
}

// A failed attack costs nothing, so it makes every one that could succeed. Units with
// one target go first, so that those with a choice can see what is left to finish off.
fn next_attack() {
    let best = ();
    let aims = computer_skill::current().aims;
    for unit in teams::units_of(vars.team) {
        let targets = combat::targets(unit);
        for enemy in targets {
            let gain = judge::gain(unit, board::square_of(unit), enemy);
            if gain > 0.0 && targets.len() == 1 { return order_for("attack", unit, enemy); }
            if gain > 0.0 && !aims { gain = roll(0.1, 1.0); }
            if gain > (best?.gain ?? 0.0) { best = #{ gain: gain, unit: unit, enemy: enemy }; }
        }
    }
    if best != () { order_for("attack", best.unit, best.enemy) }
}

fn order_for(verb, unit, place) {
    camera::keep_in_view(place);
    `${verb}(${unit.column},${unit.row},${place.column},${place.row})`
}
