// Advice for the search: diamonds count until the houses open, and so does each lock that is out of the way.
// Between those, it is good to be near the next diamond, or a house.

fn progress() {
    let done = min(vars.diamonds, settings.diamonds_needed) - count("key") - count("door") - 3 * count("player");
    100 * done - solver_help::steps("player", if vars.diamonds < settings.diamonds_needed { "diamond" } else { "house" })
}
