// Explosions. Kinds tagged `tough` are spared, and those tagged `explosive` go off in their turn.
// Any other is told `blasted()` first, and burns unless it answers true.
const AROUND = ["up_left", "up", "up_right", "left", "right", "down_left", "down", "down_right"];

// Blows up this object and the eight cells around it. Gives true, so that a `hit` hook can end with it.
fn explode() { explode_at("here") }

fn explode_at(place) {
    prime(place);
    send(place, "detonate");
    true
}

// A primed explosion goes off by itself in the next tick, so that a chain reaction ripples.
fn prime(place) {
    let leaves = if is(place, "ghost") { "blue_diamond" } else { "empty" };
    put(place, "explosion", #{ primed: true, leaves: leaves });
}

// Burns the eight cells around this one. A rich blast leaves green diamonds in them.
fn spread(rich) {
    for place in AROUND {
        if is(place, "tough") { continue; }
        if is(place, "explosive") {
            prime(place);
        } else if send(place, "blasted") != true {
            put(place, "explosion");
        }
        if rich { send(place, "enrich"); }
    }
}
