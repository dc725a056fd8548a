// What is drawn over the board: the current unit, where it can go, its route, and its odds.

const UNDER_UNITS = 3;
const ROUTE = "#fffdf5";
const LATER = "#1a1c2c90";
const DANGER = "#ff5d52";

fn draw_all() {
    if editing() { return; }
    let pointed = pointed_square();
    if pointed != () { draw_rect(pointed.column, pointed.row, 1, 1, #{ colour: "#ffffffa0", line: 0.04 }); }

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

fn pointed_square() {
    let point = pointer();
    if point != () && board::contains_square(point[0], point[1]) { at(point[0], point[1]) }
}

// Squares on which a rule would halt the unit are tinted differently.
fn draw_reach(unit) {
    for place in reached(movement::reach(unit)).extract(1) {
        let halts = send(at(place[0], place[1]), "stops", unit.team) == true;
        draw_sprite("reach", place[0], place[1], #{ colour: if halts { "#ff9a4d" } else { "#ffffff" }, depth: UNDER_UNITS });
    }
}

fn draw_trip(unit, x, y) {
    if movement::objection_to(unit, x, y) != () { return; }
    let trip = movement::plan(unit, x, y);
    if trip.steps.is_empty() { return draw_tag("No route", x, y, DANGER); }

    for index in 1..trip.steps.len() {
        let from = trip.steps[index - 1];
        let to = trip.steps[index];
        let colour = if index <= trip.taken { ROUTE } else { LATER };
        draw_line(from[0], from[1], to[0], to[1], #{ colour: colour, line: 0.09, depth: UNDER_UNITS + 1 });
        draw_circle(to[0], to[1], if index == trip.taken { 0.18 } else { 0.08 }, #{ colour: colour, depth: UNDER_UNITS + 1 });
    }
    let arrives = trip.taken == trip.steps.len() - 1;
    draw_tag(`${trip.steps[-1][2]} of ${unit.moves_left}`, x, y, if arrives { ROUTE } else { DANGER });

    // What the unit could do from there is worth knowing before it goes.
    if arrives && unit.attacks_left > 0 {
        for square in board::squares_around(at(x, y)) {
            let enemy = actor_at(square, "unit");
            if enemy != () && enemy.team != unit.team { draw_odds(unit, at(x, y), enemy, ROUTE); }
        }
    }
}

fn draw_targets(unit, pointed) {
    for enemy in combat::targets(unit) {
        let aimed = pointed != () && board::distance(pointed, enemy) == 0;
        draw_sprite("target", enemy.x, enemy.y, #{ opacity: if aimed { 1.0 } else { 0.7 } });
        draw_odds(unit, board::square_of(unit), enemy, if aimed { "#ffe27a" } else { ROUTE });
    }
}

fn draw_odds(unit, square, enemy, colour) {
    draw_label(panels::percent(combat::odds(unit, square, enemy)), enemy.x, enemy.y + 0.34, colour);
}

// A label above a square, clear of the pointer, or below it in the top row.
fn draw_tag(text, x, y, colour) {
    draw_label(text, x, if y == 0 { 0.62 } else { y - 0.62 }, colour);
}

fn draw_label(text, x, y, colour) {
    draw_rect(x, y, 0.2 * text.len() + 0.16, 0.38, #{ colour: "#14121ee0", depth: 101 });
    draw_text(text, x, y, #{ size: 0.32, colour: colour, depth: 102 });
}
