// Everything around the objects: backdrop, darkness, crosshair, scrolling, the top bar and the cards.

const WIDTH = 1600;
const HEIGHT = 450;
const MIDDLE_Y = 15;
const LEDGE_Y = -190;
const TORCH_SIDE = 340;
const RECOIL_TICKS = 8;
const WARNING = "#ff6b6b";

fn overlay() {
    if settings.backdrop != "" { draw_sprite(settings.backdrop, 0, MIDDLE_Y, #{ width: WIDTH, height: HEIGHT, depth: -10 }); }
    if settings.ledge != "" { draw_sprite(settings.ledge, 0, LEDGE_Y, #{ width: WIDTH, height: 40, depth: 15 }); }
    if editing() { return; }

    let aim = pointer() ?? [vars.aim_x, vars.aim_y];
    // The view is half the scene, so at half the crosshair's x the window's edge is the wall.
    look_at(aim[0] / 2.0, MIDDLE_Y);
    draw_darkness(aim[0], aim[1]);
    draw_crosshair(aim[0], aim[1]);
}

fn draw_darkness(x, y) {
    // The dark creeps back during the light's last second.
    let opacity = settings.darkness * max(0.0, 1.0 - benefits::seconds_of("light"));
    if opacity <= 0.0 { return; }
    draw_sprite("torch", x, y, #{ width: TORCH_SIDE, opacity: opacity, depth: 30 });
    let dark = #{ colour: "#060818", opacity: opacity, depth: 30 };
    let far = 2 * WIDTH;
    for side in [-1, 1] {
        let offset = side * (TORCH_SIDE + far) / 2;
        draw_rect(x + offset, y, far, 2 * far, dark);
        draw_rect(x, y + offset, TORCH_SIDE, far, dark);
    }
}

fn draw_crosshair(x, y) {
    let recoil = max(0, RECOIL_TICKS - (vars.now - vars.last_shot));
    if recoil > 3 { draw_sprite("spark", x, y, #{ width: 9 * recoil, angle: 37 * vars.shots, opacity: 0.12 * recoil }); }
    draw_sprite("crosshair", x, y, #{ width: 44 + 2 * recoil, opacity: if vars.ammo > 0 { 1.0 } else { 0.4 } });
    if vars.ammo <= 5 { draw_text(if vars.ammo > 0 { `${vars.ammo}` } else { "Empty" }, x, y - 36, #{ colour: WARNING }); }
}

fn hud() {
    show("Points", vars.points, #{ icon: "star" });
    show("Time", vars.time_left, gauge("clock", vars.time_left, settings.time));
    show("Shots", vars.ammo, gauge("ammo", vars.ammo, settings.ammo));
    let labels = benefits::bonuses();
    for bonus in labels.keys() {
        let seconds = benefits::seconds_of(bonus);
        if seconds > 0.0 { show(labels[bonus], `${ceiling(seconds).to_int()} s`, #{ icon: bonus }); }
    }
}

fn gauge(icon, left, full) {
    #{ icon: icon, bar: min(1.0, left / max(1.0, full.to_float())), colour: if left <= 10 { WARNING } }
}

fn intro() {
    show("Time", `${settings.time} s`, #{ icon: "clock" });
    show("Shots", settings.ammo, #{ icon: "ammo" });
    scene_warnings::intro();
}

fn summary() {
    if language() == "de" && vars.message_german != vars.message { note(vars.message_german); }
    show("Points", vars.points, #{ icon: "star" });
    show("Hits", `${vars.hits} of ${vars.shots}`, #{ icon: "ammo" });
}
