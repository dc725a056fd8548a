//! Stamps, mixed brushes, turning, selecting by kind, scenes and very large maps, through the app.

use crate::app::Window;
use crate::support::*;
use egui::{Event, Key, Modifiers, PointerButton};
use rockery::authoring::edit::paint;
use serde_json::{Value, json};

const THEME: &str = r#"format = 1
layers.cave.default = "air"
layers.floor.default = "bare"
kinds.air = { glyph = ".", sprite = false }
kinds.rock.glyph = "o"
kinds.gem.glyph = "*"
kinds.bare = { glyph = "_", layer = "floor" }
kinds.rug = { glyph = "=", layer = "floor" }
kinds.bat = { actor = true, state.hunger = 0 }
"#;

fn editing(rows: &[&str], more: &str) -> (Project, Window) {
    let project = Project::new();
    project.write("themes/t.toml", THEME);
    project.write("scenarios/a.toml", level("t", rows) + more);
    let window = Window::open(&project, Some("scenarios/a.toml"), true);
    (project, window)
}

fn objects(window: &mut Window, project: &Project, field: &str) -> Value {
    window.chord(Modifiers::COMMAND, Key::S);
    let state = project.run(&["scenarios/a.toml"]);
    let all = state["objects"].as_array().unwrap().iter();
    all.map(|object| json!([object["x"], object["y"], object["state"][field]])).collect()
}

#[test]
fn a_stamp_has_every_layer_and_the_actors_and_tiles_along_a_drag() {
    let more = "floor = '''\n_=______\n________\n'''\n[[objects]]\nkind = 'bat'\nx = 1\ny = 0\nhunger = 7\n";
    let (project, mut window) = editing(&["o.......", "........"], more);
    window.click("Select");
    window.drag(window.cell(0, 0), window.cell(1, 0));
    window.click("Stamp");
    window.drag(window.cell(3, 1), window.cell(5, 1));
    assert_mentions(&window.text(), &["o.......\n..o.o...", "_=______\n___=_=__"]);
    assert_eq!(objects(&mut window, &project, "hunger"), json!([[1, 0, 7], [3, 1, 7], [5, 1, 7]]));
    window.chord(Modifiers::COMMAND, Key::Z);
    assert_mentions(&window.text(), &["o.......\n........"]);
}

#[test]
fn a_mixed_brush_picks_among_its_kinds() {
    let (_project, mut window) = editing(&[".........."; 10], "");
    window.click("Rock");
    window.drag_with(PointerButton::Primary, Modifiers::SHIFT, &[window.rect_of("Gem").center()]);
    window.click("Fill");
    window.click_cell(0, 0);
    let text = window.text();
    let [rocks, gems, air] = ['o', '*', '.'].map(|glyph| text.split("'''").nth(1).unwrap().matches(glyph).count());
    assert!(rocks > 10 && gems > 10 && air == 0, "{text}");
}

#[test]
fn a_selection_and_the_whole_map_turn_clockwise() {
    let (project, mut window) = editing(&["o*.", "..."], "[[objects]]\nkind = 'bat'\nx = 2\ny = 1\n");
    window.click("Select");
    window.drag(window.cell(0, 0), window.cell(1, 1));
    window.chord(Modifiers::ALT, Key::T);
    assert_mentions(&window.text(), &[".o.\n.*.\n"]);
    window.keys(&[Key::Escape]);
    window.click("Turn clockwise");
    assert_mentions(&window.text(), &["'''\n..\n*o\n..\n'''"]);
    assert_eq!(objects(&mut window, &project, "hunger"), json!([[0, 2, 0]]));
}

#[test]
fn all_of_a_kind_is_moved_and_deleted_without_what_lies_between() {
    let (_project, mut window) = editing(&["o*o*", "...."], "");
    window.click("Select by kind");
    window.click_cell(2, 0);
    window.drag(window.cell(0, 0), window.cell(0, 1));
    assert_mentions(&window.text(), &[".*.*\no.o."]);
    window.keys(&[Key::Delete]);
    assert_mentions(&window.text(), &[".*.*\n...."]);
}

