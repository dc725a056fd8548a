// Once the houses are open, an arrow at the edge of the view shows each player the nearest free one that is out of sight.
const COLOURS = ["#ffd447", "#e88cf0"];
const MARGIN = 1.75;

fn over_cave() {
    if !vars.open || editing() || outcome() != "playing" { return; }
    let players = find("player");
    let houses = find("house").filter(|house| !has(house, "taken") || !house.taken);
    if houses.is_empty() { return; }

    for player in players {
        let house = closest_to(player, houses);
        if in_sight(house) { continue; }
        // Two arrows to one house lie side by side.
        let aside = if players.len() > 1 { (player.number - 1.5) * 1.3 } else { 0.0 };
        point_at(house, aside, COLOURS[player.number - 1]);
    }
}

fn closest_to(player, houses) {
    let best = houses[0];
    for house in houses {
        if steps_between(player, house) < steps_between(player, best) { best = house; }
    }
    best
}

fn steps_between(a, b) { abs(a.x - b.x) + abs(a.y - b.y) }

fn in_sight(house) {
    let shown = view();
    abs(house.x - shown.x) < shown.width / 2.0 && abs(house.y - shown.y) < shown.height / 2.0
}

// The line starts from the middle of the view, which glides, so the arrow does not jump with each step.
fn point_at(house, aside, colour) {
    let shown = view();
    let across = house.x - shown.x;
    let down = house.y - shown.y;
    let share = 1.0 / max(abs(across) / (shown.width / 2.0 - MARGIN), abs(down) / (shown.height / 2.0 - MARGIN));
    let angle = atan2(down, across);
    let x = shown.width / 2.0 + across * share - sin(angle) * aside;
    let y = shown.height / 2.0 + down * share + cos(angle) * aside;

    let tip = #{ screen: true, colour: colour, angle: angle * 180.0 / PI() };
    draw_sprite("way_home_arrow", x + cos(angle), y + sin(angle), tip);
    draw_sprite("way_home_badge", x, y, #{ screen: true, colour: colour, width: 1.25 });
    draw_sprite(house.kind, x, y, #{ screen: true, width: 0.75 });
}
