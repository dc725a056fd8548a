fn tick() {
    if !growth::happens(settings.acid_chance) { return; }
    let kind = me.kind;
    element::write(me, settings.acid_leaves);
    for side in fly::SIDES {
        if element::matches(side, settings.acid_food) {
            put(side, kind);
            sound("acid");
        }
    }
}
