//! Copying, pasting, moving and flipping in a level.

use crate::app::Window;
use crate::support::*;
use egui::{Event, Key, Modifiers};
use serde_json::{Value, json};

const DOORS: &str = r#"format = 1
layers.cave.default = "floor"
kinds.floor.glyph = "."
kinds.door = { actor = true, state.number = 0, state.to = { type = "int", link = "number" } }
"#;

fn with_doors(doors: &[(f64, i32, i32, i32)]) -> Project {
    let project = Project::new();
    project.write("themes/t.toml", DOORS);
    let door = |(x, y, number, to): &(f64, i32, i32, i32)| {
        format!("[[objects]]\nkind = 'door'\nx = {x}\ny = {y}\nnumber = {number}\nto = {to}\n")
    };
    project.write("scenarios/a.toml", level("t", &["......"; 4]) + doors.iter().map(door).collect::<String>().as_str());
    project
}

/// Each door's place, number and link, once the level is saved.
fn doors(window: &mut Window, project: &Project) -> Value {
    window.chord(Modifiers::COMMAND, Key::S);
    let state = project.run(&["scenarios/a.toml"]);
    state["objects"]
        .as_array()
        .unwrap()
        .iter()
        .map(|door| json!([door["x"], door["y"], door["state"]["number"], door["state"]["to"]]))
        .collect()
}

impl Window {
    fn select(&mut self, from: (i32, i32), to: (i32, i32)) {
        self.click("Select");
        self.drag(self.cell(from.0, from.1), self.cell(to.0, to.1));
    }

    /// What Ctrl and this key put on the clipboard.
    fn copied_by(&mut self, key: Key) -> String {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::COMMAND };
        self.0.input_mut().events.extend([event(true), event(false)]);
        self.0.step();
        let text = |command: &egui::OutputCommand| {
            if let egui::OutputCommand::CopyText(text) = command { Some(text.clone()) } else { None }
        };
        self.0.output().platform_output.commands.iter().find_map(text).unwrap()
    }

    fn paste_at(&mut self, x: i32, y: i32, text: &str) {
        for event in [Event::PointerMoved(self.cell(x, y)), Event::Paste(text.into())] {
            self.0.event(event);
            self.0.run_steps(2);
        }
    }
}

#[test]
fn a_paste_floats_until_it_is_put_down() {
    let project = Project::new();
    project.write("scenarios/a.toml", level("boulder", &["@*=*=*E"]));
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    window.click("Select");
    window.paste_at(1, 0, "O.");
    assert_mentions(&window.text(), &["@O.*=*E"]);
    window.drag(window.cell(1, 0), window.cell(6, 0));
    assert_mentions(&window.text(), &["@*=*=*O"]);
    window.drag(window.cell(6, 0), window.cell(3, 0));
    window.chord(Modifiers::ALT, Key::H);
    assert_mentions(&window.text(), &["@*=.O*E"]);
    window.keys(&[Key::Delete]);
    assert_mentions(&window.text(), &["@*=*=*E"]);

    window.paste_at(1, 0, "O.");
    window.keys(&[Key::Escape]);
    window.select((1, 0), (2, 0));
    window.drag(window.cell(1, 0), window.cell(3, 0));
    window.drag(window.cell(3, 0), window.cell(4, 0));
    assert_mentions(&window.text(), &["@  *O.E"]);
}

#[test]
fn pasted_actors_link_to_each_other_and_still_to_what_was_not_copied() {
    let project = with_doors(&[(0.0, 0, 1, 2), (1.25, 0, 2, 3), (5.0, 3, 3, 1)]);
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    window.select((0, 0), (1, 0));
    let text = window.copied_by(Key::C);
    window.paste_at(2, 1, &text);
    assert_eq!(
        doors(&mut window, &project),
        json!([[0, 0, 1, 2], [1.25, 0, 2, 3], [5, 3, 3, 1], [2, 1, 0, 4], [3.25, 1, 4, 3]])
    );
}

#[test]
fn actors_that_are_cut_and_pasted_keep_their_numbers() {
    let project = with_doors(&[(0.0, 0, 7, 8), (5.0, 3, 8, 7)]);
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    window.select((0, 0), (1, 0));
    let text = window.copied_by(Key::X);
    window.paste_at(2, 1, &text);
    assert_eq!(doors(&mut window, &project), json!([[5, 3, 8, 7], [2, 1, 7, 8]]));
}

#[test]
fn flipping_mirrors_an_actor_between_cells() {
    let project = with_doors(&[(2.5, 3, 1, 2), (0.3, 0, 2, 1)]);
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    window.chord(Modifiers::ALT, Key::H);
    assert_eq!(doors(&mut window, &project), json!([[2.5, 3, 1, 2], [4.7, 0, 2, 1]]));
}
