// Advice for the search: diamonds count until the exits open. It is good to be near the next diamond, or an exit.

fn progress() {
    let goal = if vars.diamonds < settings.diamonds_needed { "diamond" } else { "exit" };
    100 * min(vars.diamonds, settings.diamonds_needed) - solver_help::steps("player", goal)
}
