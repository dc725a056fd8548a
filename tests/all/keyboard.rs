//! Who gets each key, under any layout, and when the game waits.

use crate::app::{Window, kind_at};
use crate::support::*;
use egui::{Event, Key, Modifiers};

/// A game that adds up its actions, one tick for each order.
fn counting(actions: &str) -> Project {
    let project = Project::new();
    let head = "format = 1\nticks_per_second = 0\nscript = 'game.rhai'\nlayers.cave.default = 'floor'\n";
    project.write("themes/t.toml", format!("{head}kinds.floor.glyph = '.'\nvars.seen = ''\n[actions]\n{actions}"));
    project
        .write("scripts/game.rhai", r#"fn tick() { for name in ["a", "b"] { if held(name) { vars.seen += name; } } }"#);
    project.write("scenarios/a.toml", level("t", &["..."]));
    project
}

fn event(typed: Key, place: Key, pressed: bool, modifiers: Modifiers) -> Event {
    Event::Key { key: typed, physical_key: Some(place), pressed, repeat: false, modifiers }
}

impl Window {
    fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.0.input_mut().events.extend(events);
        self.0.run_steps(3);
    }

    /// The key that types `typed`, and lies where the US layout has `place`.
    fn tap(&mut self, typed: Key, place: Key, modifiers: Modifiers) {
        self.send([true, false].map(|pressed| event(typed, place, pressed, modifiers)));
    }

    #[track_caller]
    fn until_seen(&mut self, wanted: &str) {
        self.until_world("the orders are in", |world| world.vars[0].to_string().len() >= wanted.len());
        assert_eq!(self.world().vars[0].to_string(), wanted);
    }

    /// Everything asked of the run so far has been done once it has answered one more step.
    fn tick_after_a_step(&mut self) -> u64 {
        let before = self.0.state().play().frame().unwrap().profile.is_some();
        self.0.state_mut().workspace_mut().handle(rockery::play::Request::Profile(!before));
        self.until("the run has answered", |app| app.play().frame().unwrap().profile.is_some() != before);
        self.world().tick
    }

    /// Whether a game of 240 ticks a second stands still.
    #[track_caller]
    fn assert_waits(&mut self) {
        let tick = self.tick_after_a_step();
        std::thread::sleep(std::time::Duration::from_millis(150));
        assert_eq!(self.tick_after_a_step(), tick);
    }
}

#[test]
fn a_games_keys_go_by_their_place_and_symbols_without_one_by_what_is_typed() {
    let project = counting("a.keys = ['4', 'W']\nb.keys = ['Plus']\n");
    let mut window = Window::open(&project, Some("scenarios/a.toml"), false);
    window.tap(Key::Quote, Key::Num4, Modifiers::NONE);
    window.until_seen("a");
    window.tap(Key::Plus, Key::Equals, Modifiers::SHIFT);
    window.until_seen("ab");
    window.tap(Key::Z, Key::W, Modifiers::NONE);
    window.until_seen("aba");
}

#[test]
fn a_key_is_let_go_although_shift_has_changed_what_it_types() {
    let project = counting("a.keys = ['Slash']\nb.keys = ['B']\n");
    let mut window = Window::open(&project, Some("scenarios/a.toml"), false);
    window.send([
        event(Key::Slash, Key::Slash, true, Modifiers::NONE),
        event(Key::ShiftLeft, Key::ShiftLeft, true, Modifiers::SHIFT),
        event(Key::Questionmark, Key::Slash, false, Modifiers::SHIFT),
        event(Key::ShiftLeft, Key::ShiftLeft, false, Modifiers::NONE),
    ]);
    window.until_seen("a");
    window.tap(Key::B, Key::B, Modifiers::NONE);
    window.until_seen("ab");
}

