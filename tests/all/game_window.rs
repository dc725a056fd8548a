//! A game in the window: the library's themes, cards, the timeline, the small map, and a gamepad alone.

use crate::app::Window;
use crate::support::*;
use egui::Key;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use parking_lot::Mutex;
use rockery::host::desktop::{self, disk};
use rockery::play::Mode;
use rockery::play::devices::{Devices, PadPress, SoundRequest};
use rockery::ui::common::desktop::waker;
use rockery::ui::player::PlayerApp;
use std::sync::Arc;

#[test]
fn the_library_offers_looks_apart_from_rule_changes_and_the_top_bar_names_the_latter() {
    let project = Project::new();
    let mut window = Window::open(&project, None, false);
    let first_level = |window: &Window| window.0.query_all_by_label_contains("First").next().unwrap().rect();
    let before = first_level(&window);
    window.until_shown("RULE CHANGES");
    assert_eq!(first_level(&window), before, "the themes' room is kept for them");
    assert!(window.rect_of("Frost").right() < window.rect_of("Magnet").left());
    window.click("Frost");
    window.click("Magnet");
    window.keys(&[Key::Enter]);
    window.until_shown("Other rules: Magnet");
    assert_eq!(window.0.state().play().good().unwrap().theme().mod_names(), ["boulder_frost", "boulder_magnet"]);
    assert_eq!(project.store().preferences().mods.values().next().unwrap().len(), 2);
}

#[test]
fn the_board_fills_the_window_beside_a_card_and_without_one_and_the_timeline_waits_until_it_is_wanted() {
    let project = Project::new();
    let rows = ["#".repeat(17), format!("#@{}*E#", ".".repeat(12)), "#".repeat(17)];
    project.write("scenarios/a.toml", level("boulder", &rows.each_ref().map(String::as_str)));
    let mut window = Window::open(&project, Some("scenarios/a.toml"), false);
    window.until_shown("F1 shows the keys");
    let edges = |window: &Window| {
        let half = (window.cell(1, 0).x - window.cell(0, 0).x) / 2.0;
        [window.cell(0, 0).x - half, window.cell(16, 0).x + half]
    };
    assert!(edges(&window)[0] >= 0.0 && edges(&window)[1] < window.rect_of("Start").left());
    window.keys(&[Key::Enter]);
    window.settle();
    let [left, right] = edges(&window);
    assert!(left < 17.0 && right > window.0.ctx.content_rect().width() - 17.0, "{left} to {right}");
    assert!(!window.shows("Timeline") && window.0.query_by_label("Map").is_none());
    window.keys(&[Key::Comma]);
    window.until_shown("Timeline");
}

#[test]
fn a_large_level_has_a_small_map() {
    let project = Project::new();
    assert!(Window::built_in(&project, "boulder/the-deep", Mode::Play).0.query_by_label("Map").is_some());
}

#[test]
fn a_battle_is_set_up_on_its_first_card_and_f2_opens_on_the_pieces() {
    let project = Project::new();
    let mut window = Window::built_in(&project, "multiwar/five-realms", Mode::Play);
    let hard = window.words().into_iter().find(|word| word.ends_with(": Hard")).unwrap();
    window.click(&hard);
    window.until_shown("Other rules: your settings");
    let by_click = window.0.state().play().good().unwrap().overrides.clone();
    window.keys(&[Key::ArrowUp, Key::Enter]);
    window.until("a toggle is flipped", |app| app.play().good().unwrap().overrides.len() == by_click.len() + 1);
    assert!(window.0.state().play().in_intro());

    window.keys(&[Key::F2]);
    assert!(window.shows("Attacks") && !window.shows("Forest"));
    window.keys(&[Key::Space]);
    assert!(window.shows("Forest") && !window.shows("Attacks"));
}

#[derive(Clone, Default)]
struct Pad(Arc<Mutex<Vec<PadPress>>>);

impl Devices for Pad {
    fn sound(&self, _: SoundRequest) {}

    fn pad_presses(&mut self) -> Vec<PadPress> {
        std::mem::take(&mut self.0.lock())
    }

    fn stick(&self) -> [f32; 2] {
        [0.0; 2]
    }

    fn print(&self, _: &str) {}

    fn in_background(&self, _: &str, mut work: rockery::play::devices::Work) {
        std::thread::spawn(move || while work() {});
    }
}

#[test]
fn a_gamepad_alone_gets_into_every_game_and_out_again_and_past_a_high_score() {
    let (project, pad) = (Project::new(), Pad::default());
    project.write("scenarios/a.toml", level("boulder", &["#####", "#@*E#", "#####"]));
    let mut window = Harness::builder().with_size([1280.0, 760.0]).build_eframe(|context| {
        let mut play = desktop::play(disk::with_embedded(), &project.path("data"), waker(&context.egui_ctx));
        play.library_mut().add(&disk::with_embedded(), &project.root);
        PlayerApp::new(&context.egui_ctx, play, Box::new(pad.clone()))
    });
    let press = |window: &mut Harness<'_, PlayerApp>, button: &'static str| {
        pad.0.lock().extend([true, false].map(|pressed| PadPress { player: 1, button, pressed }));
        window.run_steps(3);
    };
    let until = |window: &mut Harness<'_, PlayerApp>, text: &str| {
        eventually(&format!("`{text}` shows"), || {
            window.step();
            window.query_all_by_label_contains(text).next().is_some()
        });
        window.run_steps(3);
    };
    let mut games = Vec::new();
    for _ in 0..9 {
        until(&mut window, "Click a level to play it");
        press(&mut window, "South");
        until(&mut window, "Start");
        games.push(window.state().play().level().unwrap().parent().unwrap().to_path_buf());
        press(&mut window, "Start");
        until(&mut window, "Leave the game");
        for _ in 0..=window.state().play().offered_mods().len() {
            press(&mut window, "Up");
        }
        press(&mut window, "South");
        until(&mut window, "Click a level to play it");
        press(&mut window, "R");
    }
    games.dedup();
    assert_eq!(games.len(), 9);

    press(&mut window, "West");
    assert_eq!(window.state().play().seats().party(), 2);
    for button in ["West", "L", "R", "South"] {
        press(&mut window, button);
    }
    until(&mut window, "F1 shows the keys");
    press(&mut window, "Right");
    press(&mut window, "Right");
    until(&mut window, "Your name");
    press(&mut window, "South");
    until(&mut window, "Click a level to play it");
    press(&mut window, "North");
    until(&mut window, "Watch");
    press(&mut window, "East");
    assert!(window.query_all_by_label("Watch").next().is_none());
}

#[test]
fn doing_nothing_loses_a_scene_but_a_replay_from_before_its_target_ends_as_it_did() {
    let project = Project::new();
    let idle = ["egg_shooter/pearl-beds", "--ticks", "9000"];
    assert_eq!(project.run(&[&idle[..], &["--record", "new.replay"]].concat())["outcome"], "lost");
    project.write("old.replay", project.read("new.replay").replace("goals = true\n", ""));
    assert_eq!(
        ["new.replay", "old.replay"].map(|file| project.run(&[idle[0], "--replay", file])["outcome"].clone()),
        ["lost", "won"]
    );
}
