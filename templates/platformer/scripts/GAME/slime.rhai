// A slime paces between walls and edges. It is squashed from above, and deadly from any other side.

const FALL_SPEED = 0.2;

// How far above the slime's middle the hero's has to be.
const STOMP_HEIGHT = 0.3;

fn tick() {
    let ahead = dx(this.facing);
    let hit = slide(ahead * this.speed, 0, "solid");
    let landed = "down" in slide(0, FALL_SPEED, "footing");
    let at_edge = landed && !at(this.x + ahead * 0.4, this.y + 1).is("footing");
    if this.facing in hit || at_edge { this.facing = opposite(this.facing); }
}

fn touched(hero) {
    if hero.y < this.y - STOMP_HEIGHT {
        sound("stomp");
        popup("Splat!");
        send(hero, "bounce");
        despawn(this);
    } else {
        send(hero, "hurt", "A slime got you.");
    }
}
