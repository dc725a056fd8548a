// The seeker runs, climbs, digs, and uses whatever it touches.

fn tick() {
    if held("die") { return this.perish("You gave up."); }
    let column = this.column;
    let row = this.row;
    let wishes = steering::wishes();

    if held("fire") && !this.held_fire { send("here", "pressed"); }
    this.held_fire = held("fire");
    count_down("digging");

    if body::ride() {
        this.slide = "";
    } else {
        let side = steering::dig_side();
        if side != "" { this.dig(side); }
        this.move_on(if side == "" { wishes } else { [] });
    }

    body::note_crossing(column, row);
    if (this.column != column || this.row != row) && this.pose in ["run", "climb", "hang"] { sound("step"); }
    send("here", "touched", this);
    if settings.exit == "top" && vars.exit_open && this.row == 0 { this.escape(); }
}

// Each pass ends at a cell's middle or with the tick, so no speed can carry the seeker past a wall.
fn move_on(wishes) {
    let seconds = 1.0 / ticks_per_second();
    while seconds > 0.0 {
        let forced = this.forced_way();
        if forced != "" {
            seconds = body::travel(forced, this.fall_speed, seconds);
            if body::centred() { this.slide = ""; }
        } else {
            if this.pose in ["fall", "slide"] { sound("land"); }
            seconds = this.walk(steering::choose(wishes), seconds);
        }
    }
}

// The way that a fall or a slide takes the seeker, or "" while it has control.
fn forced_way() {
    if this.slide != "" { return this.slide; }
    if body::whole(this.y) {
        let slide = terrain::slide();
        if slide == "" && (terrain::holds() || occupied("down", "enemy", "trapped", true)) { return ""; }
        if !body::whole(this.x) { return if this.x < this.column { "right" } else { "left" }; }
        if slide != "" {
            if this.pose != "slide" { sound("slide"); }
            this.slide = slide;
            this.pose = "slide";
            return slide;
        }
    } else if at(this.x, this.y.ceiling()).is("climbable") {
        return "";
    }
    if this.pose != "fall" { sound("fall"); }
    this.pose = "fall";
    "down"
}

fn walk(dir, seconds) {
    if dir != "" {
        this.digging = 0;
        this.pose = body::pose_for(dir);
        if dir.dx() == 0 { return body::travel(dir, this.climb_speed, seconds); }
    } else {
        this.pose = if this.digging > 0 { "dig" } else { body::pose_at_rest() };
    }
    let facing = if dir == "" { this.facing } else { dir };
    let velocity = if dir == "" { 0.0 } else { dir.dx() * this.run_speed };
    if body::whole(this.y) { velocity += terrain::drift(); }
    let side = if velocity < 0.0 { "left" } else { "right" };
    if velocity == 0.0 || (body::centred() && !terrain::can_enter(side)) { return 0.0; }
    seconds = body::travel(side, velocity.abs(), seconds);
    // A sidewalk moves the seeker without turning it round.
    this.facing = facing;
    seconds
}

fn dig(side) {
    if this.forced_way() != "" { return; }
    this.facing = side;
    let target = "down_" + side;
    if !is(target, "diggable") || !is(side, "clear") || occupied(side, "enemy") || terrain::fenced("here", side) { return; }
    body::centre();
    put(target, "hole", #{ left: ticks(tuning("hole", "open_seconds")) });
    flash("crumble", target);
    sound("dig");
    this.digging = ticks(0.3);
}

fn escape() {
    if outcome() != "playing" { return; }
    vars.score += this.level_points;
    popup(`+${this.level_points}`, this, "#8ce86c");
    this.pose = "cheer";
    sound("win");
    win();
}

fn perish(reason) {
    if outcome() != "playing" { return; }
    this.pose = "dead";
    sound("lose");
    lose(reason);
}

// A hole has closed on the seeker.
fn buried() {
    this.perish("The bricks closed over you.");
}

fn settle() {
    if body::make_room() || body::centred() { this.slide = ""; }
}

fn draw() {
    body::draw_as("seeker");
}
