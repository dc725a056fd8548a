// The pieces of a splitting object. Their paths follow from the age alone, so one actor draws them all.

const SCATTER_SPEED = 260.0;
const FALL = 500.0;

fn tick() {
    this.age += 1;
    if this.age >= this.life_ticks { despawn(this); }
}

fn draw() {
    let cuts = this.cuts;
    let part = 1.0 / cuts;
    let seconds = this.age / 60.0;
    let side = 2.0 * this.size;
    let x = this.x + this.vx * seconds;
    let y = this.y + (this.vy - FALL * seconds) * seconds;
    let flip = if this.mirror { -1.0 } else { 1.0 };
    let look = #{
        width: side * part, height: side * part, mirror: this.mirror, depth: looks::depth(this.front),
        opacity: min(1.0, 2.5 - 2.5 * this.age / this.life_ticks),
    };
    let sine = sin(this.angle.to_radians());
    let cosine = cos(this.angle.to_radians());

    for piece in 0..cuts * cuts {
        let left = piece % cuts * part;
        let top = piece / cuts * part;
        let across = (left + part / 2.0 - 0.5) * flip;
        let up = 0.5 - top - part / 2.0;
        // Uneven enough to look like chance, without touching the dice.
        let whim = (piece * 7 % 5 - 2) / 2.0;
        let reach = side + SCATTER_SPEED * seconds * (1.3 + 0.4 * whim);
        look.part = [left, top, part, part];
        look.angle = this.angle + 420.0 * whim * seconds;
        draw_sprite(this.sprite, x + (across * cosine + up * sine) * reach, y + (up * cosine - across * sine) * reach, look);
    }
}
