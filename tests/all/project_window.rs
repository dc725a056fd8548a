//! Making a game through the window alone, and the window's tabs and memory.

use crate::app::Window;
use crate::support::*;
use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use rockery::engine::world::Outcome;

impl Window {
    fn click_the(&mut self, role: Role, label: &str) {
        self.0.run_steps(3);
        let found = self.0.query_all_by_label(label).rfind(|node| node.accesskit_node().role() == role);
        found.unwrap_or_else(|| panic!("no {role:?} `{label}` shows")).click();
        self.0.run_steps(3);
    }

    /// Answers a dialog that asks for a name, choosing these things in it.
    fn name(&mut self, name: &str, choices: &[&str]) {
        self.type_text(name);
        for choice in choices {
            self.click(choice);
        }
        self.keys(&[Key::Enter]);
    }

    fn replace_script(&mut self, text: &str) {
        self.0.get_by_role(Role::MultilineTextInput).focus();
        self.0.run_steps(3);
        self.chord(Modifiers::COMMAND, Key::A);
        self.type_text(text);
    }

    fn set_number(&mut self, label: &str, number: &str) {
        self.click_the(Role::SpinButton, label);
        self.chord(Modifiers::COMMAND, Key::A);
        self.type_text(number);
    }

    fn paint(&mut self, kind: &str, cells: &[(i32, i32)]) {
        self.click_the(Role::Button, kind);
        for &(x, y) in cells {
            self.click_cell(x, y);
        }
    }

    /// Each key is one turn.
    fn take_turns(&mut self, keys: &[Key]) {
        for &key in keys {
            let tick = self.world().tick;
            self.keys(&[key]);
            self.until_world("the turn is taken", |world| world.tick > tick);
        }
    }

    fn tabs(&self) -> Vec<String> {
        let is_document = |node: &egui_kittest::Node<'_>| node.rect().top() < 45.0;
        self.0
            .query_all_by_role(Role::Tab)
            .filter(is_document)
            .filter_map(|node| node.accesskit_node().label())
            .collect()
    }
}

/// The scripts that the manual's first part has its reader type.
fn scripts_of_the_manual() -> Vec<String> {
    let page = std::fs::read_to_string(repository().join("docs/game-from-nothing.md")).unwrap();
    page.split("```").filter_map(|block| block.strip_prefix("rhai\n")).map(String::from).collect()
}

#[test]
fn a_game_is_made_won_packed_and_found_again_through_the_window_alone() {
    let project = Project::new();
    let [hero, game] = &scripts_of_the_manual()[..] else { panic!("the manual has two scripts") };
    let mut window = Window::open(&project, None, false);
    window.click("New project…");
    window.type_text("Coin cave");
    window.click("Blank");
    window.click("Choose…");
    window.name(project.path("mine").to_str().unwrap(), &[]);
    window.click("Create");

    window.click("Studio");
    window.click("Setup");
    window.set_number("Ticks a second", "0");
    window.click("World");
    window.click("Add a layer…");
    window.name("things", &[]);
    window.click("Values");
    window.click("Add a var…");
    window.name("coins", &[]);
    window.click("Controls");
    window.click("Add an action…");
    window.name("grab", &[]);
    window.click("Add a key…");
    window.keys(&[Key::G]);
    window.click("New kind…");
    window.name("coin", &["Something that stays", "ground"]);
    window.click("New kind…");
    window.name("hero", &["A hero", "things"]);
    window.click("Edit its script");
    window.replace_script(hero);
    window.click("Setup");
    window.click("General");
    window.click("Create");
    window.replace_script(game);

    window.click_the(Role::Tab, "First");
    window.paint("Hero", &[(1, 1)]);
    window.paint("Coin", &[(2, 1)]);
    window.chord(Modifiers::COMMAND, Key::N);
    window.type_text("Second");
    window.set_number("Width", "6");
    window.set_number("Height", "4");
    window.click("Create");
    window.paint("Hero", &[(1, 1)]);
    window.paint("Coin", &[(1, 2), (2, 2)]);
    window.click_the(Role::TreeItem, "Campaign");
    window.set_number("Lives", "5");
    window.chord(Modifiers::COMMAND, Key::S);
    assert_eq!(project.check(&["mine/coin-cave"]), [""; 0]);
    assert_mentions(&project.read("mine/coin-cave/scenarios/coin_cave/second.toml"), &["size = [6, 4]"]);

    window.click("Library");
    window.click("First");
    window.click("Start");
    window.take_turns(&[Key::ArrowRight, Key::G]);
    window.click("Next level");
    window.click("Start");
    window.take_turns(&[Key::ArrowDown, Key::G, Key::ArrowRight, Key::G]);
    assert_eq!((&window.world().outcome, window.0.state().play().progress().lives), (&Outcome::Won, Some(5)));
    window.chord(Modifiers::COMMAND, Key::L);
    window.click("File");
    window.click_containing("Make a pack…");
    window.click("Choose where…");
    window.name(project.path("coins.rockery").to_str().unwrap(), &[]);
    window.until_shown("Packed 1 theme, 2 levels");
    drop(window);

    let mut later = Window::open(&project, None, false);
    later.click_containing("Coin cave 2/2");
    later.click("Edit the project");
    assert!(later.tabs().contains(&"Second".into()), "{:?}", later.tabs());
    assert_eq!(
        project.run(&["coins.rockery", "--level", "second", "--input", "down grab right grab"])["outcome"],
        "won"
    );
}

