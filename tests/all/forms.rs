//! What is typed is never lost, and undo shows what it undid.

use crate::app::Window;
use crate::support::*;
use egui::{Event, Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;

fn studio(project: &Project) -> Window {
    let mut window = Window::open(project, Some("scenarios/a.toml"), true);
    window.click("Studio");
    window
}

impl Window {
    pub fn type_into(&mut self, label: &str, text: &str) {
        self.0.get_by_role_and_label(Role::TextInput, label).click();
        self.0.run_steps(3);
        self.type_text(text);
    }

    pub fn file(&self, project: &Project, name: &str) -> String {
        self.0.state().workspace().documents().text(&project.path(name)).unwrap()
    }

    fn click_in_script(&mut self) {
        self.drag([640.0, 380.0].into(), [640.0, 380.0].into());
    }
}

#[test]
fn text_in_the_kind_form_is_kept_however_the_field_is_left() {
    let ways: [fn(&mut Window); 5] = [
        |window| window.click("Stone"),
        |window| window.click("Picture"),
        |window| window.keys(&[Key::F5]),
        |window| window.chord(Modifiers::COMMAND, Key::T),
        |_| {},
    ];
    for leave in ways {
        let project = Project::with_robot("");
        let mut window = studio(&project);
        window.type_into("Help", "It beeps");
        leave(&mut window);
        window.chord(Modifiers::COMMAND, Key::S);
        assert_mentions(&project.read("themes/mod.toml"), &["script = \"robot.rhai\"\nhelp = \"It beeps\""]);
    }
}

#[test]
fn quitting_asks_about_text_that_was_typed_in_the_same_frame() {
    let project = Project::with_robot("");
    let mut window = studio(&project);
    window.type_into("Help", "");
    let quit =
        Event::Key { key: Key::Q, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::COMMAND };
    window.0.input_mut().events.extend([Event::Text("It beeps".into()), quit]);
    window.0.run_steps(4);
    assert!(window.shows("Save your changes?"));
    window.click("Save");
    assert_mentions(&project.read("themes/mod.toml"), &["help = \"It beeps\""]);
}

#[test]
fn text_that_a_field_cannot_take_stays_with_the_reason_and_is_not_called_saved() {
    let project = Project::with_robot("");
    project.change("themes/mod.toml", "anger = 0", "motto = { default = 'Go', max = 4 }");
    let mut window = studio(&project);
    window.0.get_all_by_role(Role::TextInput).find(|field| field.value().as_deref() == Some("Go")).unwrap().click();
    window.0.run_steps(3);
    window.keys(&[Key::End]);
    window.type_text(" on!");
    window.chord(Modifiers::COMMAND, Key::S);
    assert!(window.shows("Not in effect: `motto` must be at most 4") && window.shows("Saved, except for “Motto”"));
    window.keys(&[Key::Backspace, Key::Backspace]);
    window.chord(Modifiers::COMMAND, Key::S);
    assert_mentions(&project.read("themes/mod.toml"), &["default = \"Go o\""]);
}

#[test]
fn a_click_beside_a_dialog_keeps_what_was_typed_in_it() {
    let project = Project::new();
    let mut window = Window::open(&project, None, false);
    window.chord(Modifiers::COMMAND, Key::N);
    window.type_text("Grotto");
    window.0.hover_at([20.0, 700.0].into());
    window.0.run_steps(2);
    let pos = [20.0, 700.0].into();
    let button = egui::PointerButton::Primary;
    let modifiers = Modifiers::NONE;
    // Down and up come in one frame, as the harness's frames are too slow for a click.
    window.0.input_mut().events.extend([true, false].map(|pressed| egui::Event::PointerButton {
        pos,
        button,
        pressed,
        modifiers,
    }));
    window.0.run_steps(3);
    assert!(window.shows("Create"), "the dialog is still open");
    window.click("Create");
    assert_mentions(&window.text(), &["name = \"Grotto\""]);
}

#[test]
fn a_name_typed_for_a_high_score_is_entered_on_leaving() {
    let project = Project::new();
    project.write("scenarios/a.toml", level("boulder", &["#####", "#@*E#", "#####"]));
    let mut window = Window::open(&project, Some("scenarios/a.toml"), false);
    window.keys(&[Key::D, Key::D]);
    window.until_shown("Your name");
    window.type_text("Zoë");
    window.chord(Modifiers::COMMAND, Key::Q);
    let scores = project.store().scores().clone();
    assert_eq!(scores.tables.values().flatten().map(|score| score.name.as_str()).collect::<Vec<_>>(), ["Zoë"; 2]);
}

#[test]
fn tab_indents_the_selected_lines_and_shift_tab_takes_that_back() {
    let script = "fn tick() {\n\n  this.anger = 1;\n}\n";
    let project = Project::with_robot(script);
    let mut window = studio(&project);
    window.click("Edit its script");
    window.click_in_script();
    window.chord(Modifiers::COMMAND, Key::A);
    window.keys(&[Key::Tab, Key::Tab]);
    assert_eq!(
        window.file(&project, "scripts/robot.rhai"),
        "        fn tick() {\n\n          this.anger = 1;\n        }\n"
    );
    for _ in 0..2 {
        window.chord(Modifiers::SHIFT, Key::Tab);
    }
    assert_eq!(window.file(&project, "scripts/robot.rhai"), script);
}

#[test]
fn undo_brings_the_script_that_it_changed_to_the_front() {
    let project = Project::with_robot("fn tick() {}\n");
    let mut window = studio(&project);
    window.click("Edit its script");
    window.click_in_script();
    window.type_text("// mine");
    window.click("Picture");
    window.chord(Modifiers::COMMAND, Key::Z);
    assert!(window.shows("Undid “Typing” in robot.rhai"));
    assert_eq!(window.0.get_by_role(Role::MultilineTextInput).value().unwrap(), "fn tick() {}\n");
}

#[test]
fn undo_in_one_script_never_brings_in_the_text_of_another() {
    let project = Project::with_robot("fn tick() {}\n");
    project.write("scripts/other.rhai", "// other\n");
    project.change("themes/mod.toml", "[kinds.robot]", "[kinds.drone]\nscript = 'other.rhai'\n[kinds.robot]");
    let mut window = studio(&project);
    window.click("Edit its script");
    window.click_in_script();
    window.type_text("// mine");
    window.click("Drone");
    window.click_in_script();
    window.chord(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.file(&project, "scripts/other.rhai"), "// other\n");
}

#[test]
fn a_team_that_is_removed_takes_its_units_along_after_asking() {
    let project = Project::new();
    let unit = |team: u8| format!("[[objects]]\nkind = 'infantry'\nx = {team}\ny = 0\nteam = {team}\n");
    let head =
        "format = 1\ntheme = 'multiwar'\nsize = [6, 1]\n[settings]\nteams = ['A', 'B', 'C']\ncomputer = [2, 3]\n";
    project.write("scenarios/a.toml", [head.to_owned(), unit(1), unit(2), unit(3)].concat());
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    for answer in ["Cancel", "Remove"] {
        assert!(!window.0.state().workspace().documents().is_dirty());
        window.0.get_all_by_label("×").nth(1).unwrap().click();
        window.0.run_steps(3);
        assert!(window.shows("Remove “B”?"));
        window.click(answer);
    }
    window.chord(Modifiers::COMMAND, Key::S);
    let state = project.run(&["scenarios/a.toml"]);
    let units: Vec<_> =
        state["objects"].as_array().unwrap().iter().map(|unit| [&unit["x"], &unit["state"]["team"]]).collect();
    assert_eq!(
        serde_json::json!([units, state["settings"]["teams"], state["settings"]["computer"]]),
        serde_json::json!([[[1, 1], [3, 2]], ["A", "C"], [2]])
    );
}

#[test]
fn a_new_glyph_leaves_every_level_as_it_was_and_a_taken_one_is_refused() {
    let project = Project::with_robot("");
    project.write("scenarios/b.toml", level("mod", &["#@XX#"]));
    project.write("scenarios/c.toml", level("mod", &["#@#"]));
    let mut window = studio(&project);
    for (glyph, theme_has) in [("#", "glyph = \"X\""), ("§", "glyph = \"§\"")] {
        window.type_into("Glyph", "");
        window.chord(Modifiers::COMMAND, Key::A);
        window.type_text(glyph);
        window.chord(Modifiers::COMMAND, Key::S);
        assert_mentions(&project.read("themes/mod.toml"), &[theme_has]);
        assert!(glyph != "#" || window.shows("The glyph `#` belongs to"));
    }
    assert_eq!(project.run(&["scenarios/a.toml"])["layers"]["cave"][1][1], "robot");
    assert_eq!(project.run(&["scenarios/b.toml"])["layers"]["cave"][0][3], "robot");
    assert_eq!(project.read("scenarios/c.toml"), level("mod", &["#@#"]));
}

#[test]
fn the_script_tab_follows_the_kind_that_shows_when_the_chosen_one_goes_away() {
    let project = Project::with_robot("fn tick() {}");
    let mut window = studio(&project);
    window.click("Edit its script");
    project.write("themes/mod.toml", "format = 1\nextends = \"boulder\"\n");
    window.until("the robot is gone", |app| app.workspace().theme().unwrap().kind_named("robot").is_none());
    assert!(!window.shows("This kind has no script"));
}
