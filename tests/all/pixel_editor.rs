//! The Picture tab's brushes, frames and colours, through the app.

use crate::app::Window;
use crate::support::*;
use egui::{Key, Modifiers, PointerButton, Pos2};
use image::RgbaImage;
use rockery::engine::content::picture;

const INK: [u8; 4] = [0xf0, 0xb2, 0x4a, 0xff];
const LETTERS: [(char, [u8; 4]); 5] =
    [('.', [0; 4]), ('#', INK), ('r', [200, 0, 0, 255]), ('g', [0, 200, 0, 255]), ('b', [0, 0, 200, 255])];

fn png(rows: &[&str]) -> Vec<u8> {
    let colour = |x: u32, y: u32| {
        let letter = rows[y as usize].as_bytes()[x as usize] as char;
        LETTERS.iter().find(|(own, _)| *own == letter).unwrap().1.into()
    };
    picture::encode(&RgbaImage::from_fn(rows[0].len() as u32, rows.len() as u32, colour))
}

/// The robot has this picture, and the editor has it open.
fn drawing(rows: &[&str], keys: &str) -> (Project, Window) {
    let project = Project::with_robot("");
    project.write("assets/robot.png", png(rows));
    project.change("themes/mod.toml", "glyph", &format!("sprite = {{ file = 'robot.png'{keys} }}\nglyph"));
    let window = Window::open(&project, Some("assets/robot.png"), true);
    (project, window)
}

fn rows_of(project: &Project, name: &str) -> Vec<String> {
    let letter = |pixel: &image::Rgba<u8>| LETTERS.iter().find(|(_, own)| *own == pixel.0).map_or('?', |own| own.0);
    image::open(project.path(name)).unwrap().to_rgba8().rows().map(|row| row.map(letter).collect()).collect()
}

fn saved(window: &mut Window, project: &Project) -> Vec<String> {
    window.chord(Modifiers::COMMAND, Key::S);
    rows_of(project, "assets/robot.png")
}

impl Window {
    fn pixel(&self, x: i32, y: i32) -> Pos2 {
        self.0.state().pixel_in_window(x, y).unwrap()
    }

    fn stroke(&mut self, pixels: &[(i32, i32)]) {
        let path: Vec<Pos2> = pixels.iter().map(|&(x, y)| self.pixel(x, y)).collect();
        self.drag_with(PointerButton::Primary, Modifiers::NONE, &path);
    }

    fn drag_onto(&mut self, from: &str, to: &str, modifiers: Modifiers) {
        let [from, to] = [from, to].map(|label| self.rect_of(label).center());
        self.drag_with(PointerButton::Primary, modifiers, &[from, from.lerp(to, 0.5), to]);
    }
}

#[test]
fn one_pixel_of_a_backdrop_can_be_reached_by_zooming_and_panning() {
    let wide = ".".repeat(800);
    let (project, mut window) = drawing(&[wide.as_str(); 450], ", frames = 1");
    assert!(window.pixel(1, 0).x - window.pixel(0, 0).x < 1.0, "at first all of it fits");
    for _ in 0..8 {
        window.click("Zoom in");
    }
    let (middle, before) = (window.pixel(400, 225), window.pixel(402, 226));
    window.drag_with(PointerButton::Middle, Modifiers::NONE, &[middle, middle + egui::vec2(-60.0, 0.0)]);
    assert!((before.x - window.pixel(402, 226).x - 60.0).abs() <= 1.0);
    window.stroke(&[(402, 226)]);
    assert!(window.shows("402, 226   #f0b24a"), "the status bar has its place");
    let rows = saved(&mut window, &project);
    assert_eq!((rows[226].find('#'), rows.concat().matches('#').count()), (Some(402), 1));
}

#[test]
fn a_thin_line_has_no_corners_unless_they_are_wanted() {
    let (project, mut window) = drawing(&["......"; 3], ", frames = 1");
    window.stroke(&[(0, 0), (1, 0), (1, 1), (2, 1), (2, 2)]);
    window.click("Pixel-perfect");
    window.stroke(&[(3, 0), (4, 0), (4, 1), (5, 1), (5, 2)]);
    assert_eq!(saved(&mut window, &project), ["#..##.", ".#..##", "..#..#"]);
}

