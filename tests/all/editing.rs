//! Editing and saving: text and editor are equals, and nothing is lost.

use crate::reload::{open, robot, step, until};
use crate::support::*;
use proptest::prelude::*;
use rockery::authoring::edit::clip::{self, Clip};
use rockery::authoring::edit::documents::Direction;
use rockery::authoring::edit::paint::{self, Area, Placement};
use rockery::authoring::workspace::Edit;
use rockery::authoring::workspace::Workspace;
use rockery::engine::content::grid::{CellPos, Piece};
use rockery::engine::content::theme::KindId;
use rockery::engine::content::value::Value;
use rockery::play::Request;

const LEVEL: &str = "# My level.\nformat = 1\ntheme   = \"mod\" # aligned\nname = 'Mine'\n\n[legend]\n\"x\" = \"earth\"\n\n[map]\n# The cave:\ncave = '''\n#######\n#@.x..#\n#X.O..#\n#######\n'''\n\n[[objects]] # a ghost\nkind = \"blue_ghost\"\nx = 5\ny = 2\n";

pub fn editing(text: &str) -> (Project, Workspace) {
    let project = Project::with_robot("fn tick() { this.anger += this.stride; }");
    project.write("scenarios/a.toml", text);
    let workspace = open(&project, "scenarios/a.toml");
    (project, workspace)
}

pub fn put(workspace: &mut Workspace, kind: &str, x: i32, y: i32) {
    let piece = Piece::new(workspace.play().draft().unwrap().theme().kind_named(kind).unwrap());
    workspace.apply(Edit::Paint { label: "Pencil".into(), piece: piece.clone(), cells: vec![CellPos::new(x, y)] });
    workspace.apply(Edit::EndGesture);
}

#[test]
fn saving_keeps_every_byte_and_one_painted_cell_is_a_one_line_diff() {
    for text in [LEVEL.to_owned(), format!("\u{feff}{}", LEVEL.trim_end().replace('\n', "\r\n"))] {
        let (project, mut workspace) = editing(&text);
        workspace.save_as(&project.path("scenarios/b.toml")).unwrap();
        assert_eq!(project.read("scenarios/b.toml"), text);
        put(&mut workspace, "stone", 4, 1);
        workspace.save().unwrap();
        assert_eq!(project.read("scenarios/b.toml"), text.replace("#@.x..#", "#@.xO.#"));
    }
}

#[test]
fn an_unknown_key_is_reported_and_kept() {
    let (project, mut workspace) = editing(LEVEL);
    project.change("scenarios/a.toml", "name =", "author = \"me\"\nname =");
    until(&mut workspace, "the key is reported", |workspace| workspace.play().errors().count() == 1);
    put(&mut workspace, "stone", 4, 1);
    workspace.save().unwrap();
    assert_mentions(&project.read("scenarios/a.toml"), &["author = \"me\"", "#@.xO.#"]);
}

#[test]
fn a_change_outside_is_merged_when_it_does_not_collide() {
    let (project, mut workspace) = editing(LEVEL);
    put(&mut workspace, "stone", 4, 1);
    let outside = LEVEL.replace("#@.x..#", "#@*x..#").replace("# The cave:", "# The cave,\n# at length:");
    project.write("scenarios/a.toml", &outside);
    workspace.save().unwrap();
    assert_eq!(project.read("scenarios/a.toml"), outside.replace("#@*x..#", "#@*xO.#"));
    workspace.step(Direction::Undo);
    workspace.save().unwrap();
    assert_eq!(project.read("scenarios/a.toml"), outside, "undo takes back only the edit");
}

#[test]
fn a_collision_is_asked_about_and_neither_side_is_lost() {
    let (project, mut workspace) = editing(LEVEL);
    put(&mut workspace, "stone", 4, 1);
    project.change("scenarios/a.toml", "#@.x..#", "#@.x*.#");
    assert!(workspace.save().is_err());
    assert_mentions(&project.read("scenarios/a.toml"), &["#@.x*.#"]);
    let copy = workspace.settle(&project.path("scenarios/a.toml"), true).unwrap();
    workspace.save().unwrap();
    assert_mentions(&project.read("scenarios/a.toml"), &["#@.xO.#"]);
    assert_mentions(&std::fs::read_to_string(copy).unwrap(), &["#@.x*.#"]);
}

