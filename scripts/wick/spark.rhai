// A spark is a point.

fn touched(hero) {
    vars.sparks += 1;
    sound("spark");
    flash("sparkle");
    despawn(me);
}
