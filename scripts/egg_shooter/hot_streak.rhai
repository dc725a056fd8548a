// Scoring shots in a row multiply their points.

const HOT = "#ff9a3c";

fn multiplier() {
    min(settings.streak_limit, 1 + vars.streak_shots / settings.streak_step)
}

fn after_gallery_shot(models, points) {
    if points > 0 {
        heat_up(points);
    } else if points < 0 || !models.some(|model| is_target(model)) {
        cool_down();
    }
}

// A clock or a toaster pays no points, but hitting one is no miss.
fn is_target(model) {
    !model.benefits.is_empty() || (model.activates + model.deactivates).some(|link| "H" in link.on)
}

fn heat_up(points) {
    let before = multiplier();
    vars.points += points * (before - 1);
    vars.streak_shots += 1;
    if multiplier() > before { sound("streak_up"); }
}

fn cool_down() {
    if multiplier() > 1 { sound("streak_over"); }
    vars.streak_shots = 0;
}

fn gallery_hud() {
    let steps = settings.streak_step;
    let share = if multiplier() == settings.streak_limit { 1.0 } else { (vars.streak_shots % steps).to_float() / steps };
    show("Streak", `×${multiplier()}`, #{ icon: "spark", colour: HOT, bar: share });
}

fn gallery_overlay() {
    if editing() || multiplier() == 1 { return; }
    let aim = pointer() ?? [vars.aim_x, vars.aim_y];
    draw_text(`×${multiplier()}`, aim[0] + 36, aim[1] + 22, #{ colour: HOT, size: 20 });
}