fn two_levels() -> (Project, Window) {
    let project = Project::with_robot("");
    project.write("scenarios/b.toml", level("mod", &["#####", "#@ E#", "#####"]));
    let window = Window::open(&project, Some("scenarios/a.toml"), true);
    (project, window)
}

#[test]
fn several_documents_stay_open_with_their_unsaved_changes() {
    let (project, mut window) = two_levels();
    window.paint("Stone", &[(3, 1)]);
    window.click_the(Role::TreeItem, "B");
    window.paint("Earth", &[(2, 1)]);
    window.click_the(Role::TreeItem, "robot.rhai");
    window.replace_script("fn tick() {}");
    assert_eq!(window.tabs(), ["A", "B", "robot.rhai"]);
    window.click("Close B");
    window.click_the(Role::Tab, "A");
    assert_mentions(&window.text(), &["#X O  @#"]);
    assert_eq!((window.tabs().len(), window.0.state().workspace().documents().unsaved_paths().count()), (2, 3));
    for _ in 0..2 {
        window.chord(Modifiers::COMMAND, Key::Z);
    }
    assert!(window.text().contains("#@ E#"), "undo goes to the level that it changes");
    window.chord(Modifiers::COMMAND, Key::Y);
    window.chord(Modifiers::COMMAND, Key::S);
    assert!(
        project.read("scenarios/a.toml").contains("#X O  @#") && project.read("scenarios/b.toml").contains("#@.E#")
    );
}

#[test]
fn the_tabs_the_panels_and_the_size_come_back_at_the_next_start() {
    let (project, mut window) = two_levels();
    window.click_the(Role::TreeItem, "B");
    window.click("Console");
    let palette = window.0.get_by_label("Palette").rect();
    let edge = egui::pos2(window.0.get_by_label("The level").rect().left(), 300.0);
    window.drag(edge - egui::vec2(0.5, 0.0), edge + egui::vec2(90.0, 0.0));
    let moved = window.0.get_by_label("The level").rect().left();
    assert!(moved > edge.x + 50.0 && palette.left() > 100.0);
    window.click_the(Role::TreeItem, "robot.rhai");
    window.chord(Modifiers::COMMAND, Key::Q);
    drop(window);

    let size = serde_json::to_value(rockery::ui::workshop::window_shape(&project.path("data"))).unwrap();
    assert_eq!(size["size"], serde_json::json!([1280, 760]));
    let mut later = Window::open(&project, None, false);
    assert_eq!(later.tabs(), ["A", "B", "robot.rhai"]);
    assert!(later.shows("Open in my editor"), "the script is in front");
    later.click_the(Role::Tab, "B");
    assert!((later.0.get_by_label("The level").rect().left() - moved).abs() < 2.0);
}

