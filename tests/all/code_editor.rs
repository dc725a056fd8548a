//! The Script tab, through the app.

use crate::app::Window;
use crate::support::*;
use egui::{Key, Modifiers, PointerButton, Role};
use egui_kittest::kittest::{NodeT, Queryable};

const CTRL: Modifiers = Modifiers::COMMAND;

fn coding(script: &str) -> (Project, Window) {
    let project = Project::with_robot(script);
    let window = Window::open(&project, Some("scripts/robot.rhai"), true);
    (project, window)
}

impl Window {
    /// One key at a time, as a person does.
    fn write(&mut self, text: &str) {
        for letter in text.chars() {
            match letter {
                '\n' => self.keys(&[Key::Enter]),
                _ => self.type_text(&letter.to_string()),
            }
        }
    }

    fn code(&self) -> String {
        self.0.get_by_role_and_label(Role::MultilineTextInput, "Code").value().unwrap()
    }

    fn offers(&self) -> Vec<String> {
        self.0.query_all_by_role(Role::ListBoxOption).filter_map(|node| node.accesskit_node().label()).collect()
    }

    /// Selects the first place that has this text.
    fn go_to_text(&mut self, text: &str) {
        self.chord(CTRL, Key::Home);
        self.chord(CTRL, Key::F);
        self.type_text(text);
        self.keys(&[Key::Escape]);
    }
}

#[test]
fn brackets_close_and_blocks_indent_themselves() {
    let (_project, mut window) = coding("");
    window.write("fn tick() {\nif true {\nprint(\"a(\");");
    assert_eq!(window.code(), "fn tick() {\n    if true {\n        print(\"a(\");\n    }\n}");
}

#[test]
fn lines_are_indented_outdented_and_commented_together() {
    let (_project, mut window) = coding("const A = 1;\n  const B = 2;");
    window.chord(CTRL, Key::A);
    window.keys(&[Key::Tab]);
    assert_eq!(window.code(), "    const A = 1;\n      const B = 2;");
    window.chord(CTRL, Key::Slash);
    assert_eq!(window.code(), "    // const A = 1;\n    //   const B = 2;");
    window.chord(CTRL, Key::Slash);
    window.chord(Modifiers::SHIFT, Key::Tab);
    assert_eq!(window.code(), "const A = 1;\n  const B = 2;");
}

#[test]
fn undo_takes_back_a_word_at_a_time() {
    let (_project, mut window) = coding("");
    window.write("// é one two");
    window.chord(CTRL, Key::Z);
    assert_eq!(window.code(), "// é one ");
    window.chord(CTRL, Key::Z);
    assert_eq!(window.code(), "// é ");
    window.chord(CTRL, Key::Y);
    window.write("x");
    assert_eq!(window.code(), "// é one x");
}

#[test]
fn find_counts_and_replace_changes_one_or_all() {
    let (_project, mut window) = coding("// Élan, élan\n// and élan\n");
    window.chord(CTRL, Key::H);
    window.type_text("élan");
    assert!(window.shows("1 of 3"));
    window.keys(&[Key::Tab]);
    window.type_text("zest");
    window.click("Mind capitals");
    window.click("Next match");
    assert!(window.shows("1 of 2"));
    window.click("Replace");
    assert_eq!(window.code(), "// Élan, zest\n// and élan\n");
    window.click("Mind capitals");
    window.click("Replace all");
    assert!(window.shows("Replaced 2"));
    assert_eq!(window.code(), "// zest, zest\n// and zest\n");
}

#[test]
fn go_to_line_puts_the_caret_there() {
    let (_project, mut window) = coding("// a\n// b\n// c\n");
    window.chord(CTRL, Key::G);
    window.type_text("3");
    window.keys(&[Key::Enter, Key::End]);
    window.write("!");
    assert_eq!(window.code(), "// a\n// b\n// c!\n");
}

#[test]
fn completion_knows_what_is_wanted_and_stands_at_the_caret() {
    let (_project, mut window) = coding("");
    for (typed, wanted, unwanted) in [
        ("is(\"", "down", "stone"),
        ("is(\"down\", \"sto", "stone", "down"),
        ("this.", "anger", "stone"),
        ("is(\"down\", \"r", "round", "right"),
        ("sound(\"", "explode", "down"),
    ] {
        window.chord(CTRL, Key::A);
        window.type_text("/* é */ fn tick() { ");
        window.write(typed);
        let offers = window.offers();
        assert!(offers.iter().any(|offer| offer == wanted), "after {typed}: {offers:?}");
        assert!(offers.iter().all(|offer| offer != unwanted), "after {typed}: {offers:?}");
    }
    window.chord(CTRL, Key::A);
    window.type_text("fn tick() { ");
    window.write("this.an");
    let (list, code) = (window.0.get_by_role_and_label(Role::ListBoxOption, "anger").rect(), window.rect_of("Code"));
    assert!((list.top() - code.top()).abs() < 40.0 && (60.0..160.0).contains(&(list.left() - code.left())), "{list}");
    window.keys(&[Key::Tab]);
    window.write(" = ro");
    window.keys(&[Key::Escape]);
    assert_eq!(window.code(), "fn tick() { this.anger = ro");
    window.write("ll(");
    assert!(window.shows("roll(low, high)"), "the signature shows");
}

