fn start() {
    stir_dice(vars.depth);
    let spot = cell(find("hero")[0]);
    for i in 0..150 {
        spot = at(clamp(spot.x, 1, map_width() - 2), clamp(spot.y, 1, map_height() - 2));
        put(spot, "floor");
        spot = spot.beside(pick(["up", "down", "left", "right"]));
    }
    put(pick(find("floor").filter(|place| !occupied(place, "hero"))), "stairs");
}

fn hud() { show("Depth", vars.depth); }
