// Advice for the search: diamonds count until the houses open, and so does each lock that is out of the way.

fn progress() {
    min(vars.diamonds, settings.diamonds_needed) - count("key") - count("door") - 3 * count("player")
}
