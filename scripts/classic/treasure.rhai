// Diamonds and their worth.

fn worth() { if vars.gate_open { settings.extra_diamond_value } else { settings.diamond_value } }

// Only the pickup that meets the need exactly opens the exits, so a need of 0 never does.
fn collect(place) {
    vars.score += worth();
    vars.diamonds += 1;
    sound("collect");
    flash("sparkle", place);
    if vars.diamonds == vars.diamonds_needed {
        vars.gate_open = true;
        sound("open");
        milestone("The exits opened");
    }
}
