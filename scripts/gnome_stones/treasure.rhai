// What diamonds pay, and when they open the exits.

fn next_worth() {
    if vars.diamonds < settings.diamonds_needed { return settings.diamond_score; }
    settings.extra_diamond_score ?? settings.diamond_score
}

fn collect() {
    vars.score += next_worth();
    vars.diamonds += 1;
    sound("collect");
    flash("sparkle");
    if vars.diamonds == settings.diamonds_needed { open_exits(); }
}

fn open_exits() {
    if count("closed_exit") > 0 { sound("open"); }
    for door in find("closed_exit") {
        put(door, "opened_exit");
        flash("sparkle", door);
    }
}