#[test]
fn objects_of_a_scene_are_copied_and_pasted_at_the_pointer() {
    let project = Project::new();
    project.write(
        "themes/t.toml",
        "format = 1\nscene = [0, 0, 400, 300]\nkinds.bat = { actor = true, state.hunger = 0 }\n",
    );
    let bats = "objects = [{ kind = 'bat', x = 40, y = 40, hunger = 1 }, { kind = 'bat', x = 80, y = 40, hunger = 2 }]";
    project.write("scenarios/a.toml", format!("format = 1\ntheme = 't'\n{bats}\n"));
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    window.click("Select");
    window.drag(window.cell(10, 10), window.cell(120, 90));
    let modifiers = Modifiers::COMMAND;
    window.0.input_mut().events.push(Event::Key {
        key: Key::C,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    });
    window.0.step();
    let copied = window.0.output().platform_output.commands.iter().find_map(|command| match command {
        egui::OutputCommand::CopyText(text) => Some(text.clone()),
        _ => None,
    });
    window.0.event(Event::PointerMoved(window.cell(200, 200)));
    window.settle();
    window.0.event(Event::Paste(copied.unwrap()));
    window.settle();
    let all = objects(&mut window, &project, "hunger");
    assert_eq!((&all[2][2], &all[3][2]), (&json!(1), &json!(2)));
    let [first, second] = [2, 3].map(|index| [0, 1].map(|axis| all[index][axis].as_f64().unwrap()));
    assert!(second[0] - first[0] == 40.0 && (first[1] - 200.0).abs() <= 2.0, "{all}");
}

#[test]
fn the_largest_map_fits_in_the_window() {
    let project = Project::new();
    project.write("themes/t.toml", THEME);
    project.write("scenarios/a.toml", "format = 1\ntheme = 't'\nsize = [2000, 2000]\n");
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    window.click("Zoom to fit");
    let whole = window.0.ctx.content_rect();
    assert!(whole.contains(window.cell(0, 0)) && whole.contains(window.cell(1999, 1999)));
}

/// The opacity of each corner of each picture in the window.
fn opacities(window: &Window) -> Vec<u8> {
    let meshes = window.0.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
        egui::Shape::Mesh(mesh) => Some(mesh),
        _ => None,
    });
    meshes.flat_map(|mesh| &mesh.vertices).map(|corner| corner.color.a()).collect()
}

#[test]
fn the_layers_that_the_brush_is_not_on_are_dimmed() {
    let (_project, mut window) = editing(&["oo."], "");
    window.click("Rock");
    let faint = |window: &Window| opacities(window).into_iter().filter(|opacity| *opacity < 200).count();
    let before = faint(&window);
    window.chord(Modifiers::ALT, Key::D);
    assert_eq!(faint(&window) - before, 3 * 4, "the floor's three cells");
    window.click("Rug");
    assert_eq!(faint(&window) - before, 2 * 4, "the two rocks");
}

#[test]
fn objects_that_take_their_place_from_another_go_on_doing_so_when_all_are_moved() {
    let project = Project::new();
    let mut window = Window::edit_built_in(&project, "egg_shooter/pearl-beds");
    let (before, at) = (window.text(), window.0.state().play().draft().unwrap().clone());
    let mut placed = at.level.objects.iter().filter(|object| paint::is_placed(object, at.theme()) == [true; 2]);
    let [x, y] = paint::place_of(placed.next().unwrap(), at.theme()).map(|side| side as i32);
    window.chord(Modifiers::ALT, Key::O);
    window.chord(Modifiers::COMMAND, Key::A);
    window.drag(window.cell(x, y), window.cell(x + 30, y));
    assert_ne!(window.text(), before);
    assert_eq!(window.text().matches("\nx_min").count(), before.matches("\nx_min").count());
}
