// What is drawn over the board: the current unit, where it can go, its route, its odds, and whose turn it is.

const UNDER_UNITS = 3;
const ROUTE = "#fffdf5";
const LATER = "#8f96a8";
const INK = "#14121e";
const HALT = "#ff9a4d";
const DANGER = "#ff8a80";

fn draw_all() {
    if editing() { return; }
    camera::follow_the_others();
    let pointed = pointed_square();
    if pointed != () { draw_rect(pointed.column, pointed.row, 1, 1, #{ colour: "#ffffffa0", line: 0.04 }); }

    if selection::is_persons_turn() && people() > 1 { draw_turn(pointed); }

    let unit = selection::current();
    if unit == () { return; }
    draw_sprite("cursor", unit.x, unit.y);
    if vars.phase == "move" {
        draw_reach(unit);
        if pointed != () { draw_trip(unit, pointed.column, pointed.row); }
    } else {
        draw_targets(unit, pointed);
    }
}

fn people() { teams::numbers().filter(|team| !teams::is_computer(team)).len() }

// For people who share a screen: a frame in the team's colour, and its name until it has moved.
fn draw_turn(pointed) {
    let view = view();
    let colour = teams::colour_of(vars.team);
    let middle = view.width / 2.0;
    draw_rect(middle, view.height / 2.0, view.width, view.height, #{ colour: colour, line: 0.14, screen: true });

    let has_begun = vars.phase != "move" || teams::units_of(vars.team).some(|unit| unit.moves_left < unit.movement);
    let in_the_way = pointed != () && pointed.row < view.y - view.height / 2.0 + 1.5;
    if has_begun || in_the_way { return; }
    let text = `Your turn, ${teams::name_of(vars.team)}`;
    let width = text_size(text, #{ size: 0.8 })[0] + 1.2;
    draw_rect(middle, 0.6, width, 1.2, #{ colour: colour, screen: true, depth: 110 });
    draw_text(text, middle, 0.6, #{ size: 0.8, colour: INK, outline: false, screen: true, depth: 111 });
}

fn pointed_square() {
    let point = pointer();
    if point != () && board::contains_square(point[0], point[1]) { at(point[0], point[1]) }
}

// Squares on which a rule would halt the unit are tinted differently.
fn draw_reach(unit) {
    for place in reached(movement::reach(unit)).extract(1) {
        let halts = send(at(place[0], place[1]), "stops", unit.team) == true;
        draw_sprite("reach", place[0], place[1], #{ colour: if halts { HALT } else { "#ffffff" }, depth: UNDER_UNITS });
    }
}

fn draw_trip(unit, x, y) {
    if movement::objection_to(unit, x, y) != () { return; }
    let trip = movement::plan(unit, x, y);
    if trip.steps.is_empty() { return draw_tag("No route", x, y, DANGER); }

    for index in 1..trip.steps.len() {
        let from = trip.steps[index - 1];
        let to = trip.steps[index];
        let colour = if index > trip.taken { LATER } else if index == trip.taken && trip.halted { HALT } else { ROUTE };
        draw_line(from[0], from[1], to[0], to[1], #{ colour: INK, line: 0.18, depth: UNDER_UNITS + 3 });
        draw_line(from[0], from[1], to[0], to[1], #{ colour: colour, line: 0.09, depth: UNDER_UNITS + 4 });
        draw_cost(to, colour, if index == trip.taken { 0.38 } else { 0.29 });
    }
    let arrives = trip.taken == trip.steps.len() - 1;
    let cost = trip.steps[-1][2];
    let text = if arrives {
        `Costs ${cost} of ${unit.moves_left}`
    } else if trip.halted {
        "Stopped on the way"
    } else {
        `Needs ${cost}, has ${unit.moves_left}`
    };
    // The tag keeps to the side that the route does not come from.
    let side = if trip.steps[-2][1] < y && y < map_height() - 1 || y == 0 { 1 } else { -1 };
    draw_label(text, x, y + 0.75 * side, if arrives { ROUTE } else { DANGER });

    // What the unit could do from there is worth knowing before it goes.
    if arrives && unit.attacks_left > 0 {
        for square in board::squares_around(at(x, y)) {
            let enemy = actor_at(square, "unit");
            if enemy != () && enemy.team != unit.team { draw_odds(unit, at(x, y), enemy, ROUTE); }
        }
    }
}

// A step of a route, with the movement that it takes to get that far.
fn draw_cost(step, colour, radius) {
    draw_circle(step[0], step[1], radius + 0.05, #{ colour: INK, depth: 20 });
    draw_circle(step[0], step[1], radius, #{ colour: colour, depth: 21 });
    draw_text(step[2], step[0], step[1], #{ size: 1.6 * radius, colour: INK, outline: false, depth: 22 });
}

fn draw_targets(unit, pointed) {
    for enemy in combat::targets(unit) {
        let aimed = pointed != () && board::distance(pointed, enemy) == 0;
        draw_sprite("target", enemy.x, enemy.y, #{ opacity: if aimed { 1.0 } else { 0.7 } });
        draw_odds(unit, board::square_of(unit), enemy, if aimed { "#ffe27a" } else { ROUTE });
    }
}

fn draw_odds(unit, square, enemy, colour) {
    draw_label(panels::percent(combat::odds(unit, square, enemy)), enemy.x, enemy.y + 0.44, colour);
}

// A label above a square, clear of the pointer, or below it in the top row.
fn draw_tag(text, x, y, colour) {
    draw_label(text, x, if y == 0 { 0.75 } else { y - 0.75 }, colour);
}

fn draw_label(text, x, y, colour) {
    let width = text_size(text, #{ size: 0.42 })[0] + 0.14;
    let middle = max(min(x, map_width() - 0.5 - width / 2.0), width / 2.0 - 0.5);
    draw_rect(middle, y, width, 0.44, #{ colour: INK, opacity: 0.9, depth: 101 });
    draw_text(text, middle, y, #{ size: 0.42, colour: colour, outline: false, depth: 102 });
}
