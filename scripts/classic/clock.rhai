// The cave's clock, and how long a frame lasts.

const LAST_SECONDS = 10;
// Microseconds that a bladder takes in the frame when it is new.
const BLADDER_WORK = 267;

fn ms(seconds) { seconds * if settings.pal_timing { 1200 } else { 1000 } }

fn set(time_ms) {
    let second = ms(1);
    vars.time_ms = time_ms;
    vars.time = (time_ms + second - 1) / second;
}

fn add(seconds) { set(max(0, vars.time_ms + ms(seconds))); }

fn start() {
    set(ms(settings.time));
    vars.hatching_ms = ms(settings.hatching_time);
    if count("firefly") > 0 { vars.animation_work += 2600; }
    if count("butterfly") > 0 { vars.animation_work += 2600; }
    if count("amoeba") > 0 { vars.animation_work += 5200; }
    let work = BLADDER_WORK * find("bladder").filter(|bladder| bladder.stage == 0).len();
    for kind in kinds("costs") { work += count(kind) * tuning(kind, "cost"); }
    measure_frame(work);
}

// The old machines slowed down as more went on, and caves rely on that. `work` is in microseconds.
fn measure_frame(work) {
    if settings.scheduling == "ms" {
        vars.frame_ms = settings.frame_time;
        return;
    }
    let delay = settings.cave_delay;
    let animated = work + vars.animation_work;
    vars.frame_ms = switch settings.scheduling {
        "bd1" => (if settings.intermission { 60 } else { 88 }) + 366 * delay / 100 + animated / 1000,
        "bd1atari" if settings.intermission => 65 + 288 * delay / 100 + work / 1000,
        "bd1atari" => 74 + 320 * delay / 100 + work / 1000,
        "bd2" => max(20 * delay, 60 + animated / 1000),
        "plck" => max(20 * delay, 65 + work / 1000),
        "bd2ckatari" => max(20 * delay, 40 + work / 1000),
        _ => max(20 * delay, 130 + work / 1000),
    };
}

fn run_down() {
    let shown = vars.time;
    set(max(0, vars.time_ms - vars.frame_ms));
    if vars.time != shown && vars.time <= LAST_SECONDS { sound("hurry"); }
}

fn is_time_to_start() {
    if settings.scheduling == "ms" { return vars.frame == settings.hatching_delay; }
    vars.hatching_ms -= vars.frame_ms;
    settings.hatching_time != 0 && vars.hatching_ms <= 0
}
