// What hits pay: points, time, ammunition, and bonuses that wear off.

const GAIN = "#ffe066";
const LOSS = "#ff6b6b";

// Each has a benefit `NAME_seconds`, perhaps `NAME_amount`, and a sprite `NAME`.
fn bonuses() {
    #{ rubber: "Rubber", speed_up: "Fast", slow_down: "Slow", gravity_down: "Heavy", gravity_up: "Floaty", light: "Light" }
}

fn pay(object, benefits) {
    let news = "";
    let good = true;
    for benefit in benefits {
        let low = benefit.min;
        let high = benefit.max ?? low;
        let whole = benefit.gives in ["points", "ammo"];
        let value = if low == high { low } else if whole { roll(low.to_int(), high.to_int()).to_float() } else { roll(low, high) };
        let gain = if benefit.replace { value - present(benefit.gives) } else { value };
        if gain == 0.0 { continue; }
        news += add(benefit.gives, gain);
        good = good && gain > 0.0;
    }
    news.trim();
    if news != "" { popup(news, object, if good { GAIN } else { LOSS }); }
    take_effect();
}

fn present(name) {
    switch name {
        "points" => vars.points,
        "ammo" => vars.ammo,
        // The tick being played is not spent yet.
        "time" => (ticks_left() + 1) / 60.0,
        _ => vars.bonuses[name] ?? 0.0,
    }
}

// Gives the words that tell the player.
fn add(name, gain) {
    let whole = round(gain).to_int();
    let signed = if whole > 0 { `+${whole}` } else { `${whole}` };
    switch name {
        "points" => {
            vars.points += whole;
            `${signed} `
        }
        "ammo" => {
            vars.ammo = max(0, vars.ammo + whole);
            `${signed} shots `
        }
        "time" => {
            vars.extra_ticks += round(gain * 60.0).to_int();
            `${signed} s `
        }
        _ => {
            let running = vars.bonuses;
            running[name] = max(0.0, present(name) + gain);
            vars.bonuses = running;
            let label = bonuses()[name - "_seconds"];
            if label == () || gain < 0.0 { "" } else { `${label}! ` }
        }
    }
}

fn ticks_left() {
    settings.time * 60 + vars.extra_ticks - vars.now - 1
}

fn seconds_of(bonus) {
    vars.bonuses[bonus + "_seconds"] ?? 0.0
}

fn amount_of(bonus) {
    if seconds_of(bonus) > 0.0 { vars.bonuses[bonus + "_amount"] ?? 0.0 } else { 0.0 }
}

fn wear_off() {
    let running = vars.bonuses;
    if running.is_empty() { return; }
    for bonus in bonuses().keys() {
        let key = bonus + "_seconds";
        if key !in running { continue; }
        running[key] -= 1.0 / 60.0;
        if running[key] < 0.001 {
            running.remove(key);
            running.remove(bonus + "_amount");
        }
    }
    vars.bonuses = running;
    take_effect();
}

// Worked out once here, since every moving object asks in every tick.
fn take_effect() {
    let speed = vars.speed;
    let pull = vars.pull;
    let rubber = vars.rubber;
    vars.speed = (1.0 + amount_of("speed_up")) / (1.0 + amount_of("slow_down"));
    vars.pull = amount_of("gravity_down") - amount_of("gravity_up");
    vars.rubber = seconds_of("rubber") > 0.0;
    if vars.speed != speed || vars.pull != pull || vars.rubber != rubber { coasting::stop_all(); }
}