/// A crash leaves what a reader would see at that moment, so a reader must never see anything but a whole file.
#[test]
fn a_file_is_whole_at_every_moment_of_a_save() {
    let project = Project::new();
    let versions = [vec![b'a'; 300_000], vec![b'b'; 200_000]];
    let path = project.write("level.toml", &versions[0]);
    std::thread::scope(|scope| {
        let saver = scope.spawn(|| {
            (0..60).for_each(|round| rockery::host::desktop::save::write(&path, &versions[round % 2]).unwrap())
        });
        while !saver.is_finished() {
            assert!(versions.contains(&std::fs::read(&path).unwrap()));
        }
    });
}

#[test]
fn a_failed_save_says_why_and_loses_nothing() {
    let (project, mut workspace) = editing(LEVEL);
    put(&mut workspace, "stone", 4, 1);
    let mut permissions = std::fs::metadata(project.path("scenarios/a.toml")).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(project.path("scenarios/a.toml"), permissions).unwrap();
    assert_mentions(&workspace.save().unwrap_err().message, &["read-only"]);
    workspace.save_as(&project.path("scenarios/b.toml")).unwrap();
    assert_eq!(
        (project.read("scenarios/a.toml").as_str(), project.read("scenarios/b.toml").contains("#@.xO.#")),
        (LEVEL, true)
    );
}

#[test]
fn a_level_with_no_hero_saves_and_the_check_says_so() {
    let (project, mut workspace) = editing(LEVEL);
    put(&mut workspace, "empty", 1, 1);
    workspace.save().unwrap();
    assert_mentions(&project.check(&[]).concat().to_lowercase(), &["player 1"]);
}

#[test]
fn a_kind_or_state_with_no_character_gains_one_in_the_legend() {
    let (project, mut workspace) = editing(LEVEL);
    project.change("themes/mod.toml", "[kinds.robot]", "[kinds.statue]\n[kinds.robot]");
    workspace.read_disk_again();
    put(&mut workspace, "statue", 4, 1);
    workspace.apply(Edit::level("State", |level, theme| {
        let angry = Piece::with_state(theme, theme.kind_named("robot").unwrap(), [(0, Value::Int(5))]);
        level.layers[0].set(CellPos::new(1, 2), angry);
    }));
    workspace.save().unwrap();
    let state = project.run(&["scenarios/a.toml"]);
    assert_eq!(state["layers"]["cave"][1][4], "statue");
    assert!(state["objects"].as_array().unwrap().iter().any(|object| object["state"]["anger"] == 5));
}

#[test]
fn tuning_goes_to_the_theme_and_keeps_its_comment() {
    let (project, mut workspace) = editing(LEVEL);
    step(&mut workspace);
    workspace.apply(Edit::tune("robot", "stride", Value::Int(7)));
    step(&mut workspace);
    assert_eq!(robot(&workspace, "anger"), Value::Int(8));
    workspace.save().unwrap();
    assert_eq!(project.read("themes/mod.toml"), ROBOT_THEME.replace("default = 1", "default = 7"));
}

#[test]
fn editing_built_in_content_makes_a_copy() {
    let (project, mut workspace) = editing(LEVEL);
    workspace.handle(Request::Begin(workspace.files().builtin().join("scenarios/boulder/first-steps.toml")));
    put(&mut workspace, "bomb", 4, 1);
    let theme = workspace.play().draft().unwrap().rules.theme.clone();
    let (kind, field) = theme
        .kind_ids()
        .find_map(|kind| Some((kind, theme[kind].tuning.iter().find(|field| field.max.is_some())?)))
        .unwrap();
    let value = field.validate((field.max.unwrap() as i64).into()).unwrap();
    workspace.apply(Edit::tune(&theme[kind].name, &field.name, value.clone()));
    workspace.save().unwrap();
    assert_eq!(
        project.run(&["data/projects/my-boulder-dash/scenarios/boulder/first-steps.toml"])["layers"]["cave"][1][4],
        "bomb"
    );
    assert!(
        project.setup("data/projects/my-boulder-dash/scenarios/boulder/first-steps.toml").theme()[kind]
            .tuning
            .iter()
            .any(|own| own.name == field.name && own.default == value)
    );
}

