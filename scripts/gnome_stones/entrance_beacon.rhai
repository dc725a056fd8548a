// Points out each entrance, and counts the seconds until its gnome steps out.

const COLOUR = "#7ff5e6";
// An entrance spends a frame in each of its stages 1 to 3.
const OPENING_FRAMES = 3;
const RIPPLE_FRAMES = 4;

fn draw_all() {
    if outcome() != "playing" || count("entrance") == 0 { return; }
    for entrance in find("entrance") {
        let frames = frames_left(entrance);
        draw_ripples(entrance, frames);
        draw_seconds(entrance, frames);
    }
}

fn frames_left(entrance) {
    if entrance.state > 0 { return OPENING_FRAMES + 1 - entrance.state; }
    max(settings.start_delay - ticks_done(), 0) + OPENING_FRAMES
}

// The rings close in, which leads the eye to the middle.
fn draw_ripples(entrance, frames) {
    let phase = (frames % RIPPLE_FRAMES).to_float() / RIPPLE_FRAMES;
    for ring in 0..3 {
        let far = (ring + phase) / 3.0;
        draw_circle(entrance.x, entrance.y, 0.6 + far, #{ colour: COLOUR, line: 0.07, opacity: 1.0 - far });
    }
}

fn draw_seconds(entrance, frames) {
    let seconds = max((frames * settings.frame_rate - clock::SLACK).ceiling().to_int(), 1);
    let text = `${seconds}`;
    let y = if entrance.y > 0 { entrance.y - 1 } else { entrance.y + 1 };
    let width = 0.4 + 0.45 * text.len();
    draw_rect(entrance.x, y, width, 0.85, #{ colour: "#0b2f3a" });
    draw_rect(entrance.x, y, width, 0.85, #{ colour: COLOUR, line: 0.06 });
    draw_text(text, entrance.x, y, #{ size: 0.625, outline: false });
}
