//! The window of the program that only plays.

use crate::support::*;
use egui::{Key, Pos2, TouchPhase};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use rockery::host::desktop::devices::DesktopDevices;
use rockery::host::desktop::{self, disk};
use rockery::play::standalone::gathering::Scope;
use rockery::ui::common::desktop::waker;
use rockery::ui::player::PlayerApp;
use rockery::ui::player::touch::controls::{Controls, Gives};

fn until_shown(window: &mut Harness<'_, PlayerApp>, text: &str) {
    eventually(&format!("`{text}` shows"), || {
        window.step();
        window.query_all_by_label_contains(text).next().is_some()
    });
    window.run_steps(3);
}

fn tap(window: &mut Harness<'_, PlayerApp>, key: Key) {
    let event =
        |pressed| egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Default::default() };
    window.input_mut().events.extend([event(true), event(false)]);
    window.run_steps(3);
}

fn open(project: &Project, size: [f32; 2]) -> Harness<'static, PlayerApp> {
    let (files, data) = (disk::with_embedded(), project.path("data"));
    let bundle = Scope::of(&files, &project.root).unwrap().gather(&files).unwrap();
    Harness::builder().with_size(size).build_eframe(move |context| {
        let wake = waker(&context.egui_ctx);
        let play = desktop::play_bundle(bundle, &data, wake.clone());
        PlayerApp::new(&context.egui_ctx, play, Box::new(DesktopDevices::open(false, wake)))
    })
}

fn click(window: &mut Harness<'_, PlayerApp>, label: &str) {
    window.get_all_by_label_contains(label).last().unwrap().click();
    window.run_steps(4);
}

fn finger(window: &mut Harness<'_, PlayerApp>, id: u64, phase: TouchPhase, pos: Pos2) {
    let (device_id, id) = (egui::TouchDeviceId(0), egui::TouchId(id));
    window.input_mut().events.push(egui::Event::Touch { device_id, id, phase, pos, force: None });
    window.run_steps(3);
}

fn until_tick(window: &mut Harness<'_, PlayerApp>, tick: u64) {
    eventually(&format!("it is tick {tick}"), || {
        window.step();
        window.state().play().frame().is_some_and(|frame| frame.world.tick == tick)
    });
}

fn cave(manifest: &str) -> Project {
    let project = Project::new();
    project.write("pack.toml", format!("format = 1\ntitle = \"Small cave\"\nauthor = \"Zoë\"\n{manifest}"));
    project.write("scenarios/a.toml", level("boulder", &["#####", "#@*E#", "#####"]));
    project
}

#[test]
fn a_game_by_itself_opens_under_its_own_name_and_offers_no_editing_and_no_other_game() {
    let project = cave("");
    let mut window = open(&project, [1280.0, 760.0]);
    until_shown(&mut window, "F1 shows the keys");
    window.get_by_label("Small cave");
    window.get_by_label("by Zoë");
    tap(&mut window, Key::F5);
    assert!(!window.state().play().in_workshop());
    tap(&mut window, Key::D);
    tap(&mut window, Key::D);
    until_shown(&mut window, "Your name");
    click(&mut window, "Back to the levels");
    until_shown(&mut window, "High scores");
    for word in ["Rockery", "Boulder Dash", "Frost", "Studio", "File"] {
        assert!(window.query_all_by_label_contains(word).next().is_none(), "{word}");
    }
    let own = disk::entries(&project.path("data/standalone"));
    assert_eq!(store_in(&own[0]).scores().tables.len(), 2, "the level's and the game's");
    assert!(project.store().scores().tables.is_empty());
}

