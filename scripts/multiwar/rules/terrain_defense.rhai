// Terrain defense: a defender adds the defense of its square, which may be negative.

fn offer_switch() { toggle("terrain_defense"); }

fn defense_bonus(defender, square) {
    if settings.terrain_defense { square.defense }
}
