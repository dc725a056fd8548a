fn tick() {
    if vars.scan_broken && !vars.amoeba_has_room { return element::write(me, settings.amoeba_enclosed); }
    vars.amoeba_cells += 1;
    if vars.amoeba == "too_big" { return element::write(me, settings.amoeba_too_big); }
    if vars.amoeba == "enclosed" { return element::write(me, settings.amoeba_enclosed); }
    if !next_to("soft") { return; }
    vars.amoeba_has_room = true;
    vars.amoeba = "awake";
    if growth::happens(if vars.amoeba_fast { settings.amoeba_fast_chance } else { settings.amoeba_slow_chance }) {
        let way = pick(fly::SIDES);
        if is(way, "soft") {
            put(way, me.kind);
            sound("ooze");
        }
    }
}
