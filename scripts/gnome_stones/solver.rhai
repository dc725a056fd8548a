// Advice for the search: diamonds count until the exits open.

fn progress() {
    min(vars.diamonds, settings.diamonds_needed)
}