#[test]
fn editing_a_built_in_room_copies_its_whole_world_and_never_over_an_earlier_copy() {
    let (project, mut workspace) = editing(LEVEL);
    for folder in ["my-wick", "my-wick-2"] {
        workspace.handle(Request::Begin(workspace.files().builtin().join("scenarios/wick/shore.toml")));
        workspace.apply(Edit::level("Music", |level, _| level.music = Some("caves".into())));
        workspace.save().unwrap();
        let copy = format!("data/projects/{folder}/scenarios/wick");
        assert_mentions(&project.read(&format!("{copy}/shore.toml")), &["music = \"caves\""]);
        assert_eq!(project.check(&[&copy]), [""; 0]);
        let passed = format!("{} passed, 0 failed\n", bundled("wick").len() + 1);
        assert_eq!(project.rockery(&["verify", "--strict", &copy]).out, passed);
    }
}

#[test]
fn the_tools_draw_what_their_names_say() {
    let project = Project::new();
    project.write("scenarios/a.toml", level("boulder", &["######", "#..W.#", "#O.W.#", "######"]));
    let setup = project.setup("scenarios/a.toml");
    let theme = setup.theme();
    let at = CellPos::new;
    let gem = Piece::new(theme.kind_named("green_diamond").unwrap());
    let inner = Area::between(at(1, 1), at(4, 2));
    let after = |change: &dyn Fn(&mut rockery::engine::content::scenario::Scenario)| {
        let mut level = (*setup.level).clone();
        change(&mut level);
        rows(&rockery::engine::run::Run::new(rockery::engine::run::Setup::new(setup.rules.clone(), level), 1).unwrap())
            .replace('\n', "/")
    };
    let paint_all =
        |cells: Vec<CellPos>| after(&|level| cells.iter().for_each(|&pos| paint::place(level, theme, &gem, pos)));
    assert_eq!(paint_all(paint::flood(&setup.level.layers[0], at(1, 1))), "######/#**W.#/#O*W.#/######");
    assert_eq!(paint_all(paint::line(at(1, 1), at(4, 2))), "######/#**W.#/#O.**#/######");
    assert_eq!(
        after(&|level| paint::rearrange(
            level,
            theme,
            Placement { flipped_across: true, ..Placement::new(inner, inner.min) },
            |_| true
        )),
        "######/#.W..#/#.W.O#/######"
    );
    assert_eq!(
        after(&|level| paint::replace(level, theme, inner, theme.kind_named("earth").unwrap(), &gem)),
        "######/#**W*#/#O*W*#/######"
    );
    assert_eq!(after(&|level| paint::resize(level, theme, [1, 0, 0, -1])), "#######/# ..W.#/#######");
    assert_eq!(after(&|level| paint::clear(level, theme, |_| true)), "######/#    #/#    #/######");
    assert_eq!(clip::copy(&setup.level, theme, inner, |_| true), "..W.\nO.W.\n");
    assert_eq!(Clip::read("..W.\r\nO.W.", &setup.level, theme).unwrap().cells[4].0, at(0, 1));
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn any_edits_all_undone_give_the_original_bytes(edits in prop::collection::vec((0..6u8, -2..8i32, -2..6i32, 0..40u16), 1..14)) {
        let (project, mut workspace) = editing(LEVEL);
        for (tool, x, y, kind) in edits {
            let pos = CellPos::new(x, y);
            let piece = Piece::new(KindId(kind));
            let (tell, intended) = std::sync::mpsc::channel();
            workspace.apply(Edit::level("Edit", move |level, theme| {
                match tool {
                    0 => paint::resize(level, theme, [x, y, y, x]),
                    1 => paint::flood(&level.layers[0], pos).into_iter().for_each(|pos| paint::place(level, theme, &piece, pos)),
                    2 => paint::clear(level, theme, |_| true),
                    3 => {
                        let area = Area::between(pos, CellPos::new(5, 2));
                        paint::rearrange(level, theme, Placement::new(area, area.min.offset(1, 0)), |_| true)
                    }
                    4 => level.description = format!("two\nlines, ''' and \" {kind}"),
                    _ => paint::place(level, theme, &piece, pos),
                }
                tell.send(level.version(theme)).unwrap();
            }));
            workspace.apply(Edit::EndGesture);
            let draft = workspace.play().draft().unwrap();
            prop_assert_eq!((Some(draft.level.version(draft.theme())), workspace.play().file_problems().len()), (intended.try_recv().ok(), 0));
        }
        workspace.save().unwrap();
        let edited = project.read("scenarios/a.toml");
        for (direction, expected) in [(Direction::Undo, LEVEL), (Direction::Redo, &edited)] {
            while workspace.documents().next_label(direction).is_some() {
                workspace.step(direction);
            }
            workspace.save().unwrap();
            prop_assert_eq!(project.read("scenarios/a.toml"), expected);
        }
    }
}
