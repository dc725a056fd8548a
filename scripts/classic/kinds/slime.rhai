fn tick() {
    let is_open = if settings.slime_predictable { (draw_number() & settings.slime_mask) == 0 } else { growth::happens(settings.slime_chance) };
    if !is_open { return; }
    if is("down", "empty") {
        if !is("up", "empty") { let_through(); }
    } else if is("down", "bladder") && cell("down").stage == 0 && is("up", "empty") {
        element::make("down", "empty");
        element::write("up", #{ kind: "bladder", state: 1 });
    }
}

fn let_through() {
    for pair in settings.slime_passes {
        if element::equals("up", pair.above) {
            element::write("down", pair.below);
            element::make("up", "empty");
            return sound("bubble");
        }
    }
}

// The old machines' generator, from 0 to 255. Caves are timed to its numbers.
fn draw_number() {
    let high = vars.generator / 256;
    let low = vars.generator % 256;
    let turned = low + 128 * (low % 2);
    let new_low = turned % 256 + turned / 256 + 19;
    let carried = high + new_low / 256 + 128 * (high % 2);
    let new_high = (carried % 256 + carried / 256 + low / 2) % 256;
    vars.generator = new_high * 256 + new_low % 256;
    new_high
}