#[test]
fn a_wider_brush_paints_and_dithers() {
    let (project, mut window) = drawing(&["........"; 4], ", frames = 1");
    window.keys(&[Key::Num0]);
    window.stroke(&[(1, 1)]);
    assert_eq!(saved(&mut window, &project).concat().matches('#').count(), 4);
    window.keys(&[Key::D, Key::Num0, Key::Num0, Key::Num0, Key::Num0]);
    window.chord(Modifiers::COMMAND, Key::Z);
    window.stroke(&[(0, 1), (7, 1), (7, 2), (0, 2)]);
    assert_eq!(saved(&mut window, &project), ["#.#.#.#.", ".#.#.#.#", "#.#.#.#.", ".#.#.#.#"]);
}

#[test]
fn a_selection_by_colour_confines_painting_and_can_be_deleted() {
    let (project, mut window) = drawing(&["rgrb", "bgbr"], ", frames = 1");
    window.click("Select by colour");
    window.stroke(&[(0, 0)]);
    window.click("Pencil");
    window.stroke(&[(0, 0), (3, 0)]);
    assert_eq!(saved(&mut window, &project), ["#g#b", "bgbr"]);
    window.keys(&[Key::Delete]);
    assert_eq!(saved(&mut window, &project), [".g.b", "bgb."]);
}

#[test]
fn the_canvas_is_resized_and_cropped_in_every_frame() {
    let (project, mut window) = drawing(&["rgbb", "grbr"], ", frames = 2");
    window.chord(Modifiers::COMMAND, Key::R);
    window.click("Top left");
    window.fill_in("Width", "3");
    window.keys(&[Key::Tab]);
    window.click("Resize");
    assert_eq!(saved(&mut window, &project), ["rg.bb.", "gr.br."]);
    window.click("Select");
    window.stroke(&[(1, 1), (2, 1)]);
    window.click("Change");
    window.click("Crop to the selection");
    assert_eq!(saved(&mut window, &project), ["r.r."]);
    assert_eq!(project.check(&["themes/mod.toml"]), [""; 0]);
}

#[test]
fn frames_are_moved_copied_and_deleted_by_dragging() {
    let (project, mut window) = drawing(&["rgb"], ", frames = 3, ms = [10, 20, 30]");
    window.drag_onto("Frame 1", "Frame 3", Modifiers::NONE);
    assert_eq!(saved(&mut window, &project), ["gbr"]);
    window.drag_onto("Frame 3", "Frame 1", Modifiers::COMMAND);
    assert_eq!(saved(&mut window, &project), ["rgbr"]);
    window.drag_onto("Frame 2", "Remove the frame", Modifiers::NONE);
    assert_eq!(saved(&mut window, &project), ["rbr"]);
    assert_mentions(&project.read("themes/mod.toml"), &["frames = 3", "ms = [10, 30, 10]"]);
}

