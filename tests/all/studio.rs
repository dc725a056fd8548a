//! The theme studio: inventing an object without leaving the app.

use crate::app::{Window, kind_at};
use crate::projects::kind;
use crate::reload::open;
use crate::support::*;
use egui::{Event, Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;
use rockery::authoring::edit::bitmap;
use rockery::authoring::edit::documents::Direction;
use rockery::authoring::edit::paint::Area;
use rockery::authoring::slots;
use rockery::authoring::workspace::Edit;
use rockery::engine::content::grid::CellPos;
use rockery::engine::content::value::Value;

const INK: [u8; 4] = [0xf0, 0xb2, 0x4a, 0xff];

fn answer(window: &mut Window, button: &str, name: &str) {
    window.click(button);
    window.0.event(Event::Text(name.into()));
    window.click("OK");
}

fn click_middle(window: &mut Window) {
    window.drag([640.0, 380.0].into(), [640.0, 380.0].into());
}

#[test]
fn a_new_theme_kind_picture_and_script_act_in_the_run_and_outlast_a_restart() {
    let project = Project::new();
    project.write("scenarios/a.toml", level("boulder", &["#######", "#@....#", "#######"]));
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    window.keys(&[Key::F5]);
    window.click("Studio");
    answer(&mut window, "New theme…", "Moles");
    answer(&mut window, "New kind…", "Mole");

    window.click("Draw it");
    let canvas = window.0.get_by_label("Canvas").rect().center();
    window.drag(canvas + egui::vec2(3.0, 3.0), canvas + egui::vec2(3.0, 3.0));
    window.until("the run shows the stroke", |app| {
        app.play().frame().unwrap().setup.theme().kinds.last().unwrap().sprite.picture.pixels[(8, 8)].0 == INK
    });

    window.click("Script");
    click_middle(&mut window);
    window.chord(Modifiers::COMMAND, Key::A);
    window.0.event(Event::Text(r#"fn tick() { if is("right", "earth") { step("right"); } }"#.into()));
    window.0.run_steps(3);
    window.click_cell(2, 1);
    window.until("the mole has dug to the wall", |app| [3, 5].map(|x| kind_at(app, x, 1)) == ["empty", "mole"]);

    window.chord(Modifiers::COMMAND, Key::S);
    assert!(
        project
            .read("themes/moles.toml")
            .starts_with("format = 1\nname = \"Moles\"\nextends = \"boulder\"\n\n[kinds.mole]")
    );
    let mut later = Window::open(&project, Some("scenarios/a.toml"), false);
    assert_eq!(
        later.0.state().play().good().unwrap().theme().kinds.last().unwrap().sprite.picture.pixels[(8, 8)].0,
        INK
    );
    later.keys(&[Key::Enter]);
    later.until("the mole digs again", |app| kind_at(app, 5, 1) == "mole");
}

#[test]
fn a_new_multiwar_terrain_changes_routes() {
    let project = Project::new();
    let units =
        r#"objects = [{ kind = "infantry", x = 0, y = 0, team = 1 }, { kind = "infantry", x = 9, y = 0, team = 2 }]"#;
    project.write("scenarios/a.toml", format!("format = 1\ntheme = \"multiwar\"\nsize = [10, 1]\n{units}\n"));
    let reach = || {
        let orders = "move(0,0,2,0) end_phase*2 move(0,0,2,0)";
        project.run(&["scenarios/a.toml", "--input", orders])["objects"][0]["x"].clone()
    };
    assert_eq!(reach(), 2);
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    window.click("Studio");
    window.click("Plain");
    answer(&mut window, "Duplicate…", "Tar");
    let slider = window.0.get_by_role_and_label(Role::Slider, "Move cost").rect();
    window.drag(slider.center(), slider.right_center() + egui::vec2(20.0, 0.0));
    window.click_cell(1, 0);
    window.chord(Modifiers::COMMAND, Key::S);
    assert_eq!(reach(), 0, "the tar costs more than infantry has");
}

#[test]
fn edit_opens_a_picture_or_a_script_in_the_middle_of_the_window() {
    let project = Project::with_robot("fn tick() {}\n");
    let blank = rockery::engine::content::picture::encode(&image::RgbaImage::new(16, 16));
    project.write("assets/loose.png", &blank);
    let mut window = Window::open(&project, Some("assets/loose.png"), true);
    click_middle(&mut window);
    window.chord(Modifiers::COMMAND, Key::S);
    assert_eq!(
        image::open(project.path("assets/loose.png"))
            .unwrap()
            .to_rgba8()
            .pixels()
            .filter(|pixel| pixel.0 == INK)
            .count(),
        1
    );
    window.chord(Modifiers::COMMAND, Key::Z);
    window.chord(Modifiers::COMMAND, Key::S);
    assert_eq!(std::fs::read(project.path("assets/loose.png")).unwrap(), blank);

    let mut window = Window::open(&project, Some("scripts/robot.rhai"), true);
    click_middle(&mut window);
    window.type_text("// seen");
    window.chord(Modifiers::COMMAND, Key::S);
    assert_eq!(project.read("scripts/robot.rhai"), "fn tick() {}\n// seen");
}

#[test]
fn a_corrupt_or_huge_picture_gets_an_error_and_a_placeholder() {
    let huge = rockery::engine::content::picture::encode(&image::RgbaImage::new(5000, 1));
    for (bytes, message) in [(&huge[..], "the limit is 4096"), (&huge[..40], "cannot use `robot.png`")] {
        let project = Project::with_robot("");
        let mut workspace = open(&project, "scenarios/a.toml");
        project.write("assets/robot.png", bytes);
        project.change("themes/mod.toml", "glyph", "sprite = \"robot.png\"\nglyph");
        workspace.read_disk_again();
        assert_mentions(&workspace.play().errors().next().unwrap().message, &[message]);
        assert_eq!(workspace.theme().unwrap().kinds.last().unwrap().sprite.frame_px, [16, 16]);
    }
}

#[test]
fn renaming_and_removing_a_kind_reach_every_use_and_undo_as_one_step() {
    let project = Project::with_robot(r#"fn tick() { if next_to("robot") { this.anger = 1; } }"#);
    project.write("scenarios/b.toml", format!("{}[legend]\nr = \"robot\"\n", level("mod", &["@rr"])));
    project.write(
        "tests/t.toml",
        "format = 1\ntheme = \"mod\"\n[[test]]\nmap.cave = \"X\"\n[[test.then]]\ncount = { robot = 1 }\n",
    );
    let mut workspace = open(&project, "scenarios/a.toml");
    workspace.rename(&kind(&workspace, "robot"), "droid").unwrap();
    workspace.save().unwrap();
    assert_eq!(project.rockery(&["verify"]).out, "1 passed, 0 failed\n");
    assert_eq!(
        project.run(&["scenarios/b.toml", "--ticks", "1"])["objects"][1],
        serde_json::json!({"kind": "droid", "x": 1, "y": 0, "state": {"anger": 1}})
    );
    assert_mentions(
        &rockery::authoring::project::uses::listed(workspace.files(), &kind(&workspace, "droid")).concat(),
        &["a.toml: 1 object", "b.toml: 2 objects", "robot.rhai:1:"],
    );
    workspace.apply(Edit::RemoveKind("droid".into(), Vec::new()));
    workspace.save().unwrap();
    assert_eq!(
        project.run(&["scenarios/b.toml"])["layers"]["cave"][0],
        serde_json::json!(["player_1", "empty", "empty"])
    );
    for _ in 0..2 {
        workspace.step(Direction::Undo);
    }
    workspace.save().unwrap();
    assert_eq!(project.read("themes/mod.toml"), ROBOT_THEME);
}

#[test]
fn changing_a_built_in_script_or_sprite_makes_a_copy_that_the_theme_names() {
    let project = Project::with_robot("");
    let mut workspace = open(&project, "scenarios/a.toml");
    let stone = workspace.files().builtin().join("scripts/boulder/stone.rhai");
    workspace.apply(Edit::File {
        label: "Typing".into(),
        path: stone.clone(),
        bytes: b"fn tick() { become(\"egg\"); }"[..].into(),
    });
    assert_eq!(workspace.own_copy_of(&stone), Some(project.path("scripts/boulder/stone.rhai")));
    let slot = rockery::authoring::slots::slot(&["kinds", "ball", "sprite"]);
    workspace.apply(Edit::SetSpriteKeys { label: "Duration".into(), slot, keys: vec![("ms", Value::Int(500))] });
    workspace.save().unwrap();
    project.write("scenarios/b.toml", level("mod", &["O"]));
    assert_eq!(project.run(&["scenarios/b.toml", "--ticks", "1"])["layers"]["cave"][0][0], "egg");
    assert_eq!(project.setup("scenarios/b.toml").theme().find_sprite("ball").unwrap().strip(0).ms_of(0), 500);
}

#[test]
fn the_bitmap_tools_and_palettes() {
    let at = CellPos::new;
    let mut picture = image::RgbaImage::new(4, 4);
    let drawn = |picture: &image::RgbaImage| {
        picture
            .rows()
            .map(|row| row.map(|pixel| if pixel.0 == INK { '#' } else { '.' }).collect())
            .collect::<Vec<String>>()
            .join("/")
    };

    bitmap::plot(&mut picture, [at(0, 0), at(3, 0)], INK);
    assert_eq!(drawn(&picture), "#..#/..../..../....");
    picture = bitmap::Transform::Shift(1, -1).apply(&picture);
    assert_eq!(drawn(&picture), "..../..../..../##..");
    picture = bitmap::Transform::Turn.apply(&picture);
    assert_eq!(drawn(&picture), "#.../#.../..../....");
    let mut ring = image::RgbaImage::new(4, 4);
    bitmap::plot(&mut ring, bitmap::ellipse(Area::between(at(0, 0), at(3, 3)), false), INK);
    assert_eq!(drawn(&ring), ".##./#..#/#..#/.##.");
    assert_eq!([false, true].map(|everywhere| bitmap::same_colour(&ring, at(1, 1), everywhere).len()), [4, 8]);
    assert_eq!(drawn(&bitmap::cut_into_frames(&ring, [4, 2]).unwrap()), ".##.#..#/#..#.##.");

    assert_eq!(
        rockery::authoring::edit::colours::read_palette("GIMP Palette\r\nName: Two\r\n#\r\n255   0 0\tRed\r\n0 0 255"),
        Ok(vec![[255, 0, 0, 255], [0, 0, 255, 255]])
    );
    assert_eq!(rockery::authoring::edit::colours::read_palette("f0b24a\n#F0B24A\n"), Ok(vec![INK; 2]));
    assert_eq!(rockery::authoring::edit::colours::read_palette("f0b24a\nnope").unwrap_err().0, 2);
}

#[test]
fn painting_a_tile_of_a_sheet_concerns_only_those_who_have_that_tile() {
    let kind = |name: &str, keys: &str| {
        format!("kinds.{name}.sprite = {{ {keys}, margin = 1, spacing = 2, file = 'starter/sheet.png' }}\n")
    };
    let kinds =
        [kind("coin", "tile = [0, 5], frames = 4"), kind("edge", "tile = [3, 5]"), kind("slime", "tile = [4, 5]")];
    let project = Project::with_game(&kinds.concat(), "", &["."]);
    let written = project.read("themes/g.toml");
    let mut workspace = open(&project, "scenarios/a.toml");
    let theme = workspace.play().draft().unwrap().rules.theme.clone();
    let sharers = |kind| slots::sharers(workspace.files(), &theme, &slots::slot(&["kinds", kind, "sprite"]));
    assert_eq!([sharers("coin"), sharers("slime")], [vec!["Edge"], vec![]]);
    let sprite = theme.find_sprite("slime").unwrap();
    assert_eq!([sprite.tile_at([20, 2]), sprite.tile_at([2, 999])], [Some(([1, 0], [19, 1])), None]);

    let path = sprite.path.clone().unwrap();
    workspace.apply(Edit::File { label: "Pencil".into(), bytes: workspace.files().read(&path).unwrap(), path });
    workspace.save().unwrap();
    assert!(project.path("assets/starter/sheet.png").exists());
    assert_eq!(project.read("themes/g.toml"), written);
}
