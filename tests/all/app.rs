//! The real app, driven by keys and clicks without a display.

use crate::reload::robot;
use crate::support::*;
use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use rockery::authoring::workspace::Edit;
use rockery::engine::content::value::Value;
use rockery::engine::world::{Outcome, World};
use rockery::host::desktop::disk;
use rockery::play::{Mode, Request};
use rockery::ui::workshop::{App, Options};

pub struct Window(pub Harness<'static, App>);

impl Window {
    pub fn open(project: &Project, path: Option<&str>, edit: bool) -> Self {
        let path = path.map(|path| if project.path(path).exists() { project.path(path) } else { path.into() });
        let options =
            Options { files: disk::with_embedded(), data_folder: project.path("data"), path, edit, devices: false };
        let mut window = Self(
            Harness::builder().with_size([1280.0, 760.0]).build_eframe(|context| App::new(&context.egui_ctx, options)),
        );
        window.until("a run is ready", |app| app.play().level().is_none() || app.play().frame().is_some());
        window
    }

    /// By its name under `scenarios/`.
    pub fn edit_built_in(project: &Project, level: &str) -> Self {
        Self::built_in(project, level, Mode::Edit)
    }

    pub fn built_in(project: &Project, level: &str, mode: Mode) -> Self {
        let mut window = Self::open(project, None, false);
        let workspace = window.0.state_mut().workspace_mut();
        workspace.handle(Request::Begin(workspace.files().builtin().join(format!("scenarios/{level}.toml"))));
        workspace.handle(Request::SetMode(mode));
        window.until("a run is ready", |app| app.play().frame().is_some());
        window
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&App) -> bool) {
        eventually(what, || {
            self.0.step();
            holds(self.0.state())
        });
        self.0.run_steps(2);
    }

    #[track_caller]
    pub fn until_world(&mut self, what: &str, holds: impl Fn(&World) -> bool) {
        self.until(what, |app| app.play().frame().is_some_and(|frame| holds(&frame.world)));
    }

    /// For text that only the system's fonts can show, which the harness does not have.
    pub fn allow_missing_letters(&self) {
        self.0.ctx.set_missing_glyph_policy(egui::MissingGlyphPolicy::Tofu);
    }

    pub fn world(&self) -> &World {
        &self.0.state().play().frame().unwrap().world
    }

    /// A running game never lets the harness's own `run` end, so its check for names is called here.
    #[track_caller]
    pub fn settle(&mut self) {
        self.0.run_steps(3);
        self.0.check_accessibility();
    }

    pub fn chord(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn keys(&mut self, keys: &[Key]) {
        for &key in keys {
            // Down and up come in one frame, so that a busy machine cannot turn a tap into a held key.
            let event =
                |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE };
            self.0.input_mut().events.extend([event(true), event(false)]);
            self.settle();
        }
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.until_window(label, |window| window.0.query_all_by_label(label).next().is_some());
        self.0.get_all_by_label(label).last().unwrap().click();
        self.settle();
    }

    #[track_caller]
    pub fn click_containing(&mut self, text: &str) {
        self.0.run_steps(3);
        self.0.get_all_by_label_contains(text).last().unwrap().click();
        self.settle();
    }

    pub fn type_text(&mut self, text: &str) {
        self.0.event(Event::Text(text.into()));
        self.0.run_steps(3);
    }

    pub fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub fn until_shown(&mut self, text: &str) {
        self.until_window(text, |window| window.shows(text));
    }

    #[track_caller]
    fn until_window(&mut self, wanted: &str, holds: impl Fn(&Self) -> bool) {
        let has_come = in_time(|| {
            self.0.step();
            holds(self)
        });
        assert!(has_come, "`{wanted}` never showed among: {}", self.words().join(" | "));
        self.0.run_steps(3);
    }

    /// All the labels in the window.
    pub fn words(&self) -> Vec<String> {
        let nodes = self.0.root().children_recursive().map(|node| node.accesskit_node());
        nodes.filter_map(|node| node.label().or(node.value().filter(|_| node.role() == egui::Role::Label))).collect()
    }

    pub fn drop_file(&mut self, path: &std::path::Path) {
        #[derive(Debug)]
        struct Dropped(std::path::PathBuf);
        impl egui::DroppedFile for Dropped {
            fn path(&self) -> &std::path::Path {
                &self.0
            }

            fn bytes(&self) -> Result<Vec<u8>, String> {
                std::fs::read(&self.0).map_err(|error| error.to_string())
            }
        }
        self.0.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path.into())));
        self.0.run_steps(3);
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.drag_with(PointerButton::Primary, Modifiers::NONE, &[from, to]);
    }

    pub fn drag_with(&mut self, button: PointerButton, modifiers: Modifiers, path: &[Pos2]) {
        let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        let moves = path[1..].iter().map(|&pos| Event::PointerMoved(pos));
        let start = [Event::ModifiersChanged(modifiers), Event::PointerMoved(path[0]), press(path[0], true)];
        for event in start.into_iter().chain(moves).chain([press(path[path.len() - 1], false)]) {
            self.0.event(event);
            self.0.run_steps(2);
        }
        self.0.event(Event::ModifiersChanged(Modifiers::NONE));
        self.0.step();
    }

    pub fn click_at(&mut self, pos: Pos2) {
        self.drag_with(PointerButton::Primary, Modifiers::NONE, &[pos]);
    }

    /// Where the last control of this name is.
    #[track_caller]
    pub fn rect_of(&self, label: &str) -> egui::Rect {
        self.0.get_all_by_label(label).last().unwrap().rect()
    }

    /// Types a new value into a text field or a number.
    #[track_caller]
    pub fn fill_in(&mut self, label: &str, text: &str) {
        let is_field = |node: &egui_kittest::Node<'_>| node.accesskit_node().role() != egui::Role::Label;
        self.0.get_all_by_label(label).rfind(is_field).unwrap().focus();
        self.0.run_steps(3);
        self.chord(Modifiers::COMMAND, Key::A);
        self.type_text(text);
    }

    pub fn cell(&self, x: i32, y: i32) -> Pos2 {
        self.0.state().cell_in_window(x, y).unwrap()
    }

    pub fn click_cell(&mut self, x: i32, y: i32) {
        self.drag(self.cell(x, y), self.cell(x, y));
    }

    pub fn text(&self) -> String {
        self.0.state().play().draft().unwrap().level.at.source.text.clone()
    }
}

