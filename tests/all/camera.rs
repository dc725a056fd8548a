//! The camera in play.

use crate::app::Window;
use crate::support::*;
use egui::{Key, Pos2, Rect, vec2};
use rockery::engine::draw::Motion;
use rockery::engine::world::Outcome;
use rockery::ui::player::view::camera::Camera;

#[test]
fn the_board_keeps_its_size_when_the_hero_leaves_it() {
    let project = Project::new();
    project.write("scenarios/a.toml", level("boulder", &["#####", "#O..#", "# ..#", "# ..#", "#@*E#", "#####"]));
    let mut window = Window::open(&project, Some("scenarios/a.toml"), false);
    let zoom = |camera: &mut Camera, window: &Window, height: usize| {
        let rect = Rect::from_min_size(Pos2::ZERO, vec2(800.0, height as f32));
        camera
            .shoot(rect, rect.width(), window.0.state().play().frame().unwrap(), &Motion::default(), 1.0, 0.0)
            .view
            .zoom
    };
    let mut cameras: Vec<_> = (100..500).map(|height| (height, Camera::default())).collect();
    let before: Vec<_> = cameras.iter_mut().map(|(height, camera)| zoom(camera, &window, *height)).collect();

    window.keys(&[Key::Enter]);
    window.until_world("the stone falls on the player", |world| world.outcome == Outcome::Lost);
    assert!(window.0.state().play().frame().unwrap().followed.is_empty());
    for ((height, camera), before) in cameras.iter_mut().zip(before) {
        assert_eq!(zoom(camera, &window, *height), before, "in a view {height} points high");
    }
}

#[test]
fn the_place_where_the_hero_left_stays_in_view_when_a_card_takes_its_room() {
    let project = Project::new();
    let (wall, row) = ("#".repeat(60), format!("#{}@*E#", ".".repeat(55)));
    project.write("scenarios/a.toml", level("boulder", &[&wall, &row, &wall]));
    let mut window = Window::open(&project, Some("scenarios/a.toml"), false);
    window.keys(&[egui::Key::D, egui::Key::D]);
    window.until_shown("Your name");
    window.until("the house is left of the card", |app| app.cell_in_window(58, 1).unwrap().x < 1280.0 - 384.0);
}
