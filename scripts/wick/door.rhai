// Wick arrives in the middle of a door, so it only leads on once Wick is further out than that.

fn touched(hero) {
    let outwards = if me.column == 0 { -1 } else { 1 };
    if me.to != "" && (hero.x - me.x) * outwards > 0.1 { go_to(me.to, #{ at: me.at }); }
}