pub fn kind_at(app: &App, x: i32, y: i32) -> String {
    let frame = app.play().frame().unwrap();
    frame.setup.theme()[frame.world.layers[0].get(rockery::engine::content::grid::CellPos::new(x, y)).unwrap().kind]
        .name
        .to_string()
}

#[test]
fn a_level_is_made_from_nothing_saved_and_won() {
    let project = Project::new();
    let mut window = Window::open(&project, None, false);
    window.chord(Modifiers::COMMAND, Key::N);
    window.0.event(Event::Text("My cave".into()));
    window.click("Boulder Dash");
    window.click("Create");
    window.click("Earth");
    window.drag(window.cell(2, 2), window.cell(6, 2));
    for (kind, x) in [("Player 1", 2), ("House", 4)] {
        window.click(kind);
        window.click_cell(x, 2);
    }
    window.chord(Modifiers::COMMAND, Key::S);
    assert_mentions(
        &project.read("data/projects/my-boulder-dash/scenarios/boulder/my-cave.toml"),
        &["name = \"My cave\"", "# @.E..  "],
    );
    window.click("Stone");
    window.click_cell(10, 10);
    window.keys(&[Key::F5, Key::ArrowRight, Key::ArrowRight]);
    window.until_world("the level is won", |world| world.outcome == Outcome::Won);
    window.keys(&[Key::F5]);
    assert!(window.0.state().workspace().documents().is_dirty(), "winning a test keeps unsaved edits");
    assert_mentions(&window.text(), &["# @.E..  ", "#         O"]);
}

