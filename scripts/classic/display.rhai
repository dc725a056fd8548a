// What is shown besides the cave itself.

fn top_bar() {
    let needed = if vars.diamonds_needed > 0 || vars.started { vars.diamonds_needed } else { "?" };
    show("Diamonds", `${vars.diamonds} / ${needed}`, #{ icon: "diamond", colour: if vars.gate_open { "#9be86c" } else { () } });
    show("Time", vars.time, #{ icon: "clock", colour: if vars.time <= clock::LAST_SECONDS { "#ff7a6b" } else { () } });
    show("Worth", treasure::worth());
    show("Score", vars.score);
    gather("extend_hud");
}

fn goal() {
    let needed = settings.diamonds_needed;
    let words = if needed > 0 { needed } else if needed == 0 { "all" } else { `all but ${-needed}` };
    show("Diamonds needed", words, #{ icon: "diamond" });
    show("Seconds", settings.time, #{ icon: "clock" });
}

fn result() {
    show("Diamonds", vars.diamonds, #{ icon: "diamond" });
    show("Score", vars.score);
    if vars.bonus != 0 { show("Time bonus", vars.bonus, #{ icon: "clock" }); }
}

fn disguise_and_frame() {
    let shown = #{
        left: settings.hidden_left, right: map_width() - 1 - settings.hidden_right,
        top: settings.hidden_top, bottom: map_height() - 1 - settings.hidden_bottom,
    };
    cover_hidden_part(shown);
    if editing() { return; }
    disguise("dirt", settings.dirt_looks);
    disguise("grows", settings.growing_wall_looks);
    if vars.player_x >= 0 && count("hero") > 1 { shown += #{ x: vars.player_x, y: vars.player_y }; }
    camera(shown);
}

fn disguise(tag, look) {
    if look == "" || look == tag { return; }
    let colour = switch look {
        "dirt" | "dirt_2" | "glued_dirt" => settings.dirt_colour,
        "steel_wall" | "boulder" | "glued_boulder" => settings.steel_colour,
        "wall" => settings.wall_colour,
        "amoeba" => settings.amoeba_colour,
        "slime" => settings.slime_colour,
        _ => "#ffffff",
    };
    for thing in find(tag) {
        draw_rect(thing.x, thing.y, 1, 1, #{ colour: "#000000", depth: 1 });
        if look != "empty" { draw_sprite(look, thing.x, thing.y, #{ colour: colour, depth: 2 }); }
    }
}

// The editor only dims it.
fn cover_hidden_part(shown) {
    let width = map_width();
    let height = map_height();
    let rows = shown.bottom - shown.top + 1;
    cover(0, 0, width, shown.top);
    cover(0, shown.bottom + 1, width, settings.hidden_bottom);
    cover(0, shown.top, shown.left, rows);
    cover(shown.right + 1, shown.top, settings.hidden_right, rows);
}

fn cover(left, top, width, height) {
    if width <= 0 || height <= 0 { return; }
    let paint = #{ colour: "#08080c", opacity: if editing() { 0.55 } else { 1.0 } };
    draw_rect(left + (width - 1) / 2.0, top + (height - 1) / 2.0, width, height, paint);
}
