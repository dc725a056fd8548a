// Everything that is only looked at: the distance, the lighthouse's beam, and the dark.

fn distance() {
    switch settings.backdrop {
        "cave" => draw_sprite("far_cave", 7.5, 5.5, #{ parallax: 0.5, repeat: "both", depth: -20 }),
        "tower" => draw_sprite("far_tower", 7.5, 5.5, #{ parallax: 0.6, repeat: "both", depth: -20 }),
        _ => outdoors(),
    }
}

// The horizon keeps its place on the screen, however high the camera climbs.
fn outdoors() {
    let bottom = view().height - 0.5;
    let height = max(12.0, view().height);
    let drift = ticks_done() / 400.0;
    let sky = #{ parallax: [0.03, 0], repeat: "across", depth: -20, height: height };
    draw_sprite("sky", 7.5, bottom - height / 2.0, sky);
    draw_sprite("clouds", -drift, bottom - 8.5, #{ parallax: [0.1, 0], repeat: "across", depth: -19 });
    draw_sprite("sea", 7.5, bottom - 3.0, #{ parallax: [0.2, 0], repeat: "across", depth: -18 });
    if settings.far_lighthouse {
        let hazy = #{ parallax: [0.2, 0], depth: -18.5, height: 2, colour: "#c9a0d0" };
        draw_sprite("lighthouse", 18.8, bottom - 4.6, hazy);
    }
    if settings.backdrop == "pines" {
        draw_sprite("pines", 7.5, bottom - 3.0, #{ parallax: [0.45, 0], repeat: "across", depth: -17 });
    }
}

// A beam is a row of slices, each taller and fainter than the last. It seems to turn as its length swings.
fn beams() {
    for beacon in actors_with("beacon", "lit", true) {
        let y = beacon.y - beacon.flame_height;
        let slice = 0.25 * cos(ticks_done() / 70.0);
        for i in 0..64 {
            let paint = #{ colour: "#ffe9a0", opacity: 0.55 - i / 120.0, depth: -3 };
            for way in [-1, 1] { draw_rect(beacon.x + way * slice * (i + 0.5), y, abs(slice), 0.4 + i / 20.0, paint); }
        }
        for radius in [0.5, 0.9, 1.4] {
            draw_circle(beacon.x, y, radius, #{ colour: "#fff1b0", opacity: 0.22, depth: 15 });
        }
    }
}

fn gloom() {
    if settings.darkness == 0.0 { return; }
    darkness(#{ colour: "#07050f", opacity: settings.darkness });
    for thing in find("glowing") {
        let flicker = 1.0 + 0.03 * sin(ticks_done() / 7.0 + thing.x);
        light(thing.x, thing.y, thing.glow * flicker);
    }
}
