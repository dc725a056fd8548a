// Each chest dazzles the pirates. A pirate is still and harmless while `arriving` counts down, so that is the timer.

fn before_pirates() {
    if vars.gold_collected > vars.dazzle_chests {
        vars.dazzle_chests = vars.gold_collected;
        for pirate in find("pirate") { dazzle(pirate); }
    }
    for pirate in actors_with("pirate", "dazzled", true) {
        if pirate.arriving == 0 {
            pirate.dazzled = false;
        } else if meets_seeker(pirate) {
            knock_out(pirate);
        }
    }
}

// One in a hole has to stay a bridge, and one in the elevator has to keep up with it.
fn dazzle(pirate) {
    if pirate.trapped || pirate.aboard { return; }
    pirate.dazzled = true;
    pirate.arriving = ticks(pirate.dazzle_seconds);
    sound("dazzle");
}

fn meets_seeker(pirate) {
    find("hero").some(|hero| abs(hero.x - pirate.x) < pirate.touch && abs(hero.y - pirate.y) < pirate.touch)
}

fn knock_out(pirate) {
    let points = pirate.knock_out_points;
    if pirate.carrying == "gold" {
        take_gold(pirate);
        points += tuning("gold", "points");
    }
    vars.score += points;
    popup(`+${points}`, pirate, "#ffd447");
    flash("puff", pirate);
    sound("crush");
    pirate.dazzled = false;
    send(pirate, "enter_anew");
    send(pirate, "halt");
    pirate.came = 0;
}

fn take_gold(pirate) {
    pirate.carrying = "nothing";
    vars.gold_collected += 1;
    vars.gold_left -= 1;
    vars.exit_open = vars.gold_left == 0;
    sound(if vars.exit_open { "open" } else { "gold" });
}

fn draw_over_dungeon() {
    for pirate in actors_with("pirate", "dazzled", true) {
        draw_stars(pirate);
        // An arriving pirate draws no load, but the player needs to see whom to rob.
        if pirate.carrying != "nothing" {
            draw_sprite("load", pirate.x - 0.3 * pirate.facing.dx(), pirate.y, #{ row: pirate.carrying });
        }
    }
}

// One for each second that is left.
fn draw_stars(pirate) {
    let stars = (pirate.arriving / ticks_per_second()).ceiling().to_int();
    for star in 0..stars {
        let angle = pirate.arriving * 0.2 + star * 2.0 * PI() / stars;
        draw_sprite("sparkle", pirate.x + 0.4 * cos(angle), pirate.y - 0.5 + 0.12 * sin(angle), #{ frame: 0 });
    }
}
