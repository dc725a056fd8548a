//! New kinds that work in every game, and what MultiWar's and the shooter's editors need.

use crate::app::Window;
use crate::projects::at_built_in;
use crate::reload::open;
use crate::support::*;
use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;
use rockery::authoring::edit::documents::Direction;
use rockery::authoring::project::uses;
use rockery::authoring::workspace::{Edit, Start, Workspace};
use rockery::engine::content::grid::{CellPos, Piece};
use rockery::engine::content::value::Value;
use rockery::engine::run::{Review, Run};

/// Adds a kind from each starting point, paints it where there is room, and plays.
fn try_every_start(mut workspace: Workspace, game: &str) {
    let starts = Start::all(&workspace.play().draft().unwrap().rules);
    for (number, start) in starts.into_iter().enumerate() {
        let name = format!("new{number}");
        workspace.apply(Edit::AddKind { name: name.clone(), start: start.clone(), layer: None });
        let draft = workspace.play().draft().unwrap().clone();
        let (theme, level) = (draft.theme(), &draft.level);
        let kind = theme.kind_named(&name).unwrap_or_else(|| panic!("{game}: {start:?} made no kind"));
        let placed =
            theme[kind].state.iter().enumerate().filter_map(|(index, field)| Some((index, field.placed.clone()?)));
        let is_free = |pos: &CellPos| {
            let is_blank = |layer: usize| level.layers[layer].get(*pos).unwrap().kind == theme.layers[layer].default;
            level.size.is_inner(*pos)
                && is_blank(theme[kind].layer)
                && level.objects.iter().all(|object| object.cell() != *pos)
        };
        let pos = if theme.scene.is_some() { CellPos::new(500, 40) } else { level.size.cells().find(is_free).unwrap() };
        workspace.apply(Edit::Paint {
            label: "Pencil".into(),
            piece: Piece::with_state(theme, kind, placed),
            cells: vec![pos],
        });
        assert_eq!(workspace.play().file_problems(), [], "{game}: {start:?}");
        let setup = workspace.play().good().unwrap().clone();
        assert_eq!(Review::of(&setup).failures, [], "{game}: {start:?}");
        let mut run = Run::new(setup, 1).unwrap();
        let action = theme.actions.iter().find(|(_, action)| action.args.is_empty()).map_or(".", |(name, _)| name);
        play(&mut run, &format!("{action} .*40 {action}*2 .*200"));
        run.screen().unwrap();
    }
}

#[test]
fn no_starting_point_breaks_a_bundled_game_or_a_template() {
    let project = Project::new();
    let files = rockery::host::desktop::disk::with_embedded();
    for campaign in rockery::play::library::campaigns(&files, files.builtin()) {
        let level = campaign.paths().next().unwrap().with_extension("");
        let name = level.strip_prefix(files.builtin().join("scenarios")).unwrap().to_str().unwrap();
        try_every_start(at_built_in(&project, name), name);
    }
    for template in rockery::authoring::starter::TEMPLATES.map(|template| template.name) {
        project.rockery(&["new", template, "--template", template]);
        assert_eq!(project.check(&[template]), [""; 0]);
        try_every_start(open(&project, &format!("{template}/scenarios/{template}/first.toml")), template);
    }
}

#[test]
fn a_new_terrain_has_its_own_look_and_the_computer_crosses_it() {
    let project = Project::new();
    let mut workspace = at_built_in(&project, "multiwar/duel");
    let start = Start::all(&workspace.play().draft().unwrap().rules)
        .into_iter()
        .find(|start| start.words().0 == "A terrain")
        .unwrap();
    workspace.apply(Edit::AddKind { name: "lava".into(), start, layer: None });
    let theme = workspace.theme().unwrap();
    let [lava, plain] = ["lava", "plain"].map(|name| theme.kind_named(name).unwrap());
    assert_ne!(theme[lava].sprite.picture.pixels, theme[plain].sprite.picture.pixels);
    workspace.apply(Edit::Paint {
        label: "Line".into(),
        piece: Piece::new(lava),
        cells: (0..8).map(|y| CellPos::new(10, y)).collect(),
    });
    workspace.save().unwrap();
    let level = "data/projects/my-multiwar/scenarios/multiwar/duel.toml";
    assert_eq!(project.run(&[level, "--set", "computer=[1,2]", "--ticks", "2000"])["outcome"], "won");
}

