// Unseen and empty until no gold is left; then it turns into its twin.

fn tick() {
    if !vars.exit_open { return; }
    if this.waits && touching("mover", 1.0) != () { return; }
    flash("sparkle");
    become(this.twin);
}
