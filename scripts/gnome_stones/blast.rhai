// Fills 3 × 3 cells with explosions. Flies caught in it are replaced, so there is no chain reaction.

fn explode(centre, remains) {
    sound("explode");
    shake();
    for dy in -1..=1 {
        for dx in -1..=1 {
            let spot = at(centre.x + dx, centre.y + dy);
            if is(spot, "blast_proof") { continue; }
            send(spot, "blasted");
            put(spot, "explosion", #{ remains: remains });
        }
    }
}