#[test]
fn a_binding_of_the_first_release_stays_on_the_key_that_was_chosen() {
    let project = counting("a.keys = ['W']\nb.keys = ['B']\n");
    project.write("data/preferences.json", r#"{"format":1,"keys":{"t/1/b":["Z"]}}"#);
    let mut window = Window::open(&project, Some("scenarios/a.toml"), false);
    window.tap(Key::Z, Key::W, Modifiers::NONE);
    window.until_seen("b");
}

#[test]
fn shortcuts_go_by_their_letter_and_a_symbol_may_need_shift() {
    let project = Project::with_robot("");
    project.change("scenarios/a.toml", "[map]", "ticks_per_second = 0.001\n[map]");
    project.change("themes/mod.toml", "glyph", "shortcut = '4'\nglyph");
    let mut window = Window::open(&project, Some("scenarios/a.toml"), false);
    window.tap(Key::Period, Key::Comma, Modifiers::SHIFT);
    window.until_world("a tick is stepped", |world| world.tick == 1);
    window.keys(&[Key::F5, Key::ArrowDown, Key::ArrowRight, Key::ArrowRight]);
    window.tap(Key::Quote, Key::Num4, Modifiers::NONE);
    assert_mentions(&window.text(), &["#XX   @#"]);
    window.tap(Key::Z, Key::W, Modifiers::COMMAND);
    assert_mentions(&window.text(), &["#X    @#"]);
}

#[test]
fn a_key_that_can_never_fire_is_a_warning() {
    let project = counting(
        "a.keys = ['*', 'Plus', 'Shift+8', 'Space']\nb = { keys = ['B'], args = ['n'] }\n[commands]\npause.keys = [' ']\n",
    );
    project.change("themes/t.toml", "vars", "kinds.floor.shortcut = 'Enter'\nvars");
    let problems = project.check(&["themes/t.toml"]);
    assert_eq!(problems.len(), 4, "{problems:?}");
    let expected = ["`Enter` can never place", "`*` can never fire", "the command `pause` has this key", "its `args`"];
    for (problem, words) in problems.iter().zip(expected) {
        assert_mentions(problem, &[" warning ", words]);
    }
}

#[test]
fn a_shortcut_is_taken_over_from_an_inherited_kind() {
    let project = Project::with_robot("");
    project.write("themes/mod.toml", "format = 1\nextends = 'boulder'\nkinds.earth.shortcut = 'S'\n");
    project.write("scenarios/a.toml", level("mod", &["  @"]));
    assert_eq!(project.check(&["themes/mod.toml"]), [""; 0]);
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    window.keys(&[Key::S]);
    assert_mentions(&window.text(), &[". @"]);
}

#[test]
fn a_running_game_gets_ctrl_and_x_although_the_panels_are_open() {
    let project = counting("a.keys = ['Ctrl']\nb.keys = ['X']\n");
    project.change("themes/t.toml", "vars", "kinds.rock.glyph = 'o'\nvars");
    project.write("scenarios/a.toml", level("t", &["o.."]));
    let mut window = Window::open(&project, Some("scenarios/a.toml"), false);
    window.keys(&[Key::F7]);
    window.send([
        event(Key::ControlLeft, Key::ControlLeft, true, Modifiers::COMMAND),
        event(Key::X, Key::X, true, Modifiers::COMMAND),
    ]);
    window.until_world("both are held", |world| world.vars[0].to_string().contains("ab"));
    assert_eq!(kind_at(window.0.state(), 0, 0), "rock");
}

#[test]
fn the_game_waits_for_a_menu_and_for_a_dialog() {
    let project = Project::with_robot("");
    project.change("scenarios/a.toml", "[map]", "ticks_per_second = 240\nsettings.time = 9999\n[map]");
    let mut window = Window::open(&project, Some("scenarios/a.toml"), false);
    window.keys(&[Key::Enter]);
    for open in [|window: &mut Window| window.click("Game"), |window: &mut Window| window.keys(&[Key::F1])] {
        let tick = window.world().tick;
        window.until_world("it runs", |world| world.tick > tick + 3);
        open(&mut window);
        window.assert_waits();
        window.keys(&[Key::Escape]);
    }
    let tick = window.world().tick;
    window.until_world("it goes on", |world| world.tick > tick + 3);
}
