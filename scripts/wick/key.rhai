// The key goes with Wick from room to room, until a gate takes it.

fn touched(hero) {
    vars.has_key = true;
    sound("key");
    flash("sparkle");
    milestone("Found the key");
    ask("A brass key! Now, back to the gate in the Hollow Hall.");
    despawn(me);
}
