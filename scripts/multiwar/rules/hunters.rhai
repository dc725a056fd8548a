// Hunters: every kind of unit has a prey, which it attacks with a bonus.

fn attack_bonus(attacker, square, defender) {
    if has(attacker, "prey") && attacker.prey == defender.kind { settings.hunters_bonus }
}

fn unit_facts(unit) {
    if has(unit, "prey") { show(`Hunts ${label(unit.prey).to_lower()}`, panels::signed(settings.hunters_bonus)); }
}
