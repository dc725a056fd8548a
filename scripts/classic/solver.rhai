// Advice for the search: diamonds count until the exits open. It is good to be near the next diamond, or an exit.

fn progress() {
    let goal = if vars.gate_open { "exit" } else { "diamond" };
    100 * min(vars.diamonds, vars.diamonds_needed) - solver_help::steps("hero", goal)
}
