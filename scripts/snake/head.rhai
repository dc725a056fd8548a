// The head takes one step in every tick, and eats or hits what lies there.

fn tick() {
    let way = steer(this.dir);
    if way != this.dir { sound("turn"); }

    if is(way, "fruit") { eat(cell(way)); }
    else if is(way, "trail") { return crash("You bit yourself."); }
    else if !is(way, "grass") { return crash("You ran into a hedge."); }

    put(way, "head", #{ dir: way });
    become("body", #{ dir: way, bend: `${this.dir}_${way}` });
}

// Only quarter-turns count, so the snake cannot reverse into itself.
fn steer(dir) {
    for way in [turn_left(dir), turn_right(dir)] {
        if held(way) { return way; }
    }
    dir
}

fn eat(fruit) {
    vars.length += fruit.growth;
    vars.score += fruit.points;
    sound("eat");
    flash("crumbs", fruit);
    popup(`+${fruit.points}`, fruit);
}

fn crash(reason) {
    sound("crash");
    shake();
    lose(reason);
    become("dazed", #{ dir: me.dir });
}
