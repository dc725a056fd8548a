// Combat points: destroying a unit scores at once.

fn offer_switch() { toggle("combat_points"); }

fn bounty(unit) {
    if settings.combat_points { settings.combat_victory_value }
}
