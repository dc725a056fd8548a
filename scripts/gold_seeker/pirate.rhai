// A pirate makes up its mind in the middle of each cell, then goes all the way to the next.

fn tick() {
    if this.arriving > 0 {
        this.arriving -= 1;
        return;
    }
    let column = this.column;
    let row = this.row;
    if body::ride() {
        this.halt();
    } else if this.waiting > 0 && (this.trapped || terrain::holds()) {
        this.waiting -= 1;
    } else {
        this.move_on();
    }
    body::note_crossing(column, row);
    let victim = touching("hero", this.touch);
    if victim != () { send(victim, "perish", "A pirate caught you."); }
}

fn move_on() {
    let seconds = 1.0 / ticks_per_second();
    while seconds > 0.0 {
        if body::centred() && !this.set_out() { return; }
        seconds = body::travel(this.heading, this.speed(), seconds);
        if body::centred() && this.arrive() { return; }
    }
}

fn speed() {
    if this.pose in ["fall", "slide"] { return this.fall_speed; }
    if this.heading.dx() == 0 { return this.climb_speed; }
    let own = if this.pose == "stand" { 0.0 } else { this.run_speed };
    // Never quite still, or a sidewalk could hold a pirate between two cells for good.
    max(own + terrain::drift() * this.heading.dx(), 0.5)
}

// Picks a heading and a pose. False when the pirate stays where it is.
fn set_out() {
    this.wants = "";
    if this.trapped {
        this.escaping = terrain::can_enter("up") && this.head("up", "climb");
        this.trapped = !this.escaping;
        return this.escaping;
    }
    let slide = terrain::slide();
    if slide != "" { return this.head(slide, "slide"); }
    if terrain::holds() {
        this.escaping = false;
    } else if !this.escaping && this.head("down", "fall") {
        return true;
    }

    let prey = nearest("hero");
    let dir = if prey == () { "" } else { chase::next_step(prey) };
    if this.escaping { dir = off_the_hole(dir); }
    if dir != "" && this.head(dir, if dir == "down" && !is(dir, "climbable") { "fall" } else { body::pose_for(dir) }) {
        this.escaping = false;
        return true;
    }

    let drift = terrain::drift();
    let side = if drift < 0.0 { "left" } else { "right" };
    if drift != 0.0 && terrain::can_enter(side) && this.head(side, "stand") { return true; }
    this.pose = body::pose_at_rest();
    this.waiting = ticks(this.think_seconds);
    loot::maybe_put_down();
    false
}

// Just out of a hole, any step aside is better than dropping back.
fn off_the_hole(wish) {
    for dir in [wish, me.facing, me.facing.opposite()] {
        if dir in ["left", "right"] && terrain::can_enter(dir) { return dir; }
    }
    "down"
}

// Claims the next cell. Pirates queue behind one another, but two that meet head-on squeeze past.
fn head(dir, pose) {
    let next = terrain::cell_number(this.column + dir.dx(), this.row + dir.dy());
    let other = actor_with("enemy", "claim", next);
    if other != () && (other.trapped || other.wants != dir.opposite()) {
        this.wants = dir;
        return false;
    }
    this.wants = "";
    this.claim = next;
    this.heading = dir;
    this.pose = pose;
    true
}

// True when the pirate has dropped into a hole.
fn arrive() {
    if !is("here", "pit") {
        if this.carrying == "nothing" { loot::maybe_pick_up(); } else { loot::maybe_put_down(); }
        return false;
    }
    this.trapped = true;
    this.waiting = ticks(this.trapped_seconds);
    this.pose = "struggle";
    loot::drop_gold("up");
    vars.score += this.trap_points;
    popup(`+${this.trap_points}`, "up", "#74ccff");
    sound("trap");
    true
}

// Forgets what it was doing, after something else has moved it.
fn halt() {
    this.claim = terrain::cell_number(this.column, this.row);
    this.wants = "";
    this.trapped = false;
    this.escaping = false;
    this.waiting = 0;
    this.pose = "stand";
}

// A hole has closed on the pirate. What it still holds comes back with the next one, so no gold is lost.
fn buried() {
    let below = terrain::cell_number(this.column, this.row + 1);
    if terrain::can_enter("down") && actor_with("enemy", "claim", below) == () {
        move_to(this, this.column, this.row + 1);
    } else {
        loot::drop_gold("up");
        flash("puff");
        sound("crush");
        this.enter_anew();
    }
    this.halt();
    this.came = 0;
}

// At a free cell of the top row, or of the highest row that has one.
fn enter_anew() {
    for row in 0..map_height() {
        let columns = [];
        for x in terrain::free_columns(row) {
            if !occupied(at(x, row), "body") { columns.push(x); }
        }
        if columns.is_empty() { continue; }
        move_to(this, pick(columns), row);
        this.arriving = ticks(this.arrive_seconds);
        flash("sparkle");
        return;
    }
    body::make_room();
}

fn settle() {
    // A pirate far from the cell that it claimed is new, or has been moved in the editor.
    let placed = this.claim < 0 || (this.claim % 10000 - this.x).abs() > 1.0 || (this.claim / 10000 - this.y).abs() > 1.0;
    if placed {
        body::centre();
        this.home = terrain::cell_number(this.column, this.row);
    }
    if body::make_room() || placed || (this.trapped && !is("here", "pit")) { this.halt(); }
}

fn draw() {
    let sprite = if this.number > 0 && this.number % 2 == 0 { "captain" } else { "pirate" };
    if this.arriving > 0 { return draw_sprite(sprite, this.x, this.y, #{ opacity: 0.45 }); }
    body::draw_as(sprite);
    if this.carrying != "nothing" {
        draw_sprite("load", this.x - 0.3 * this.facing.dx(), this.y, #{ row: this.carrying, depth: 11 });
    }
}
