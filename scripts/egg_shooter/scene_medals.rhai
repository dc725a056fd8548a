// A scene's target and its medals. A medal whose setting is 0 is not on offer.

fn on_offer() {
    let medals = [
        #{ name: "Bronze", points: settings.target_points, icon: "bronze_scene_medal", colour: "#e8a064" },
        #{ name: "Silver", points: settings.silver_points, icon: "silver_scene_medal", colour: "#cfd9e8" },
        #{ name: "Gold", points: settings.gold_points, icon: "gold_scene_medal", colour: "#ffd23c" },
    ];
    medals.filter(|medal| medal.points > 0)
}

fn best_reached() {
    on_offer().filter(|medal| vars.points >= medal.points).pop()
}

fn next_to_reach() {
    on_offer().filter(|medal| vars.points < medal.points).shift()
}

// Points can be negative, and with no target that still wins.
fn points_short() {
    if settings.target_points > 0 { max(0, settings.target_points - vars.points) } else { 0 }
}

fn in_words(points) {
    if points == 1 { "1 point" } else { `${points} points` }
}

fn time_is_up() {
    let short = points_short();
    if short > 0 {
        sound("target_missed");
        lose(`Time is up, ${in_words(short)} short of the target of ${settings.target_points}.`);
    } else {
        sound("win");
        win("Time is up.");
    }
}

fn intro() {
    if settings.target_points > 0 { note(`Score ${in_words(settings.target_points)} before time is up.`); }
    for medal in on_offer() {
        show(medal.name, in_words(medal.points), #{ icon: medal.icon, colour: medal.colour });
    }
}

fn hud() {
    let best = best_reached();
    let next = next_to_reach();
    if next != () {
        let share = clamp(vars.points.to_float() / next.points, 0.0, 1.0);
        show(next.name, `${next.points - vars.points} to go`, #{ icon: next.icon, colour: next.colour, bar: share });
    } else if best != () {
        show(best.name, "reached", #{ icon: best.icon, colour: best.colour, bar: 1.0 });
    }
}

fn summary() {
    if outcome() != "won" { return; }
    let best = best_reached();
    let next = next_to_reach();
    if best != () { show("Medal", best.name, #{ icon: best.icon, colour: best.colour }); }
    if next != () { note(`${next.name} takes ${in_words(next.points - vars.points)} more.`); }
}

fn check() {
    let lower = ();
    for medal in on_offer() {
        if lower != () && medal.points <= lower.points {
            warn(`${medal.name.to_lower()} takes no more points than ${lower.name.to_lower()}; raise it, or set it to 0`);
        }
        lower = medal;
    }
}
