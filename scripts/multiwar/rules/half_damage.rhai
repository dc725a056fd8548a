// Half damage: the first hit damages a unit, and the second destroys it.

fn offer_switch() { toggle("half_damage"); }

fn spare_lives(unit) {
    if settings.half_damage && !unit.damaged { 1 }
}

fn wounded(unit) {
    if settings.half_damage { unit.damaged = true; }
}
