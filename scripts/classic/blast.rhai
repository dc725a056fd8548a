// Explosions. None sets off another.

// Microseconds that each takes.
const SQUARE_WORK = 1200;
const CRUSH_WORK = 1000;
const BOMB_WORK = 650;

const FIRE = #{ kind: "explosion", state: 1 };

// Fills the three by three cells around a thing with what its `remains` says, or else with fire.
fn explode(place) {
    let centre = cell(place);
    let remains = send(centre, "remains") ?? FIRE;
    let was_a_player = is(centre, "active");
    for dy in -1..=1 {
        for dx in -1..=1 { hit(centre.beside([dx, dy]), remains); }
    }
    vars.work += SQUARE_WORK;
    sound("explode");
    if was_a_player { shake(); }
}

fn hit(target, remains) {
    if is(target, "blast_proof") { return; }
    if is(target, "voodoo") {
        harm_voodoo();
        if !settings.voodoo_destructible { return element::make(target, "dead_voodoo"); }
    }
    element::write(target, remains);
}

fn harm_voodoo() {
    if settings.voodoo_always_kills { vars.voodoo_hurt = true; }
}

// Walls a voodoo doll in with steel, whatever stood around it.
fn crush_voodoo(place) {
    let doll = cell(place);
    for dy in -1..=1 {
        for dx in -1..=1 { element::make(doll.beside([dx, dy]), "steel_birth"); }
    }
    element::make(doll, "dead_voodoo");
    harm_voodoo();
    vars.work += CRUSH_WORK;
    sound("explode");
}

fn bomb() {
    for way in ["here", "up", "down", "left", "right"] {
        if is(way, "voodoo") {
            if !settings.voodoo_destructible { continue; }
            harm_voodoo();
        }
        if !is(way, "blast_proof") { element::make(way, "bomb_explosion"); }
    }
    vars.work += BOMB_WORK;
    sound("explode");
}
