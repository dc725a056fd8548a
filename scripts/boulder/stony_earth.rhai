// Earth that lets a stone drop now and then, while there is room below.
fn tick() {
    if !is("down", "empty") || !chance(1.0 / max(1, ticks(this.drop_time))) { return; }
    put("down", "stone", #{ falling: true });
    flash("dust");
    if !this.endless { become("earth"); }
}