#[test]
fn a_damaged_or_outdated_memory_of_the_window_costs_nothing() {
    let layout = r#"{"layouts":{"Level":{"main":{"Tabs":{"tabs":[],"front":9}},"floating":[]}},"was_at_work":true,
        "projects":[{"project":"/gone","level":"/gone/a.toml","front":"/gone/a.toml","tabs":["/gone/b.toml"]}]}"#;
    for text in [layout, "{\"layouts\": 3"] {
        let project = Project::with_robot("");
        project.write("data/window.json", text);
        assert!(Window::open(&project, None, false).shows("Boulder Dash"));
        assert!(Window::open(&project, Some("scenarios/a.toml"), true).shows("Palette"));
    }
}

#[test]
fn the_tree_renames_deletes_searches_and_creates_what_is_missing() {
    let (project, mut window) = two_levels();
    let menu = |window: &mut Window, row: &str, entry: &str| {
        window.0.get_by_role_and_label(Role::TreeItem, row).click_secondary();
        window.click(entry);
    };
    menu(&mut window, "robot.rhai", "Rename…");
    window.name("droid", &[]);
    assert_mentions(&window.file(&project, "themes/mod.toml"), &["script = \"droid.rhai\""]);
    menu(&mut window, "droid.rhai", "Delete…");
    assert!(window.shows("mod.toml:6: script = \"droid.rhai\""));
    window.click("Delete");
    assert_eq!(window.0.state().play().errors().count(), 1);
    window.click("Create");
    assert_eq!(window.0.state().play().errors().count(), 0);
    window.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::F);
    window.type_text("cells a tick");
    window.click_containing("cells a tick");
    assert_eq!(window.tabs().last().unwrap(), "Theme: mod");
}

#[test]
fn a_changed_game_says_whose_copy_it_is_and_leads_back_to_the_original() {
    let project = Project::new();
    let mut window = Window::edit_built_in(&project, "boulder/first-steps");
    window.paint("Stone", &[(4, 1)]);
    window.click("My Boulder Dash: 1 change to Boulder Dash");
    assert!(window.shows("scenarios/boulder/first-steps.toml"));
    window.click("Play the original");
    window.click("Save");
    assert!(window.shows("My Boulder Dash 0/12") && !window.shows("Edit the project"));
    window.click_containing("My Boulder Dash 0/12");
    window.click("Remove…");
    window.click("Remove");
    assert!(!window.shows("My Boulder Dash 0/12") && project.path("data/removed/my-boulder-dash/pack.toml").exists());
}

#[test]
fn a_pack_is_offered_without_the_level_that_is_in_its_way() {
    let (project, mut window) = two_levels();
    window.click("File");
    window.click_containing("Make a pack…");
    window.click("Choose where…");
    window.name(project.path("out.rockery").to_str().unwrap(), &[]);
    window.click("Pack without that level");
    window.until_shown("Packed 1 theme, 1 level");
    assert!(project.path("scenarios/a.toml").exists() && project.rockery(&["check", "out.rockery"]).status == 0);
}

#[test]
fn a_door_to_a_level_that_is_gone_shows_in_problems() {
    let theme = "kinds.door = { glyph = 'D', sprite = false, state.to = { type = 'level', default = 'b' } }";
    let project =
        Project::with_game(theme, "fn tick() { if at(1, 0).kind == \"door\" { go_to(at(1, 0).to); } }", &[".D"]);
    project.write("scenarios/b.toml", level("g", &[".."]));
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    assert!(window.shows("No problems."));
    std::fs::remove_file(project.path("scenarios/b.toml")).unwrap();
    window.until_shown("Problems (1)");
}

#[test]
fn searching_leaves_the_panel_as_wide_as_it_was_and_selects_what_it_found() {
    let project = Project::with_robot("// the needle\n");
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    let before = window.rect_of("Files");
    window.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::F);
    window.type_text("needle");
    window.click_containing("the needle");
    assert_eq!(window.rect_of("Files"), before);
    window.type_text("pin");
    window.chord(Modifiers::COMMAND, Key::S);
    assert_eq!(project.read("scripts/robot.rhai"), "// the pin\n");
}
