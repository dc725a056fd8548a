//! Playing together: over a simulated network, between real processes, and between windows.

mod guards;
mod process;
mod processes;
mod saving;
mod simulated;
mod windows;
mod wires;

use crate::support::Project;

const LEVEL: &str = "scenarios/a.toml";

/// Real time, for two. Each player's `go` adds the tuning `stride` to their own var.
fn walkers() -> Project {
    let theme = "ticks_per_second = 20\nplayers = 2\nvars = { one = 0, two = 0, luck = 0 }\n\
        settings.doubled = false\nkinds.rock = { glyph = '#', tuning.stride = 1 }\n\
        actions.go = { keys = ['Right'], p2_keys = ['D'] }\nactions.back = { keys = ['Left'], p2_keys = ['A'] }";
    let script = r#"
        fn tick() {
            let stride = find("rock")[0].stride * if settings.doubled { 2 } else { 1 };
            if held("go", 1) { vars.one += stride; }
            if held("go", 2) { vars.two += stride; }
            if held("back", 2) { vars.two -= 1; }
            if any_input() { vars.luck += roll(1, 1000); }
        }
        fn panel() { toggle("doubled"); }"#;
    Project::with_game(theme, script, &["#....", "....."])
}

/// Three seats take turns, and `log` lists what each has said. The theme does not count its seats.
fn talkers() -> Project {
    let theme = "ticks_per_second = 0\nvars = { next = 1, log = '' }\n\
        actions.mutter = { keys = ['Left'] }\nactions.speak = { args = ['x', 'y'], pointer = 'click' }";
    let script = r#"
        fn turn() { vars.next }
        fn tick() {
            if held("mutter") { vars.log += `${vars.next}m `; }
            if given("speak") == () { return; }
            vars.log += `${vars.next}:${given("speak")[0]} `;
            vars.next = vars.next % 3 + 1;
        }"#;
    Project::with_game(theme, script, &[".....", "....."])
}
