// Advice for the search: the less gold is left, the better. It is good to be near the next chest, or the exit.

fn progress() {
    -100 * vars.gold_left - solver_help::steps("hero", if vars.exit_open { "goal" } else { "treasure" })
}
