//! Projects: making them, copies of built-in games, and renaming and deleting what is in them.

use crate::reload::open;
use crate::support::*;
use rockery::authoring::edit::documents::Direction;
use rockery::authoring::language::Sort;
use rockery::authoring::project::contents::Contents;
use rockery::authoring::project::differences::{self, Differences};
use rockery::authoring::project::rooms;
use rockery::authoring::project::uses::{self, Thing};
use rockery::authoring::slots::slot;
use rockery::authoring::workspace::{Basis, Edit, NewProject, Workspace};
use rockery::engine::content::files::Tree;
use rockery::engine::run::Loader;
use rockery::host::desktop::disk;
use rockery::play::Request;
use std::path::Path;
use std::sync::Arc;

pub fn kind(workspace: &Workspace, name: &str) -> Thing {
    Thing::of_theme(workspace.theme().unwrap().path(), Sort::Kind, name)
}

pub fn at_built_in(project: &Project, level: &str) -> Workspace {
    let mut workspace = Workspace::new(disk::with_embedded(), &project.path("data"), Arc::new(|| ()));
    workspace.handle(Request::Begin(workspace.files().builtin().join(format!("scenarios/{level}.toml"))));
    workspace
}

fn change_gravity(workspace: &mut Workspace) {
    let path = workspace.files().builtin().join("scripts/boulder/gravity.rhai");
    let text = format!("// Lighter.\n{}", workspace.documents().text(&path).unwrap());
    workspace.apply(Edit::File { label: "Typing".into(), path, bytes: text.as_bytes().into() });
    workspace.apply(Edit::EndGesture);
}

fn differences_of(workspace: &Workspace) -> Differences {
    differences::of(workspace.files(), workspace.play().library(), &workspace.project().unwrap()).unwrap()
}

fn listed(differences: &Differences) -> Vec<String> {
    differences.list.iter().map(|difference| format!("{} {}", difference.what, difference.how)).collect()
}

/// A new project from a template, open at its first level.
fn from_template(project: &Project, template: &str) -> Workspace {
    assert_eq!(project.rockery(&["new", "game", "--template", template]).status, 0);
    open(project, "game/scenarios/game/first.toml")
}

fn on_disk(folder: &Path) -> Tree {
    let files = disk::with_embedded();
    files.list(folder).into_iter().map(|path| (path.clone(), files.read(&path).unwrap())).collect()
}

#[test]
fn a_first_edit_makes_a_project_with_its_own_name_its_differences_and_a_way_back() {
    let project = Project::new();
    let mut workspace = at_built_in(&project, "boulder/first-steps");
    change_gravity(&mut workspace);
    workspace.apply(Edit::SetInTheme(slot(&["ticks_per_second"]), Some(20i64.into())));
    workspace.apply(Edit::level("Name", |level, _| level.description = "Mine".into()));
    assert_eq!(workspace.theme().unwrap().name, "My Boulder Dash");
    let differences = differences_of(&workspace);
    assert_eq!(differences.summary(), "3 changes to Boulder Dash");
    assert_eq!(
        listed(&differences),
        [
            "Ticks per second 8 to 20",
            "scenarios/boulder/first-steps.toml changed",
            "scripts/boulder/gravity.rhai changed"
        ]
    );
    assert_eq!(differences.list[2].lines, ["+// Lighter."]);

    workspace
        .apply(Edit::Revert(differences.list.iter().filter_map(|difference| difference.way_back.clone()).collect()));
    assert_eq!(differences_of(&workspace).summary(), "a copy of Boulder Dash");
    workspace.save().unwrap();
    let verified = project.rockery(&["verify", "--strict", "data/projects/my-boulder-dash"]);
    assert_eq!(verified.out, format!("{} passed, 0 failed\n", bundled("boulder").len()), "{}", verified.err);
}

#[test]
fn an_experiment_never_becomes_the_rules_of_a_later_copy_or_theme() {
    let project = Project::new();
    let mut workspace = at_built_in(&project, "boulder/first-steps");
    change_gravity(&mut workspace);
    workspace.save().unwrap();
    drop(workspace);

    let mut later = at_built_in(&project, "boulder/first-steps");
    later.apply(Edit::NewTheme("Fairground".into()));
    let theme = later.theme().unwrap();
    assert_eq!(later.project(), Some(project.path("data/projects/my-boulder-dash-2")));
    assert!(theme.name == "Fairground" && !theme.modules["gravity"].text.contains("Lighter"));
    let names: Vec<&str> = later.play().themes().iter().map(|theme| theme.name.as_str()).collect();
    assert_eq!(names.iter().filter(|name| **name == "Boulder Dash").count(), 1, "{names:?}");
}