#[test]
fn painting_in_mid_play_changes_the_run_and_the_level_but_play_changes_no_level() {
    let project = Project::new();
    project.write("scenarios/a.toml", level("boulder", &["#######", "#@....#", "#######"]));
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    window.keys(&[Key::F5, Key::ArrowRight, Key::ArrowRight]);
    window.until("the player has dug", |app| kind_at(app, 3, 1) == "player_1");
    window.click("Earth");
    window.click_cell(2, 1);
    window.click("Old wall");
    window.click_cell(5, 1);
    window.until("the run has both", |app| [2, 3, 5].map(|x| kind_at(app, x, 1)) == ["earth", "player_1", "old_wall"]);
    assert_mentions(&window.text(), &["#@...=#"]);
    window.chord(Modifiers::COMMAND, Key::Z);
    window.until("undo reaches the run", |app| kind_at(app, 5, 1) == "earth");
}

#[test]
fn a_slider_changes_the_next_tick() {
    let project = Project::with_robot("fn tick() { this.anger += this.stride; }");
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    window.keys(&[Key::F5, Key::Period]);
    window.until_world("it has ticked", |world| world.tick > 0);
    window.click("Tuning");
    window.0.get_by_role_and_label(egui::Role::Slider, "Stride").scroll_to_me();
    window.0.run_steps(8);
    let slider = window.0.get_by_role_and_label(egui::Role::Slider, "Stride").rect();
    window.drag(slider.center(), slider.right_center() + egui::vec2(20.0, 0.0));
    let tick = window.world().tick;
    let before = robot(window.0.state().workspace(), "anger").as_int().unwrap();
    window.keys(&[Key::Period]);
    window.until_world("one more tick is made", |world| world.tick == tick + 1);
    assert_eq!(robot(window.0.state().workspace(), "anger"), Value::Int(before + 9));
    window.chord(Modifiers::COMMAND, Key::S);
    assert_mentions(&project.read("themes/mod.toml"), &["default = 9"]);
}

#[test]
fn the_keyboard_alone_draws_fills_and_undoes() {
    let project = Project::new();
    let text = level("boulder", &["######", "#    #", "#    #", "######"]);
    project.write("scenarios/a.toml", &text);
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    window.keys(&[Key::ArrowDown, Key::ArrowRight, Key::S, Key::F3, Key::ArrowRight, Key::F3, Key::ArrowRight, Key::E]);
    window.chord(Modifiers::ALT, Key::F);
    window.keys(&[Key::ArrowDown, Key::Enter]);
    assert_mentions(&window.text(), &["#OO..#\n#....#"]);
    for _ in 0..4 {
        window.chord(Modifiers::COMMAND, Key::Z);
    }
    assert_eq!(window.text(), text);
}

#[test]
fn unsaved_work_is_offered_back_after_a_crash_and_leaving_asks() {
    let project = Project::with_robot("");
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    window.click("Stone");
    window.click_cell(3, 1);
    window.chord(Modifiers::COMMAND, Key::Q);
    window.click("Cancel");
    window.until("a copy is kept", |_| {
        std::fs::read_dir(project.path("data/recovery"))
            .is_ok_and(|files| files.flatten().any(|file| file.path().extension().is_some_and(|end| end == "json")))
    });
    drop(window);
    eventually("the first window's lock is gone", || project.lost_work().is_some());
    let mut window = Window::open(&project, None, false);
    window.click("Restore");
    assert_mentions(&window.text(), &["#X O  @#"]);
}

#[test]
fn a_win_sets_a_high_score_and_leads_to_the_next_level() {
    let project = Project::new();
    project.write("scenarios/a.toml", level("boulder", &["#####", "#@*E#", "#####"]));
    project.write("scenarios/b.toml", level("boulder", &["#####", "#@..#", "#####"]));
    let mut window = Window::open(&project, Some("scenarios/a.toml"), false);
    window.keys(&[Key::D, Key::D]);
    window.click("Next cave");
    window.until("the next level runs", |app| app.play().frame().is_some_and(|frame| frame.setup.level.name == "B"));
    let scores = project.store().scores().clone();
    assert_eq!(
        scores.tables.values().flatten().map(|score| (score.name.as_str(), score.points > 10)).collect::<Vec<_>>(),
        [("Player", true)]
    );

    window.keys(&[Key::ArrowRight]);
    window.until("the player has moved", |app| kind_at(app, 2, 1) == "player_1");
    window.keys(&[Key::F8]);
    let mut later = Window::open(&project, Some("scenarios/b.toml"), false);
    later.keys(&[Key::F9]);
    later.until("the saved game is back", |app| app.play().frame().is_some() && kind_at(app, 2, 1) == "player_1");
}

