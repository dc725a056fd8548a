//! Editing a picture changes the pixels that were meant, and nothing else in its file or in another.

use crate::app::Window;
use crate::reload::open;
use crate::support::*;
use egui::{Event, Key, Modifiers};
use image::RgbaImage;
use png::{BitDepth, ColorType};
use rockery::authoring::edit::picture_file;
use rockery::engine::content::picture;

const INK: [u8; 4] = [0xf0, 0xb2, 0x4a, 0xff];

/// Eight by eight pixels, of which each row has these bytes.
fn png_file(colours: ColorType, depth: BitDepth, row: &[u8], palette: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 8, 8);
    encoder.set_color(colours);
    encoder.set_depth(depth);
    if !palette.is_empty() {
        encoder.set_palette(palette);
    }
    encoder.add_text_chunk("Author".into(), "Zoe".into()).unwrap();
    encoder.write_header().unwrap().write_image_data(&row.repeat(8)).unwrap();
    file
}

/// A PNG's colour type, palette, notes and stored bytes.
fn stored(file: &[u8]) -> (ColorType, Vec<u8>, usize, Vec<u8>) {
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    let info = reader.info();
    (info.color_type, info.palette.as_deref().unwrap_or_default().into(), info.uncompressed_latin1_text.len(), bytes)
}

fn cyan_bmp() -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(8, 8, [0, 255, 255].into()).write_to(&mut file, image::ImageFormat::Bmp).unwrap();
    file.into_inner()
}

/// The robot has this file for its sprite, and the picture editor has it open.
fn drawing(name: &str, file: &[u8], keys: &str) -> (Project, Window) {
    let project = Project::with_robot("");
    project.write(&format!("assets/{name}"), file);
    project.change("themes/mod.toml", "glyph", &format!("sprite = {{ file = '{name}'{keys} }}\nglyph"));
    let window = Window::open(&project, Some(&format!("assets/{name}")), true);
    (project, window)
}

fn saved(window: &mut Window, project: &Project, name: &str) -> Vec<u8> {
    window.chord(Modifiers::COMMAND, Key::S);
    std::fs::read(project.path(&format!("assets/{name}"))).unwrap()
}

#[test]
fn an_indexed_png_keeps_its_palette_its_indices_and_its_notes() {
    // The first two colours are alike, so only the stored indices tell them apart.
    let palette = [9, 9, 9, 9, 9, 9, 200, 0, 0];
    let (project, mut window) =
        drawing("a.png", &png_file(ColorType::Indexed, BitDepth::Four, &[0x01, 0x21, 0x01, 0x21], &palette), "");
    window.keys(&[Key::Space]);
    let mut indices = [0x01, 0x21].repeat(16);
    indices[0] = 0x31;
    assert_eq!(
        stored(&saved(&mut window, &project, "a.png")),
        (ColorType::Indexed, [&palette, &INK[..3]].concat(), 1, indices)
    );
}

#[test]
fn a_bmp_keeps_its_key_colour_and_erasing_paints_it() {
    let (project, mut window) = drawing("a.bmp", &cyan_bmp(), ", transparent = '#00ffff'");
    window.keys(&[Key::Space]);
    let painted = saved(&mut window, &project, "a.bmp");
    assert_eq!(painted.iter().zip(cyan_bmp()).filter(|(new, old)| *new != old).count(), 3);
    assert_eq!(picture::decode(&painted).unwrap()[(0, 0)].0, INK);
    window.keys(&[Key::E, Key::Space]);
    assert_eq!(saved(&mut window, &project, "a.bmp"), cyan_bmp());
}

#[test]
fn a_file_that_cannot_hold_a_colour_is_converted_only_after_asking() {
    let grey = png_file(ColorType::Grayscale, BitDepth::Sixteen, &[0x80, 0x37].repeat(8), &[]);
    let (project, mut window) = drawing("a.png", &grey, "");
    window.keys(&[Key::Space]);
    assert!(window.shows("a grey PNG of 16 bits"));
    window.click("Cancel");
    assert_eq!(saved(&mut window, &project, "a.png"), grey);
    window.keys(&[Key::Space]);
    window.click("Convert");
    let (colours, _, notes, bytes) = stored(&saved(&mut window, &project, "a.png"));
    assert_eq!((colours, notes, &bytes[..8]), (ColorType::Rgba, 1, &[INK, [128, 128, 128, 255]].concat()[..]));
}