#[test]
fn an_earlier_my_project_is_listed_plays_as_it_did_and_does_not_pass_for_the_original() {
    let project = Project::new();
    project.write(
        "data/my-project/themes/boulder.toml",
        "format = 1\nname = \"Boulder Dash\"\nextends = \"boulder\"\nkinds.stone.script = \"\"\n",
    );
    project.write("data/my-project/scenarios/boulder/cave.toml", level("boulder", &["#O@#", "#  #", "####"]));
    let workspace = open(&project, "data/my-project/scenarios/boulder/cave.toml");
    assert_eq!(workspace.play().library().projects(), [project.path("data/my-project")]);
    assert_eq!(workspace.theme().unwrap().name, "Boulder Dash (changed)");
    assert_eq!(listed(&differences_of(&workspace))[0], "Stone: script \"boulder/stone.rhai\" to \"\"");
    let run = project.run(&["data/my-project/scenarios/boulder/cave.toml", "--ticks", "5"]);
    assert_eq!(run["layers"]["cave"][0][1], "stone", "its stones still hang");
}

#[test]
fn a_project_is_made_where_the_user_says_and_a_copy_of_it_lists_how_it_differs() {
    let project = Project::new();
    let mut workspace = Workspace::new(disk::with_embedded(), &project.path("data"), Arc::new(|| ()));
    let first = NewProject {
        title: "\"GAME\" TITLE\\".into(),
        folder: project.path("mine/one"),
        basis: Basis::Template("puzzle"),
    };
    workspace.create_project(&first).unwrap();
    assert_mentions(&workspace.create_project(&first).unwrap_err().message, &["a project already"]);
    let second = NewProject {
        title: "Harder".into(),
        folder: project.path("mine/two"),
        basis: Basis::Project(first.folder.clone()),
    };
    workspace.create_project(&second).unwrap();
    workspace.handle(Request::KeepPreferences);
    assert_eq!(project.check(&["mine/one", "mine/two"]), [""; 0]);
    assert_eq!(project.setup("mine/one/scenarios/one/first.toml").theme().name, first.title);

    let mut later = open(&project, "mine/two/scenarios/one/first.toml");
    assert_eq!(later.play().library().projects(), [first.folder.clone(), second.folder]);
    assert_eq!((later.theme().unwrap().name.as_str(), listed(&differences_of(&later)).len()), ("Harder", 0));
    later.apply(Edit::SetInTheme(slot(&["tile_px"]), Some(8i64.into())));
    assert_eq!(listed(&differences_of(&later)), ["themes/one.toml changed"]);
    later.remove_project(&first.folder);
    assert!(first.folder.is_dir() && later.play().library().projects().len() == 1);
}

#[test]
fn renaming_anything_reaches_every_use_and_one_undo_takes_it_all_back() {
    let project = Project::new();
    let mut workspace = from_template(&project, "adventure");
    let (before, passed) = (on_disk(&project.path("game")), project.rockery(&["verify", "--strict", "game"]).out);
    let theme = project.path("game/themes/game.toml");
    let file = |name: &str| Thing::File(project.path(&format!("game/{name}")));
    let track = workspace.theme().unwrap().music.clone();
    let things = [
        (file("scenarios/game/cellar.toml"), "vault"),
        (file("scenarios/game/first.toml"), "village"),
        (file("scenarios/game/title.toml"), "splash"),
        (file("scripts/game/hero.rhai"), "people/knight"),
        (Thing::of_theme(&theme, Sort::Sound, "treasure"), "jingle"),
        (Thing::of_theme(&theme, Sort::Track, &track), "air"),
        (Thing::File(theme), "quest"),
    ];
    for (thing, new) in &things {
        assert!(!uses::listed(workspace.files(), thing).is_empty(), "{thing:?} has uses");
        workspace.rename(thing, new).unwrap();
        workspace.save().unwrap();
        assert_eq!(project.check(&["game"]), [""; 0], "after {thing:?}");
        assert_eq!(project.rockery(&["verify", "--strict", "game"]).out, passed, "after {thing:?}");
    }
    assert_eq!(workspace.play().level(), Some(&*project.path("game/scenarios/game/village.toml")));
    assert!(
        project.path("game/scripts/people/knight.rhai").exists()
            && !project.path("game/scripts/game/hero.rhai").exists()
    );
    for _ in &things {
        workspace.step(Direction::Undo).unwrap();
    }
    workspace.save().unwrap();
    assert!(on_disk(&project.path("game")) == before);
    assert_eq!(workspace.play().level(), Some(&*project.path("game/scenarios/game/first.toml")));
}