#[test]
fn a_field_leads_to_its_declaration_and_back_and_lists_its_uses() {
    let (_project, mut window) = coding("// anger\nfn tick() { this.anger += 1; let anger = 2; print(anger); }\n");
    window.go_to_text("anger +=");
    window.keys(&[Key::ArrowLeft, Key::ArrowRight]);
    window.chord(Modifiers::SHIFT, Key::F12);
    assert!(window.shows("2 uses of the field anger"), "{:?}", window.words());
    window.keys(&[Key::F12]);
    assert_eq!(window.code(), ROBOT_THEME);
    window.chord(Modifiers::ALT, Key::ArrowLeft);
    assert!(window.code().starts_with("// anger"));
}

#[test]
fn renaming_goes_by_meaning_and_is_one_step_to_undo() {
    let script = "// anger\nfn tick() { this.anger += 1; let anger = \"anger\"; print(anger); }\n";
    let (project, mut window) = coding(script);
    window.go_to_text("anger +=");
    window.keys(&[Key::ArrowLeft, Key::ArrowRight, Key::F2]);
    window.type_text("fury");
    window.click("OK");
    window.chord(CTRL, Key::S);
    assert_eq!(project.read("scripts/robot.rhai"), script.replace("this.anger", "this.fury"));
    assert_eq!(project.read("themes/mod.toml"), ROBOT_THEME.replace("anger", "fury"));
    window.chord(CTRL, Key::Z);
    window.chord(CTRL, Key::S);
    assert_eq!([project.read("scripts/robot.rhai"), project.read("themes/mod.toml")], [script, ROBOT_THEME]);
}

/// Two robots count round and round. One gets to line 4 at a count of 2, and the other at 5.
fn two_robots() -> (Project, Window) {
    let project = Project::with_robot(
        "fn tick() {\n    this.anger = (this.anger + 1) % 8;\n    if this.anger == this.x + 1 {\n        print(\"now\");\n    }\n}\n",
    );
    project.write("scenarios/a.toml", level("mod", &["########", "#X  X @#", "########"]));
    let window = Window::open(&project, Some("scripts/robot.rhai"), true);
    (project, window)
}

#[test]
fn a_click_in_the_margin_pauses_when_the_line_runs_and_shows_that_object() {
    let (_project, mut window) = two_robots();
    window.click("Line 4");
    window.keys(&[Key::F5]);
    window.until_shown("Paused at line 4");
    for shown in ["Robot at 1, 1", "anger = 2", "Line 2, which ran", "Line 4, which ran"] {
        assert!(window.words().iter().any(|word| word == shown), "{shown} among {:?}", window.words());
    }
    window.click("Next object");
    window.until_shown("Line 4, which ran for others");
    assert!(window.shows("Robot at 4, 1"));
}

#[test]
fn a_right_click_pauses_only_for_the_chosen_object() {
    let (_project, mut window) = two_robots();
    window.keys(&[Key::F5]);
    window.until_shown("Robot at 1, 1");
    window.click("Next object");
    window.until_shown("Robot at 4, 1");
    let margin = window.rect_of("Line 4").center();
    window.drag_with(PointerButton::Secondary, Modifiers::NONE, &[margin]);
    window.until_shown("Paused at line 4");
    assert!(window.shows("Robot at 4, 1") && window.shows("anger = 5"));
    let tick = window.world().tick;
    window.click("Go on");
    window.until("it pauses again", |app| app.play().is_paused() && app.play().frame().unwrap().world.tick > tick);
    assert_eq!(window.world().tick, tick + 8);
}

#[test]
fn a_click_moves_the_caret_and_a_drag_selects() {
    let (_project, mut window) = coding("// one\n// two\n// three");
    let [second, third] = ["Line 2", "Line 3"].map(|line| window.rect_of(line).center() + egui::vec2(300.0, 0.0));
    window.drag(second, second);
    window.write("!");
    window.drag(third, second);
    window.write("?");
    assert_eq!(window.code(), "// one\n// two!?");
}

#[test]
fn lines_move_and_are_duplicated_and_deleted() {
    let (_project, mut window) = coding("// é\n// b\n// c");
    window.chord(Modifiers::ALT, Key::ArrowDown);
    window.chord(Modifiers::ALT, Key::ArrowDown);
    window.chord(CTRL | Modifiers::SHIFT, Key::D);
    assert_eq!(window.code(), "// b\n// c\n// é\n// é");
    window.chord(Modifiers::ALT, Key::ArrowUp);
    window.chord(Modifiers::ALT, Key::ArrowUp);
    window.chord(CTRL | Modifiers::SHIFT, Key::K);
    assert_eq!(window.code(), "// b\n// c\n// é");
}
