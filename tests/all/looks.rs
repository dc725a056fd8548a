//! The workshop in a small window and in the light look: nothing is cut off, covered or nameless.

use crate::app::Window;
use crate::support::*;
use egui::accesskit::Toggled;
use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::{NodeT, Queryable};

fn small(project: &Project, level: &str) -> Window {
    let mut window = Window::edit_built_in(project, level);
    window.0.set_size([1024.0, 640.0].into());
    window.settle();
    window
}

fn beyond_the_right_edge(window: &Window) -> Vec<String> {
    let controls = window.0.root().children_recursive().filter(|node| {
        egui::accessibility::is_input(node.accesskit_node().role()) && node.accesskit_node().raw_bounds().is_some()
    });
    // Long lines of code scroll.
    controls
        .filter(|node| node.rect().right() > 1025.0 && node.accesskit_node().role() != Role::MultilineTextInput)
        .filter_map(|node| node.accesskit_node().label())
        .collect()
}

#[test]
fn every_tab_of_every_game_has_names_and_fits_a_small_window() {
    let project = Project::new();
    for game in ["boulder", "gnome_stones", "gold_seeker", "multiwar", "egg_shooter", "wick"] {
        let first = bundled(game).remove(0);
        let mut window = small(&project, &format!("{game}/{}", first.level.path().file_stem().unwrap().display()));
        let editor = ["Layers", "Inspector", "Tuning", "Why", "Level", "Proofs", "Console", "Profiler"];
        for tab in editor.into_iter().chain(["Studio", "Picture", "Script", "Sounds", "Setup", "Kind"]) {
            window.click(tab);
            assert_eq!(beyond_the_right_edge(&window), [""; 0], "in {tab} of {game}");
        }
        window.click("Table");
    }
}

#[test]
fn a_switch_in_a_menu_has_a_tick() {
    let project = Project::with_robot("");
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    let mut states = Vec::new();
    for _ in 0..2 {
        window.click("View");
        states.push(window.0.get_by_label_contains("Dim the other layers").accesskit_node().toggled());
        window.click_containing("Dim the other layers");
    }
    assert_eq!(states, [Some(Toggled::False), Some(Toggled::True)]);
}

#[test]
fn a_message_lies_in_the_status_bar() {
    let project = Project::with_robot("");
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    window.chord(Modifiers::COMMAND, Key::S);
    assert!(window.rect_of("Everything is saved.").top() > 760.0 - 26.0);
}

#[test]
fn the_controls_of_a_form_line_up() {
    let project = Project::with_robot("");
    project.write("themes/mod.toml", format!("{ROBOT_THEME}a_rather_long_name = 'x'\nis_on = true\n"));
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    window.click("Object");
    window.click_cell(1, 1);
    let controls = [(Role::SpinButton, "Anger"), (Role::TextInput, "A rather long name"), (Role::CheckBox, "Is on")];
    let lefts = controls.map(|(role, name)| window.0.get_by_role_and_label(role, name).rect().left());
    assert!(lefts.iter().all(|left| (left - lefts[0]).abs() < 1.0), "{lefts:?}");
}

#[test]
fn problems_takes_little_room_until_it_has_more_to_say() {
    let project = Project::with_game("", "", &["..."]);
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    let top = |window: &Window| window.0.get_by_role_and_label(Role::Tab, "Console").rect().top();
    let small = top(&window);
    assert!(small > 600.0, "{small}");
    project.write("scripts/game.rhai", "fn tick() { one(); two(); three(); four(); }");
    window.until_shown("four");
    assert!(top(&window) < small - 50.0);
}

fn contrast(one: egui::Color32, other: egui::Color32) -> f32 {
    let [one, other] = [one, other].map(|colour| {
        let linear = egui::Rgba::from(colour);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
    });
    (one / other).max(other / one)
}

/// 4.5 is what WCAG asks of body text.
#[test]
fn text_stands_out_in_both_looks() {
    let project = Project::new();
    let window = Window::open(&project, None, false);
    for theme in [egui::Theme::Dark, egui::Theme::Light] {
        let visuals = window.0.ctx.style_of(theme).visuals.clone();
        for ground in [visuals.panel_fill, visuals.extreme_bg_color] {
            for ink in [visuals.text_color(), visuals.weak_text_color(), visuals.error_fg_color, visuals.warn_fg_color]
            {
                assert!(contrast(ground.blend(ink), ground) >= 4.5, "{ink:?} on {ground:?}");
            }
        }
    }
}