#[test]
fn a_name_that_is_taken_or_leaves_the_project_is_refused() {
    let project = Project::new();
    let mut workspace = from_template(&project, "adventure");
    let [level, script] = ["scenarios/game/first.toml", "scripts/game/hero.rhai"]
        .map(|name| Thing::File(project.path("game").join(name)));
    for name in ["cellar", "campaign", "../out", "a/b", ".hidden", "say \"hi\"", ""] {
        assert!(workspace.rename(&level, name).is_err(), "{name}");
    }
    for name in ["game/coin", "boulder/stone.rhai", "/etc/x", "../../x", "c:x"] {
        assert!(workspace.rename(&script, name).is_err(), "{name}");
    }
    assert!(!workspace.documents().is_dirty());
}

#[test]
fn a_deleted_level_leaves_its_campaign_and_comes_back_with_undo_even_after_saving() {
    let project = Project::new();
    let mut workspace = from_template(&project, "platformer");
    let before = on_disk(&project.path("game"));
    let [first, second] = ["first", "second"].map(|name| project.path(&format!("game/scenarios/game/{name}.toml")));
    workspace.apply(Edit::Delete(Thing::File(first.clone())));
    assert_eq!(workspace.play().level(), Some(&*second));
    assert_mentions(&workspace.effect_of_deleting(&Thing::File(second)).unwrap_err(), &["at least one level"]);
    workspace.save().unwrap();
    assert!(!first.exists() && !first.with_extension("replay").exists());
    assert_eq!(project.check(&["game"]), [""; 0]);
    workspace.step(Direction::Undo).unwrap();
    workspace.save().unwrap();
    assert!(on_disk(&project.path("game")) == before);
}

#[test]
fn deleting_a_mod_s_theme_puts_its_levels_back_under_the_original() {
    let project = Project::new();
    project.write("themes/mod.toml", "format = 1\nextends = 'boulder'");
    project.write("scenarios/a.toml", level("mod", &["@E"]));
    let mut workspace = open(&project, "scenarios/a.toml");
    workspace.apply(Edit::Delete(Thing::File(project.path("themes/mod.toml"))));
    assert_eq!((workspace.theme().unwrap().name.as_str(), workspace.play().errors().count()), ("Boulder Dash", 0));
}

#[test]
fn duplicates_get_free_names_and_a_level_s_joins_its_campaign_with_its_solution() {
    let project = Project::new();
    let mut workspace = from_template(&project, "platformer");
    for name in ["scenarios/game/first.toml", "scenarios/game/first.toml", "scripts/game/hero.rhai", "themes/game.toml"]
    {
        workspace.apply(Edit::Duplicate(Thing::File(project.path("game").join(name))));
        workspace.apply(Edit::EndGesture);
    }
    workspace.save().unwrap();
    let stages: Vec<String> =
        workspace.campaign().unwrap().stages.iter().map(|stage| stage.scenarios.concat()).collect();
    assert!(stages.len() == 4 && stages.contains(&"first-copy-2".into()), "{stages:?}");
    for name in ["scenarios/game/first-copy.replay", "scripts/game/hero_2.rhai", "themes/game-copy.toml"] {
        assert!(project.path("game").join(name).exists(), "{name}");
    }
    assert_eq!(project.rockery(&["verify", "--strict", "game"]).status, 0);
}

#[test]
fn every_missing_file_that_a_theme_names_can_be_created_and_then_works() {
    let theme = "modules.tools = 'lib/tools.rhai'\nsolver.script = 'hints.rhai'\nsounds.ping = 'ping.wav'\nsprites.logo = 'logo.bmp'\n\
        [kinds.bat]\nscript = 'bat.rhai'\nedges = 'bat_edges.png'\nstate.pose = 'up'\n\
        sprite = { file = 'bat.png', margin = 1, spacing = 2, by = 'pose', rows = { up = { tile = [1, 2], frames = 3 } } }\n";
    let project = Project::with_game(theme, "", &["."]);
    std::fs::remove_file(project.path("scripts/game.rhai")).unwrap();
    let mut workspace = Workspace::new(disk::with_embedded(), &project.path("data"), Arc::new(|| ()));
    let level = project.path("scenarios/a.toml");
    workspace.handle(Request::Begin(level.clone()));
    let missing = Contents::of(workspace.files(), &project.root, &level, workspace.play().draft()).missing;
    assert_eq!(missing.len(), 8);
    for file in missing {
        workspace.apply(Edit::CreateFile(file.slot, None));
    }
    workspace.save().unwrap();
    assert_eq!(project.check(&[]), [""; 0]);
}

