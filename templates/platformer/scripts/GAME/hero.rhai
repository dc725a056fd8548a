// The hero runs and jumps. The numbers are in the theme, under [kinds.hero.tuning]. Down is positive.

fn tick() {
    let on_ground = this.speed_y >= 0.0 && !against("down", "footing").is_empty();
    this.run();
    this.jump(on_ground);
    this.travel();
    this.pose = if !on_ground { "jump" } else if this.speed_x == 0.0 { "idle" } else { "run" };

    for thing in overlapping("touchable") { send(thing, "touched", this); }
    if this.y > map_height() { this.hurt("You fell."); }
}

fn run() {
    let wanted = 0.0;
    for way in ["left", "right"] {
        if held(way) {
            this.facing = way;
            wanted = dx(way) * this.run_speed;
        }
    }
    this.speed_x = wanted.max(this.speed_x - this.grip).min(this.speed_x + this.grip);
}

fn jump(on_ground) {
    // Two timers forgive the player: coyote time a press that is a little late, the buffer one a little early.
    count_down("coyote");
    count_down("buffer");
    if on_ground { this.coyote = this.coyote_ticks; }
    if pressed("jump") { this.buffer = this.buffer_ticks; }

    if running("coyote") && running("buffer") {
        this.coyote = 0;
        this.buffer = 0;
        this.speed_y = -this.jump_speed;
        this.jumping = true;
        sound("jump");
    }

    // Letting go cuts the jump short.
    if this.jumping && !held("jump") {
        this.speed_y = max(this.speed_y, -this.hop_speed);
        this.jumping = false;
    }
}

fn travel() {
    if !slide(this.speed_x, 0, "solid").is_empty() { this.speed_x = 0.0; }
    this.x = this.x.max(0.0).min(map_width() - 1.0);

    // Ledges and platforms are `footing` but not `solid`, so they stop only a fall.
    this.speed_y = min(this.speed_y + this.gravity, this.fall_speed);
    let stopped_by = if this.speed_y > 0.0 { "footing" } else { "solid" };
    if !slide(0, this.speed_y, stopped_by).is_empty() { this.speed_y = 0.0; }
}

// Other scripts `send` these.

fn carry(distance) {
    slide(distance, 0, "solid");
}

fn bounce() {
    this.speed_y = -0.8 * this.jump_speed;
    this.jumping = false;
}

fn hurt(reason) {
    sound("hurt");
    shake();
    lose(reason);
}
