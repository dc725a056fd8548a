//! The window of the program that only plays.

use crate::support::*;
use egui::Key;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use rockery::host::desktop::devices::DesktopDevices;
use rockery::host::desktop::{self, disk};
use rockery::ui::common::window;
use rockery::ui::player::PlayerApp;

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

#[test]
fn the_player_goes_from_its_library_through_a_game_and_back_and_offers_no_editing() {
    let project = Project::new();
    project.write("scenarios/a.toml", level("boulder", &["#####", "#@*E#", "#####"]));
    let mut window = Harness::builder().with_size([1280.0, 760.0]).build_eframe(|context| {
        let wake = window::waker(&context.egui_ctx);
        let mut play = desktop::play(disk::with_embedded(), &project.path("data"), wake.clone());
        play.library_mut().add(&disk::with_embedded(), &project.root);
        PlayerApp::new(&context.egui_ctx, play, Box::new(DesktopDevices::open(false, wake)), Some(&project.root))
    });
    until_shown(&mut window, "Click a level to play it");
    tap(&mut window, Key::Enter);
    until_shown(&mut window, "F1 shows the keys");
    tap(&mut window, Key::F5);
    assert!(!window.state().play().in_workshop() && window.query_by_label("Studio").is_none());
    tap(&mut window, Key::D);
    tap(&mut window, Key::D);
    until_shown(&mut window, "Your name");
    window.get_by_label("Back to the library").click();
    until_shown(&mut window, "Click a level to play it");
    assert_eq!(project.store().scores().tables.len(), 2, "the level's and the game's");
}