#[test]
fn a_search_finds_lines_and_names_in_unsaved_and_inherited_files() {
    let project = Project::with_robot("// Grüße\nfn tick() {}");
    let mut workspace = open(&project, "scenarios/a.toml");
    workspace.apply(Edit::level("Name", |level, _| level.name = "GRÜßE".into()));
    let contents =
        Contents::of(workspace.files(), &project.root, workspace.play().level().unwrap(), workspace.play().draft());
    let found = |text: &str| -> Vec<String> {
        let hits = contents.search(workspace.files(), text).0;
        hits.iter().map(|hit| format!("{}:{}", hit.path.file_name().unwrap().display(), hit.line)).collect()
    };
    assert_eq!(found("grüße"), ["robot.rhai:1", "a.toml:3"]);
    assert!(found("gravity").contains(&"gravity.rhai:0".into()));
    assert!(contents.search(workspace.files(), "e").1, "there are more than it lists");
}

#[test]
fn rooms_lie_on_the_side_of_their_doors_and_a_door_to_nowhere_is_named() {
    let theme = "kinds.door = { glyph = 'D', script = 'door.rhai', state.to = { type = 'level', default = '' } }\n\
        kinds.pit = { glyph = 'P', script = 'pit.rhai' }\n";
    let project = Project::with_game(theme, "", &["..."]);
    project.write("scripts/door.rhai", "fn tick() { go_to(this.to); }");
    project.write("scripts/pit.rhai", "fn tick() { go_to(\"c\"); }");
    let legend = "[legend]\nL = { kind = 'door', to = 'b' }\nN = { kind = 'door', to = 'gone' }\n";
    project.write("scenarios/a.toml", level("g", &[".....", ".....", "L...N", ".....", "..P.."]) + legend);
    for name in ["b", "c"] {
        project.write(&format!("scenarios/{name}.toml"), level("g", &["."]));
    }
    let workspace = open(&project, "scenarios/a.toml");
    let rooms = rooms::of(workspace.files(), &mut Loader::default(), &workspace.campaign().unwrap());
    assert_eq!(rooms.iter().map(|room| room.place).collect::<Vec<_>>(), [[0, 0], [-1, 0], [0, 1]]);
    assert_eq!((rooms[0].doors.len(), rooms[1].doors.len(), &rooms[0].dead_ends[..]), (2, 0, &["gone".to_owned()][..]));
}

#[test]
fn an_unfinished_level_can_be_left_out_of_a_pack() {
    let project = Project::new();
    project.write("game/scenarios/done.toml", level("boulder", &["#@E#"]));
    project.write("game/scenarios/draft.toml", level("boulder", &["#..#"]));
    project.write("game/scenarios/campaign.toml", "format = 1\nlevels = ['draft', 'done']\n");
    assert_eq!(project.rockery(&["pack", "game"]).status, 1);
    assert_mentions(&project.rockery(&["pack", "game", "--without", "draft"]).out, &["1 level"]);
    assert_eq!(project.rockery(&["check", "game.rockery"]).status, 0);
    assert_mentions(&project.read("game/scenarios/campaign.toml"), &["draft"]);
    assert_mentions(&project.rockery(&["pack", "game", "--without", "darft"]).err, &["did you mean `draft`"]);
}

#[test]
fn a_renamed_level_takes_its_shown_name_along_unless_that_was_its_own() {
    let project = Project::with_robot("");
    project.change("scenarios/a.toml", "theme =", "name = \"A\"\ntheme =");
    project.write("scenarios/b.toml", project.read("scenarios/a.toml").replace("\"A\"", "\"The pit\""));
    let mut workspace = open(&project, "scenarios/a.toml");
    for (old, new) in [("a", "Deep cellar"), ("b", "pit")] {
        workspace.rename(&Thing::File(project.path(&format!("scenarios/{old}.toml"))), new).unwrap();
    }
    workspace.save().unwrap();
    let names = ["deep-cellar", "pit"].map(|file| project.setup(&format!("scenarios/{file}.toml")).level.name.clone());
    assert_eq!(names, ["Deep cellar", "The pit"]);
}

#[test]
fn a_level_is_not_saved_where_it_would_lose_its_theme() {
    let (project, elsewhere) = (Project::with_robot(""), Project::new());
    let mut workspace = open(&project, "scenarios/a.toml");
    let problem = workspace.save_as(&elsewhere.path("a.toml")).unwrap_err();
    assert_mentions(&problem.message, &["could not find its theme"]);
    assert!(!elsewhere.path("a.toml").exists());
}