#[test]
fn after_an_edit_has_copied_a_built_in_game_the_next_level_is_the_copys() {
    let project = Project::new();
    let mut window = Window::edit_built_in(&project, "gnomekoban/first-delivery");
    window.0.state_mut().workspace_mut().apply(Edit::level("Rename", |level, _| level.name = "Mine".into()));
    window.chord(Modifiers::COMMAND, Key::S);
    let copy = window.0.state().play().level().unwrap().parent().unwrap().to_path_buf();
    window.0.state_mut().workspace_mut().handle(Request::SetMode(Mode::Play));
    let moves =
        [(Key::ArrowDown, 2), (Key::ArrowRight, 4), (Key::ArrowLeft, 3), (Key::ArrowUp, 2), (Key::ArrowRight, 3)];
    for key in moves.into_iter().flat_map(|(key, times)| vec![key; times]) {
        let tick = window.world().tick;
        window.keys(&[key]);
        window.until_world("it has moved", |world| world.tick > tick);
    }
    window.until("the card takes a click", |app| app.play().end_card().is_some() && app.play().can_dismiss());
    window.click("Next puzzle");
    let next = window.0.state().play().level().unwrap();
    assert!(next.starts_with(&copy) && !next.ends_with("first-delivery.toml") && copy.starts_with(project.path("")));
}

#[test]
fn the_drag_that_copies_a_built_in_game_goes_on_to_its_end() {
    let project = Project::new();
    let mut window = Window::edit_built_in(&project, "boulder/first-steps");
    window.click("Tuning");
    let worth =
        |window: &Window| window.0.get_all_by_role_and_label(egui::Role::Slider, "Worth").next().unwrap().rect();
    window.0.get_all_by_role_and_label(egui::Role::Slider, "Worth").next().unwrap().scroll_to_me();
    window.0.run_steps(8);
    let slider = worth(&window);
    let path: Vec<Pos2> = (0..=12).map(|step| slider.lerp_inside([0.05 + step as f32 / 10.0, 0.5])).collect();
    window.drag_with(PointerButton::Primary, Modifiers::NONE, &path);
    let node = window.0.get_all_by_role_and_label(egui::Role::Slider, "Worth").next().unwrap().accesskit_node();
    assert_eq!(node.numeric_value(), node.max_numeric_value());
    assert!(node.numeric_value().unwrap() > 1.0);
}

#[test]
fn a_rebound_key_is_kept_between_starts() {
    let project = Project::with_robot("");
    let mut window = Window::open(&project, Some("scenarios/a.toml"), false);
    window.keys(&[Key::P]);
    window.click("Change the keys…");
    window.click("A");
    window.keys(&[Key::J]);
    window.click("Close");
    let mut later = Window::open(&project, Some("scenarios/a.toml"), false);
    later.keys(&[Key::J]);
    later.until("the player has moved", |app| kind_at(app, 5, 1) == "player_1");
}

#[test]
fn the_edit_password_is_asked_for_and_stored_hashed() {
    let project = Project::with_robot("");
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    window.0.get_by_role(egui::Role::PasswordInput).focus();
    window.0.run_steps(3);
    window.type_text("Sesame");
    window.keys(&[Key::Enter]);
    window.chord(Modifiers::COMMAND, Key::S);
    assert!(
        project.read("scenarios/a.toml").contains("password = ")
            && !project.read("scenarios/a.toml").contains("Sesame")
    );
    for (typed, opens) in [("sesame", false), ("Sesame", true)] {
        let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
        window.type_text(typed);
        window.click("Unlock");
        assert_eq!(window.0.query_by_label("Pencil").is_some(), opens);
    }
}
