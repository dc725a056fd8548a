// Wick: running, jumping, and what happens on touching things. Speeds are in cells a tick, and down is positive.

fn tick() {
    if running("out_ticks") {
        if count_down("out_ticks") { relight(); }
        return;
    }
    run();
    jump();
    fall();
    choose_pose();
    touch();
}

fn run() {
    let goal = 0.0;
    for way in ["left", "right"] {
        if held(way) {
            me.facing = way;
            goal = dx(way) * me.run_speed;
        }
    }
    me.vx += max(-me.grip, min(me.grip, goal - me.vx));
    for side in slide(me.vx, 0, "solid") {
        for gate in against(side, "gate") { send(gate, "pushed", abs(me.vx) > me.grip); }
        me.vx = 0.0;
    }
}

// A press is kept for a moment, so an early one counts. So does a late one, just after the ground has gone.
fn jump() {
    count_down("wish_ticks");
    if pressed("jump") { me.wish_ticks = me.buffer_ticks + 1; }
    if !running("wish_ticks") { return; }

    if me.air_ticks <= me.coyote_ticks {
        leap(me.jump_speed);
        sound("jump");
    } else if vars.has_wings && !me.fluttered {
        leap(me.flutter_speed);
        me.fluttered = true;
        sound("flutter");
        flash("sparkle");
    }
}

fn leap(speed) {
    launch(speed);
    me.jumping = true;
    me.wish_ticks = 0;
}

// Springs call this too. Unlike a jump, it cannot be cut short.
fn launch(speed) {
    me.vy = -speed;
    me.air_ticks = me.coyote_ticks + 1;
    me.jumping = false;
    me.fluttered = false;
}

fn fall() {
    let let_go = me.jumping && me.vy < 0.0 && !held("jump");
    let pull = if let_go { me.gravity * me.let_go_gravity } else { me.gravity };
    me.vy = min(me.vy + pull, me.fall_speed);

    // Ledges and platforms are floors, but not solid: they only stop a fall.
    let drops_through = held("down") && !against("down", "ledge").is_empty();
    let obstacle = if me.vy > 0.0 && !drops_through { "floor" } else { "solid" };
    let hit = slide(0, me.vy, obstacle);
    me.air_ticks += 1;
    if "down" in hit { land(); }
    if !hit.is_empty() { me.vy = 0.0; }
}

fn land() {
    if me.vy > me.fall_speed / 2.0 {
        sound("land");
        flash("dust");
    }
    me.air_ticks = 0;
    me.fluttered = false;
}

fn choose_pose() {
    if me.air_ticks == 0 {
        me.pose = if abs(me.vx) > me.grip { "run" } else { "idle" };
    } else if me.vy > 0.0 {
        me.pose = "fall";
    } else {
        me.pose = if me.fluttered { "flutter" } else { "jump" };
    }
}

fn touch() {
    for thing in overlapping("touchable") { send(thing, "touched", me); }
    for enemy in overlapping("enemy") {
        if !enemy.is("soft") || me.air_ticks == 0 || me.y > enemy.y - 0.2 { return go_out(); }
        send(enemy, "stomped");
        launch(me.bounce_speed);
        sound("stomp");
    }
    if cell(me).is("deadly") { go_out(); }
}

fn go_out() {
    me.pose = "out";
    me.out_ticks = me.relight_ticks;
    flash("guttering");
    sound("hurt");
    shake();
    fade_out(me.relight_ticks / ticks_per_second());
    milestone("Went out", true);
}

fn relight() {
    move_to(me, me.entrance_x, me.entrance_y);
    arrive();
    flash("sparkle");
}

// On coming into a room, and again after every hurt.
fn arrive() {
    me.entrance_x = me.x;
    me.entrance_y = me.y;
    me.facing = if me.x < map_width() / 2 { "right" } else { "left" };
    me.pose = "idle";
    me.vx = 0.0;
    me.vy = 0.0;
    me.wish_ticks = 0;
    fade_in(0.35);
}

fn carry(across, down) { slide(across, down, "solid"); }
