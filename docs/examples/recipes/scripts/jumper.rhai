fn tick() {
    run();
    jump();
    fall();
    if against("down", "footing").is_empty() { me.pose = "jump"; }
}

fn run() {
    me.pose = "idle";
    for way in ["left", "right"] {
        if !held(way) { continue; }
        slide(dx(way) * 0.125, 0, "solid");
        me.pose = "run";
        me.facing = way;
    }
}

fn jump() {
    count_down("grace");
    count_down("wish");
    if me.fall >= 0 && !against("down", "footing").is_empty() { me.grace = 6; }
    if pressed("jump") { me.wish = 6; }
    if running("grace") && running("wish") {
        me.fall = -0.32;
        me.grace = 0;
        me.wish = 0;
    }
    if !held("jump") { me.fall = max(me.fall, -0.12); }
}

fn fall() {
    me.fall = min(me.fall + 0.02, 0.4);
    let stops_at = if me.fall > 0 { "footing" } else { "solid" };
    if !slide(0, me.fall, stops_at).is_empty() { me.fall = 0.0; }
}

fn carried(distance) { slide(distance, 0, "solid"); }