#[test]
fn rewinding_and_tuning_are_there_only_where_the_author_says() {
    for (manifest, rewinds, tunes) in [("", true, false), ("rewind = false\ntuning = true", false, true)] {
        let theme = "ticks_per_second = 0\nactions.go.keys = [\"G\"]\nkinds.air.tuning.pace = { default = 2, min = 1, max = 9 }\n";
        let project = Project::with_game("", "fn tick() {}", &["..."]);
        project.change(
            "themes/g.toml",
            "kinds.air = { glyph = \".\", sprite = false }",
            &format!("kinds.air.glyph = \".\"\nkinds.air.sprite = false\n{theme}"),
        );
        project.write("pack.toml", format!("format = 1\n{manifest}"));
        let mut window = open(&project, [1280.0, 760.0]);
        until_tick(&mut window, 0);
        tap(&mut window, Key::G);
        until_tick(&mut window, 1);
        tap(&mut window, Key::Backspace);
        tap(&mut window, Key::Comma);
        until_tick(&mut window, if rewinds { 0 } else { 1 });
        tap(&mut window, Key::P);
        assert!(rewinds || window.state().play().is_paused() && window.query_by_label("Timeline").is_none());
        tap(&mut window, Key::G);
        click(&mut window, "Menu");
        assert_eq!(window.query_by_label_contains("Tuning").is_some(), tunes);
        if tunes {
            click(&mut window, "Tuning");
            window.get_by_role(egui::accesskit::Role::Slider).click();
            window.run_steps(4);
            assert!(window.state().play().is_tuned());
            click(&mut window, "As it was");
            assert!(!window.state().play().is_tuned());
        }
    }
}

#[test]
fn touch_controls_come_with_the_first_touch_fit_a_phone_either_way_up() {
    for size in [[360.0, 640.0], [640.0, 340.0]] {
        let project = cave("");
        let mut window = open(&project, size);
        until_shown(&mut window, "Start");
        click(&mut window, "Start");
        assert!(window.query_by_label("Right").is_none());
        finger(&mut window, 1, TouchPhase::Start, Pos2::new(200.0, 120.0));
        finger(&mut window, 1, TouchPhase::End, Pos2::new(200.0, 120.0));
        window.run_steps(10);
        let places = ["Up", "Down", "Left", "Right", "Fire", "Rewind"].map(|label| window.get_by_label(label).rect());
        for (index, place) in places.iter().enumerate() {
            assert!(window.ctx.content_rect().contains_rect(*place) && place.size().min_elem() >= 34.0, "{place}");
            assert!(places[..index].iter().all(|other| !other.intersects(place.shrink(1.0))), "{place}");
        }
        finger(&mut window, 2, TouchPhase::Start, places[3].center());
        until_shown(&mut window, "Your name");
        finger(&mut window, 2, TouchPhase::End, places[3].center());
        assert!(!window.state().play().seats().holds(&rockery::play::Source::Touch("right".into())));
    }
}

#[test]
fn every_bundled_action_that_has_a_key_has_a_touch_control() {
    for setup in bundled("") {
        let controls = Controls::of(setup.theme(), setup.rules.uses_pointer());
        let all: Vec<_> =
            controls.directions.iter().map(|(_, own)| own).chain(&controls.buttons).chain(&controls.small).collect();
        for (name, _) in setup.theme().actions.iter().filter(|(_, action)| !action.keys[0].is_empty()) {
            assert_eq!(all.iter().filter(|own| own.gives == Gives::Action(name.clone())).count(), 1, "{name}");
        }
    }
}

#[test]
fn a_click_on_a_paused_game_asks_nothing_and_its_first_card_says_what_it_is() {
    let project = cave("description = \"One diamond deep.\"");
    let mut window = open(&project, [390.0, 780.0]);
    until_shown(&mut window, "One diamond deep.");
    tap(&mut window, Key::Enter);
    tap(&mut window, Key::P);
    assert!(window.state().play().is_paused());
    for pressed in [true, false] {
        let (pos, button) = (egui::pos2(195.0, 220.0), egui::PointerButton::Primary);
        window.input_mut().events.push(egui::Event::PointerMoved(pos));
        window.input_mut().events.push(egui::Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Default::default(),
        });
        window.run_steps(3);
    }
    assert!(window.state().play().asked().is_none());
}