#[test]
fn a_new_frame_keeps_the_files_format_and_all_sixteen_bits() {
    let grey = png_file(ColorType::Grayscale, BitDepth::Sixteen, &[0x80, 0x37].repeat(8), &[]);
    let (project, mut window) = drawing("a.png", &grey, "");
    window.click("Add a frame");
    assert_eq!(
        stored(&saved(&mut window, &project, "a.png")),
        (ColorType::Grayscale, vec![], 1, [0x80, 0x37].repeat(128))
    );
    let wider = RgbaImage::from_pixel(13, 8, [0, 255, 255, 255].into());
    assert_eq!(picture::decode(&picture_file::rewrite(&cyan_bmp(), &wider, None).unwrap()).unwrap(), wider);
}

/// Every pixel has a colour of its own.
fn numbered() -> RgbaImage {
    RgbaImage::from_fn(8, 8, |x, y| [x as u8 + 1, y as u8 + 1, 0, 255].into())
}

#[test]
fn a_selection_that_is_turned_four_times_is_as_it_began() {
    let (project, mut window) = drawing("a.png", &picture::encode(&numbered()), "");
    window.keys(&[Key::S, Key::Enter, Key::ArrowDown]);
    window.keys(&[Key::ArrowRight; 5]);
    window.keys(&[Key::Enter, Key::T]);
    assert_ne!(picture::decode(&saved(&mut window, &project, "a.png")).unwrap(), numbered());
    window.keys(&[Key::T; 3]);
    assert_eq!(picture::decode(&saved(&mut window, &project, "a.png")).unwrap(), numbered());
}

#[test]
fn pasted_pixels_are_a_copy_and_leave_no_hole_when_they_are_dragged() {
    let (project, mut window) = drawing("a.png", &picture::encode(&numbered()), "");
    window.keys(&[Key::S, Key::Enter, Key::Enter]);
    window.chord(Modifiers::COMMAND, Key::C);
    window.0.event(Event::Paste("whatever the clipboard has".into()));
    window.0.run_steps(2);
    for _ in 0..2 {
        window.keys(&[Key::Enter, Key::ArrowRight, Key::ArrowDown, Key::Enter]);
    }
    let mut expected = numbered();
    expected[(2, 2)] = numbered()[(0, 0)];
    assert_eq!(picture::decode(&saved(&mut window, &project, "a.png")).unwrap(), expected);
}

#[test]
fn a_duplicated_kind_has_its_own_copy_of_every_picture() {
    let project = Project::with_robot("");
    project.write("assets/robot.bmp", cyan_bmp());
    project.write("assets/icon.png", picture::encode(&numbered()));
    project.write("assets/edges.png", picture::encode(&RgbaImage::new(64, 8)));
    let pictures = "sprite = { file = 'robot.bmp', transparent = '#00ffff' }\neditor_sprite = 'icon.png'\nedges = { file = 'edges.png', rank = 3 }";
    project.change("themes/mod.toml", "glyph", &format!("{pictures}\nglyph"));
    let mut workspace = open(&project, "scenarios/a.toml");
    use rockery::authoring::workspace::{Edit, Start};
    workspace.apply(Edit::AddKind { name: "drone".into(), start: Start::Like("robot".into()), layer: None });
    let theme = workspace.theme().unwrap();
    let [robot, drone] = ["robot", "drone"].map(|name| &theme[theme.kind_named(name).unwrap()]);
    assert_eq!((drone.sprites().count(), drone.edges.as_ref().unwrap().rank), (3, 3));
    for (model, copy) in robot.sprites().zip(drone.sprites()) {
        assert_ne!(model.path, copy.path);
        assert_eq!(model.picture.pixels, copy.picture.pixels);
    }
}

#[test]
fn a_palette_may_have_opacity() {
    let read = rockery::authoring::edit::colours::read_palette;
    assert_eq!(
        read("GIMP Palette\nChannels: RGBA\n#\n1 2 3 0 Glass\n4 5 6 255\n"),
        Ok(vec![[1, 2, 3, 0], [4, 5, 6, 255]])
    );
    assert_eq!(read("GIMP Palette\n1 2 3 4 shades\n"), Ok(vec![[1, 2, 3, 255]]));
    assert_eq!(read("GIMP Palette\nChannels: RGBA\n1 2 3\n").unwrap_err().0, 3);
}
