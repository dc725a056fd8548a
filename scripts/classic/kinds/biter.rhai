const DIRT = #{ kind: "dirt", state: 0 };
const NOTHING = #{ kind: "empty", state: 0 };
const BOULDER = #{ kind: "boulder", state: 0 };

fn tick() {
    if vars.biter_wait != 0 { return; }
    let ways = [me.heading, turn_left(me.heading), turn_right(me.heading)];
    for wish in [DIRT, settings.biter_food, NOTHING, BOULDER] {
        for way in ways {
            if element::matches(way, wish) { return bite(way, wish); }
        }
    }
    me.heading = turn_right(me.heading);
}

fn bite(way, wish) {
    step(way);
    me.heading = way;
    if wish == BOULDER { put(opposite(way), "boulder"); }
    if wish != NOTHING { sound("bite"); }
}