#[test]
fn a_new_pose_and_a_named_sprite_are_there_for_scripts() {
    let (project, mut window) = drawing(&["rg"], ", frames = 1");
    window.click("Add a pose…");
    window.type_text("angry");
    window.click("OK");
    window.stroke(&[(0, 0)]);
    assert_eq!(saved(&mut window, &project), ["rg", "#g"]);
    window.click("Other pictures");
    window.click("New named sprite…");
    window.type_text("spark");
    window.click("OK");
    window.stroke(&[(3, 0)]);
    window.chord(Modifiers::COMMAND, Key::S);
    assert_eq!(rows_of(&project, "assets/spark.png")[0].find('#'), Some(3));
    project.write("scripts/robot.rhai", r#"fn tick() { this.pose = "angry"; flash("spark", "here"); }"#);
    assert_eq!(project.check(&["themes/mod.toml"]), [""; 0]);
}

#[test]
fn edges_are_made_from_the_tile_labelled_and_recoloured_with_it() {
    let (project, mut window) = drawing(&["rrrrrrrrrrrrrrrg"; 8], ", frames = 2");
    window.click("Other pictures");
    window.click("Robot: the edges");
    window.click("The north-east edge");
    assert!(window.shows("With Robot to the north-east of"));
    window.chord(Modifiers::COMMAND, Key::S);
    let edges = rows_of(&project, "assets/robot_edges.png");
    assert!(edges[0].len() == 64 && edges[0].starts_with("rrrrrrrr") && edges[7].starts_with("........"), "{edges:?}");
    window.click("Other pictures");
    window.click("Robot: the sprite");
    window.fill_in("Hex", "0000c8");
    window.click("Recolour");
    window.stroke(&[(0, 0)]);
    assert_eq!(saved(&mut window, &project), ["bbbbbbbbbbbbbbbg"; 8]);
    assert_eq!(rows_of(&project, "assets/robot_edges.png").concat(), edges.concat().replace('r', "b"));
}

#[test]
fn colours_are_mixed_by_hue_and_taken_from_the_picture_in_order() {
    let (project, mut window) = drawing(&["bgr."], ", frames = 1");
    let own: Vec<String> = window.words().into_iter().filter(|word| word.starts_with('#')).take(3).collect();
    assert_eq!(own, ["#c80000", "#00c800", "#0000c8"]);
    window.click("#c80000");
    window.fill_in("Hue as a number", "120");
    window.keys(&[Key::Enter]);
    window.stroke(&[(3, 0)]);
    assert_eq!(saved(&mut window, &project), ["bgrg"]);
}

#[test]
fn a_dropped_tile_sheet_gives_kinds_for_the_tiles_that_are_clicked() {
    let project = Project::with_robot("");
    let sheet = project.write("elsewhere/Tiles.png", png(&["..........", ".rr.gg.bb.", ".rr.gg.bb.", ".........."]));
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    window.drop_file(&sheet);
    for (field, number) in [("Tile width", "2"), ("Tile height", "2"), ("Margin", "1"), ("Spacing", "1")] {
        window.fill_in(field, number);
        window.keys(&[Key::Tab]);
    }
    assert!(window.shows("3 × 1 tiles"));
    for x in [0.2, 0.8] {
        let tile = window.rect_of("Sheet").lerp_inside([x, 0.5]);
        window.click_at(tile);
    }
    window.fill_in("Name of kind 2", "Deep water");
    window.click("Make the kinds");
    window.click_cell(3, 1);
    window.chord(Modifiers::COMMAND, Key::S);
    let setup = project.setup("scenarios/a.toml");
    for (name, colour) in [("tile_1", LETTERS[2].1), ("deep_water", LETTERS[4].1)] {
        let sprite = &setup.theme()[setup.theme().kind_named(name).unwrap()].sprite;
        let [left, top, width, height] = sprite.region(0, 0);
        assert_eq!((sprite.picture.pixels[(left, top)].0, width, height), (colour, 2, 2));
    }
    assert_eq!(project.run(&["scenarios/a.toml"])["layers"]["cave"][1][3], "tile_1");
}

#[test]
fn poses_keep_their_order_and_their_own_timing() {
    let (project, mut window) = drawing(&["rg"], ", frames = 2");
    window.click("Add a pose…");
    window.type_text("angry");
    window.click("OK");
    window.fill_in("Duration", "600");
    window.keys(&[Key::Enter]);
    window.click("Add a frame");
    window.chord(Modifiers::COMMAND, Key::S);
    let setup = project.setup("scenarios/a.toml");
    let sprite = &setup.theme().kinds.last().unwrap().sprite;
    assert_eq!(sprite.rows, ["idle", "angry"]);
    assert_eq!([0, 1].map(|row| (sprite.strip(row).frames, sprite.strip(row).ms_of(0))), [(2, 125), (3, 600)]);
    assert_mentions(&project.read("themes/mod.toml"), &[r#"choices = ["idle", "angry"]"#]);
}

#[test]
fn an_actor_stays_on_the_ground_when_its_canvas_grows_upwards() {
    let (project, mut window) = drawing(&["rr", "rr"], ", size = [2, 2]");
    project.change("themes/mod.toml", "glyph", "actor = true\nglyph");
    window.until("it is an actor", |app| app.play().draft().unwrap().theme().kinds.last().unwrap().actor);
    window.chord(Modifiers::COMMAND, Key::R);
    window.click("Bottom");
    window.fill_in("Height", "6");
    window.keys(&[Key::Tab]);
    window.click("Resize");
    window.chord(Modifiers::COMMAND, Key::S);
    assert_mentions(&project.read("themes/mod.toml"), &["offset = [0, -2]"]);
}

#[test]
fn a_kind_like_one_on_a_sheet_gets_only_its_own_tiles() {
    let (project, mut window) = drawing(&["rgb"], ", size = [1, 1], tile = [1, 0]");
    window.click("Kind");
    window.click("Duplicate…");
    window.type_text("twin");
    window.click("OK");
    window.chord(Modifiers::COMMAND, Key::S);
    assert_eq!(rows_of(&project, "assets/twin.png"), ["g"]);
}
