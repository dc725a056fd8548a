// The wings are Wick's for good.

fn touched(hero) {
    vars.has_wings = true;
    sound("gift");
    flash("sparkle");
    milestone("Found the wings");
    ask("Moth wings! Press jump again in the air to flutter higher.");
    despawn(me);
}
