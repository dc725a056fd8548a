// What pirates do with the gold and the explosives that they come across.

fn maybe_pick_up() {
    if !is("here", "loot") || !chance(this.pick_up_odds) { return; }
    this.carrying = if is("here", "treasure") { "gold" } else { "explosive" };
    put("here", "empty");
    sound("snatch");
}

// Only on firm ground, and never in the seeker's face.
fn maybe_put_down() {
    if this.carrying == "nothing" || !is("here", "empty") || !is("down", "blocks") || occupied("here", "lift") { return; }
    if touching("hero", 2.0) != () || !chance(this.put_down_odds) { return; }
    put("here", this.carrying);
    this.carrying = "nothing";
}

// Where something else is in the way, the pirate keeps its gold.
fn drop_gold(place) {
    if this.carrying != "gold" || !is(place, "empty") { return; }
    put(place, "gold");
    this.carrying = "nothing";
}