#[test]
fn removing_a_kind_offers_only_the_files_that_nothing_else_names() {
    let project = Project::with_robot("");
    let mut workspace = open(&project, "scenarios/a.toml");
    for (name, start) in [("bat", Start::Wanderer), ("drone", Start::Like("robot".into()))] {
        workspace.apply(Edit::AddKind { name: name.into(), start, layer: None });
        workspace.apply(Edit::EndGesture);
    }
    workspace.save().unwrap();
    let only = |kind| uses::only_used_by(workspace.files(), &project.path("themes/mod.toml"), kind);
    let own = [project.path("assets/bat.png"), project.path("scripts/bat.rhai")];
    assert_eq!((only("bat"), only("drone")), (own.to_vec(), vec![]));
    workspace.apply(Edit::RemoveKind("bat".into(), own.to_vec()));
    workspace.save().unwrap();
    assert!(own.iter().all(|file| !file.exists()));
    assert_eq!(project.check(&["themes", "scripts"]), [""; 0]);
    workspace.step(Direction::Undo);
    assert!(own.iter().all(|file| workspace.files().exists(file)));
}

fn last_object(window: &Window, field: &str) -> Value {
    let draft = window.0.state().play().draft().unwrap();
    let piece = &draft.level.objects.last().unwrap().piece;
    piece.named(&draft.theme()[piece.kind], field).unwrap().clone()
}

#[test]
fn units_are_painted_for_the_team_that_is_chosen_by_name() {
    let project = Project::new();
    let mut window = Window::edit_built_in(&project, "multiwar/duel");
    window.0.get_by_role_and_label(Role::ComboBox, "Team").click();
    window.0.run_steps(3);
    window.0.get_by_role_and_label(Role::Button, "Red").click();
    for (kind, x) in [("Tank", 5), ("Forest", 6), ("Scout", 7)] {
        window.click(kind);
        window.click_cell(x, 1);
        assert_eq!(last_object(&window, "team"), Value::Int(2), "{kind}");
    }
    window.0.get_by_role_and_label(Role::CheckBox, "Blue").click();
    window.0.run_steps(3);
    assert_mentions(&window.text(), &["computer = [2, 1]"]);
}

#[test]
fn a_battle_has_one_description_whichever_key_holds_it() {
    let project = Project::new();
    project.write(
        "scenarios/a.toml",
        "format = 1\ntheme = 'multiwar'\ndescription = 'Short.'\nsize = [4, 4]\nsettings.description = 'Long.'\n",
    );
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    let field = window.0.get_by_role(Role::MultilineTextInput);
    assert_eq!(field.value().unwrap(), "Short.\n\nLong.");
    field.focus();
    window.0.run_steps(3);
    window.type_text("!");
    let draft = window.0.state().play().draft().unwrap();
    assert!(draft.level.description.contains("Short.\n\nLong.") && window.text().matches("Long.").count() == 1);
}

#[test]
fn a_shooter_s_object_can_be_shot_from_the_moment_that_it_is_placed() {
    let project = Project::new();
    project.write("scenarios/a.toml", "format = 1\ntheme = 'egg_shooter_kitchen'\n");
    let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
    window.chord(Modifiers::ALT, Key::P);
    window.click_cell(500, 40);
    assert!(window.shows("Start active"), "the Inspector has it");
    assert!(window.shows("Object 0"), "the graph has it");
    window.click("Maximise");
    assert!(window.shows("Object 0") && !window.shows("Minimap") && window.shows("Restore"));
    window.chord(Modifiers::COMMAND, Key::S);
    assert_eq!(project.check(&[]), [""; 0]);
    assert_eq!(project.run(&["scenarios/a.toml", "--input", ".*60 shoot(500,40)"])["vars"]["points"], 10);
}

#[test]
fn choices_and_links_are_in_whole_words() {
    let level = &bundled("egg_shooter")[0];
    let (theme, kind) = (level.theme(), level.theme().kind_named("object").unwrap());
    let field = |name: &str| theme[kind].state.iter().find(|field| field.name == name).unwrap();
    assert_eq!(field("move_type").words_for(&Value::Int(12)), "Follow the crosshair");
    let on = field("activates").with_inner().into_iter().find(|part| part.name == "on").unwrap();
    assert_eq!(on.words_for(&"HT".into()), "hit, time up");
    for field in ["front", "rot_axis", "move_type", "hit_type"].map(field) {
        let numbers = field.min.unwrap() as i64..=field.max.unwrap() as i64;
        assert!(
            numbers.into_iter().all(|number| field.words_for(&number.into()) != number.to_string()),
            "{}",
            field.name
        );
    }
}
