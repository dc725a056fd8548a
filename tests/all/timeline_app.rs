//! The timeline, proofs and the solver, in the real app.

use crate::app::{Window, kind_at};
use crate::support::*;
use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;
use rockery::authoring::proofs::Proof;
use rockery::engine::world::Outcome;
use rockery::ui::workshop::App;

fn hold(window: &mut Window, key: Key, pressed: bool) {
    window.0.event(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE });
    window.0.run_steps(2);
}

fn rewind_to_start(window: &mut Window) {
    hold(window, Key::Backspace, true);
    window.until_world("it is back at the start", |world| world.tick == 0);
    hold(window, Key::Backspace, false);
}

fn proof(app: &App) -> Option<&Proof> {
    app.workspace().proofs().of(app.play().level()?)
}

/// A robot that walks right, `stride` cells a tick, and kills the player if it lands right on it.
const HUNTER: &str = r#"fn tick() {
    if is([this.stride, 0], "player") { lose("The robot got you."); } else if is([this.stride, 0], "empty") { step([this.stride, 0]); }
}"#;

#[test]
fn die_rewind_move_a_slider_and_the_same_inputs_survive() {
    let project = Project::with_robot(HUNTER);
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    window.keys(&[Key::F5]);
    window.until_world("the robot wins", |world| world.outcome == Outcome::Lost);
    let death = window.world().tick;
    window.click("What killed me?");
    window.until("it is answered", |app| app.play().why().is_some());
    assert_eq!(window.0.state().play().why().unwrap().causes[0].by(), "robot at 5,1");
    window.0.get_by_label("robot.rhai:2");

    rewind_to_start(&mut window);
    window.click("Tuning");
    window.0.get_by_role_and_label(egui::Role::Slider, "Stride").scroll_to_me();
    window.0.run_steps(8);
    let slider = window.0.get_by_role_and_label(egui::Role::Slider, "Stride").rect();
    window.drag(slider.left_center() + egui::vec2(4.0, 0.0), slider.center() - egui::vec2(slider.width() * 0.25, 0.0));
    window.until("the new future is known", |app| {
        app.play().forecast().is_some_and(|forecast| (forecast.outcome, forecast.tick) == (Outcome::Playing, death))
    });
    assert!(!window.0.state().play().forecast().unwrap().trails.is_empty());
    window.keys(&[Key::P]);
    window.until_world("the inputs have been played again", |world| world.tick == death);
    assert_eq!(window.world().outcome, Outcome::Playing);
}

#[test]
fn a_rewound_run_gets_its_life_back_and_sets_no_high_score() {
    let project = Project::new();
    project.write("scenarios/campaign.toml", "format = 1\nlives = 1\n");
    project.write(
        "scenarios/a.toml",
        level("boulder", &["#######", "#O....#", "# ....#", "# ....#", "#@*E..#", "#######"]),
    );
    let mut window = Window::open(&project, Some("scenarios/a.toml"), false);
    window.keys(&[Key::Enter]);
    window.until_world("the stone falls on the player", |world| world.outcome == Outcome::Lost);
    rewind_to_start(&mut window);
    window.keys(&[Key::ArrowRight, Key::ArrowRight]);
    window.until_world("the level is won", |world| world.outcome == Outcome::Won);
    window.click("Back to the library");
    let scores = &window.0.state().play().store().scores();
    assert!(scores.tables.is_empty() && scores.won.len() == 1, "{scores:?}");
}

#[test]
fn steps_go_both_ways_a_watched_cell_pauses_and_a_loop_repeats() {
    let project = Project::with_robot(HUNTER.replace("lose(\"The robot got you.\");", "").as_str());
    let mut window = Window::open(&project, Some("scenarios/a.toml"), false);
    window.keys(&[Key::Period, Key::Period]);
    window.until_world("two ticks are made", |world| world.tick == 2);
    window.keys(&[Key::Comma]);
    window.until("one is undone", |app| kind_at(app, 2, 1) == "robot");
    window.click_cell(5, 1);
    window.click("Pause when it changes");
    window.click("Take over from here");
    window.until("the change is explained", |app| app.play().why().is_some_and(|why| !why.causes.is_empty()));
    assert_eq!((window.world().tick, kind_at(window.0.state(), 5, 1).as_str()), (4, "robot"));
    window.click("Pause when it changes");
    window.click("Loop");
    for tick in [1, 4, 1] {
        window.until_world("the loop comes round", |world| if tick == 1 { world.tick < 4 } else { world.tick == 4 });
    }
    assert_eq!(window.0.state().play().frame().unwrap().timeline.last, 4);
}

#[test]
fn a_win_is_stored_an_edit_breaks_it_and_the_solver_mends_it() {
    let project = Project::new();
    project.write("scenarios/a.toml", level("boulder", &["######", "#@..E#", "#....#", "######"]));
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    window.until("it is unproven", |app| proof(app) == Some(&Proof::Unproven));
    window.keys(&[Key::F5, Key::ArrowRight, Key::ArrowRight, Key::ArrowRight]);
    window.click("Store as the solution");
    window.until("it is proven", |app| matches!(proof(app), Some(Proof::Proven(_))));
    window.keys(&[Key::F10]);
    window.until("the test is written", |_| project.path("tests/a-1.toml").exists());
    window.chord(Modifiers::COMMAND, Key::S);
    assert_mentions(&project.rockery(&["verify"]).out, &["2 passed, 0 failed"]);

    project.change("scenarios/a.toml", "#@..E#", "#@.=E#");
    window.until("it is broken", |app| matches!(proof(app), Some(Proof::Broken(0, _))));
    window.click("Proof broken");
    window.click("Open at tick 0");
    window.until("the solution lies ahead", |app| app.play().forecast().is_some());
    assert_eq!(window.world().tick, 0);
    window.click("Search for a solution");
    window.click("Store it");
    window.until("it is proven again", |app| matches!(proof(app), Some(Proof::Proven(_))));
}

#[test]
fn a_changed_script_breaks_the_other_levels_at_the_first_tick_that_differs() {
    let project = Project::with_robot("fn tick() {}");
    project.write("scenarios/b.toml", level("mod", &["########", "#X@...E#", "########"]));
    project.rockery(&["run", "scenarios/b.toml", "--input", "right*4", "--record", "scenarios/b.replay"]);
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    let other = project.path("scenarios/b.toml");
    window.until("it is proven", |app| app.workspace().proofs().of(&other) == Some(&Proof::Proven(4)));
    project.write("scripts/robot.rhai", "fn tick() { if ticks_done() == 1 { put([4, 0], \"old_wall\"); } }");
    window.until("it is broken", |app| matches!(app.workspace().proofs().of(&other), Some(Proof::Broken(2, _))));
    window.click("Unproven");
    window.click("Open at tick 2");
    window.until("it is open there", |app| {
        app.play().frame().is_some_and(|frame| frame.world.tick == 2 && frame.setup.level.path() == other)
    });
}

#[test]
fn shift_alone_keeps_the_future_although_the_game_fires_with_it() {
    let project = Project::with_robot("fn tick() {}");
    let mut window = Window::open(&project, Some("scenarios/a.toml"), false);
    window.keys(&[Key::Period; 4]);
    window.until_world("four ticks are made", |world| world.tick == 4);
    rewind_to_start(&mut window);
    hold(&mut window, Key::ShiftLeft, true);
    window.keys(&[Key::Period]);
    window.until_world("one is played again", |world| world.tick >= 1);
    assert_eq!((window.world().tick, window.0.state().play().frame().unwrap().timeline.last), (1, 4));
}
