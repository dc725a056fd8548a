//! New projects, packs and mods.

use crate::app::Window;
use crate::properties::random_inputs;
use crate::support::*;
use egui::{Event, Key, Modifiers};
use rockery::engine::content::pack::Pack;
use rockery::engine::content::theme::Theme;
use rockery::engine::problem::strictly;
use rockery::engine::run::Loader;
use rockery::engine::run::Run;
use rockery::engine::world::Outcome;
use rockery::host::desktop::disk;

fn succeeds(project: &Project, args: &[&str]) -> String {
    let done = project.rockery(args);
    assert_eq!(done.status, 0, "{args:?}: {}", done.err);
    done.out
}

/// A new project, `maze`, and its pack, `m.rockery`.
fn packed() -> Project {
    let project = Project::new();
    succeeds(&project, &["new", "maze"]);
    project.change("maze/pack.toml", "author = \"\"", "author = \"Zoë\"");
    assert_mentions(&succeeds(&project, &["pack", "maze", "--out", "m.rockery"]), &["1 theme, 1 level, 1 solution"]);
    project
}

fn playing_the_pack(project: &Project) -> Window {
    let mut window = Window::open(project, Some("m.rockery"), false);
    window.click("First");
    window.until_world("it is ready", |world| world.outcome == Outcome::Playing);
    window
}

#[test]
fn each_template_is_clean_proven_and_plays_at_once() {
    let project = Project::new();
    for template in ["puzzle", "platformer", "adventure"] {
        let said = succeeds(&project, &["new", template, "--template", template]);
        let first = format!("{template}/scenarios/{template}/first.toml");
        assert_mentions(&said, &[&first]);
        assert_eq!(project.check(&[template]), [""; 0]);
        succeeds(&project, &["verify", "--strict", template]);
        assert_eq!(project.run(&[&first, "--replay", &first.replace("toml", "replay")])["outcome"], "won");
    }
    let wrong = project.rockery(&["new", "other", "--template", "platfromer"]);
    assert!(wrong.status == 2 && wrong.err.contains("platformer") && !project.path("other").exists());
    assert_eq!(project.rockery(&["new", "other", "--template", "puzzle", "--from", "boulder"]).status, 2);
}

#[test]
fn a_new_project_is_clean_and_proven_whatever_it_builds_on() {
    let project = Project::new();
    let files = disk::with_embedded();
    for theme in Theme::names(&files, files.builtin()) {
        succeeds(&project, &["new", &theme, "--from", &theme]);
        assert_eq!(project.check(&[&theme]), [""; 0]);
        // The shooter's base theme and its mods have no level to copy, and two rule mods break the first level's solution.
        let unproven =
            ["egg_shooter", "egg_shooter_neon", "egg_shooter_hot_streak", "boulder_magnet", "gold_seeker_dazzle"];
        let solutions = usize::from(!unproven.contains(&theme.as_str()));
        let verified = project.rockery(&["verify", "--strict", &theme]).out;
        if theme == "wick" {
            assert_eq!(
                verified,
                format!("{} passed, 0 failed\n", bundled("wick").len() + 1),
                "its rooms come together"
            );
            continue;
        }
        assert_eq!(verified, format!("{solutions} passed, {} failed\n", 1 - solutions), "{theme}");
        project.run(&[&format!("{theme}/scenarios/my_{theme}/first.toml"), "--ticks", "3"]);
    }
    succeeds(&project, &["new", "Zoë's 2nd"]);
    assert_eq!(project.check(&["Zoë's 2nd"]), [""; 0]);
    assert_mentions(&succeeds(&project, &["verify", "--strict", "Zoë's 2nd"]), &["2 passed"]);
    assert_mentions(
        &project.read("Zoë's 2nd/definitions/rockery.d.rhai"),
        &["fn step(to: ?)", "fn get score(owner: Vars)"],
    );
    let schema: serde_json::Value = serde_json::from_str(&project.read("Zoë's 2nd/schemas/theme.json")).unwrap();
    assert!(schema["properties"]["kinds"].is_object());
    assert_eq!(project.rockery(&["new", "Zoë's 2nd"]).status, 2, "a project is never written over");
    assert_mentions(&project.rockery(&["new", "other", "--from", "bolder"]).err, &["boulder"]);
}

#[test]
fn a_pack_is_checked_run_verified_and_remixed_like_its_project() {
    let project = packed();
    let manifest = Pack::read(&disk::with_embedded(), &project.path("m.rockery")).unwrap().manifest;
    assert_eq!((manifest.title.as_str(), manifest.author.as_str()), ("Maze", "Zoë"));
    assert_eq!(project.check(&["m.rockery"]), [""; 0]);
    assert_mentions(&succeeds(&project, &["verify", "m.rockery"]), &["2 passed"]);
    let hash = |level: &[&str]| project.run(&[level, &["--input", "down*2"]].concat())["hash"].clone();
    assert_eq!(hash(&["m.rockery", "--level", "first"]), hash(&["maze/scenarios/maze/first.toml"]));
    assert_mentions(&project.rockery(&["run", "m.rockery", "--level", "2"]).err, &["has 1 level"]);
    succeeds(&project, &["remix", "m.rockery", "--out", "mine"]);
    for help in ["schemas/theme.json", "definitions/rockery.d.rhai"] {
        assert_eq!(project.read(&format!("mine/{help}")), project.read(&format!("maze/{help}")));
    }
    succeeds(&project, &["pack", "mine", "--out", "again.rockery"]);
    assert_eq!(
        std::fs::read(project.path("again.rockery")).unwrap(),
        std::fs::read(project.path("m.rockery")).unwrap()
    );

    project.change("maze/scripts/maze/gem.rhai", "sound(", "sond(");
    assert_mentions(&project.rockery(&["pack", "maze", "--out", "bad.rockery"]).err, &["gem.rhai:5"]);
    assert!(!project.path("bad.rockery").exists());
}

#[test]
fn a_dropped_pack_stays_in_the_library_plays_and_is_remixed() {
    let project = packed();
    let mut window = Window::open(&project, None, false);
    window.drop_file(&project.path("m.rockery"));
    window.drop_file(&project.path("m.rockery"));
    drop(window);
    std::fs::remove_file(project.path("m.rockery")).unwrap();
    let mut window = Window::open(&project, None, false);
    assert_eq!(window.0.state().play().library().packs().len(), 1);
    window.click_containing("Maze 0/1");
    window.click("Remix");
    assert_eq!(
        project.read("data/projects/maze-remix/scripts/maze/gem.rhai"),
        project.read("maze/scripts/maze/gem.rhai")
    );

    window.click("File");
    window.click_containing("Make a pack…");
    window.click("Choose where…");
    window.0.event(Event::Text(project.path("mine").display().to_string()));
    window.click("Save");
    window.until_shown("Packed");
    assert_eq!(Pack::read(&disk::with_embedded(), &project.path("mine.rockery")).unwrap().manifest.author, "Zoë");
}

#[test]
fn editing_a_packs_level_makes_a_remix_and_leaves_the_pack_alone() {
    let project = packed();
    let mut window = playing_the_pack(&project);
    window.keys(&[Key::F5]);
    window.click("Wall");
    window.click_cell(1, 1);
    window.chord(Modifiers::COMMAND, Key::S);
    assert_mentions(&project.read("data/projects/maze-remix/scenarios/maze/first.toml"), &["##           #"]);
    assert_mentions(&succeeds(&project, &["verify", "data/projects/maze-remix"]), &["2 passed"]);
    assert_eq!(
        std::fs::read(project.path("data/packs/maze.rockery")).unwrap(),
        std::fs::read(project.path("m.rockery")).unwrap()
    );
}

#[test]
fn a_packed_mod_applies_to_a_built_in_level() {
    let project = Project::new();
    project.write(
        "mod/themes/still.toml",
        "format = 1\nname = \"Still stones\"\nextends = \"boulder\"\nkinds.stone.script = \"\"\n",
    );
    succeeds(&project, &["pack", "mod"]);
    let hash =
        |more: &[&str]| project.run(&[&["boulder/first-steps", "--input", "right*9"], more].concat())["hash"].clone();
    assert_ne!(hash(&["--theme", "mod.rockery"]), hash(&[]));

    let mut window = Window::open(&project, Some("mod.rockery"), false);
    window.click("First steps");
    window.until_world("it is ready", |world| world.tick == 0);
    window.keys(&[Key::P]);
    window.click("Still stones");
    window.until("the mod runs", |app| {
        app.play().frame().is_some_and(|frame| frame.setup.theme().mod_names() == ["still"])
    });
}

#[test]
fn every_bundled_mod_plays_every_level_of_its_game() {
    let files = disk::with_embedded();
    let mut loader = Loader::default();
    let levels = bundled("");
    let themes = files.list(&files.builtin().join("themes"));
    let themes = themes.iter().map(|path| strictly(|problems| Theme::load(&files, path, problems)).unwrap());
    for theme in themes.filter(|theme| theme.chain.len() > 1) {
        for level in levels.iter().filter(|level| level.theme().path() == theme.game()) {
            let setup =
                strictly(|problems| loader.setup(&files, level.level.path(), Some(theme.path()), problems)).unwrap();
            Run::new(setup, 1).unwrap().play(&random_inputs(&theme, 1, 60)).unwrap();
        }
    }
}

#[test]
fn the_tutorial_gives_a_proven_game() {
    let project = Project::new();
    succeeds(&project, &["new", "snake"]);
    let page = std::fs::read_to_string(repository().join("docs/game-in-text.md")).unwrap();
    let parts: Vec<&str> = page.split("```").collect();
    let mut written = 0;
    for pair in parts.chunks_exact(2) {
        let removed = pair[1].lines().filter_map(|line| line.strip_prefix("rm ")).flat_map(str::split_whitespace);
        for name in removed {
            std::fs::remove_file(project.path(&format!("snake/{name}"))).unwrap();
        }
        if let Some(name) = pair[0]
            .trim_end()
            .strip_suffix("`:")
            .and_then(|text| text.rsplit('`').next())
            .filter(|name| name.contains('/'))
        {
            project.write(&format!("snake/{name}"), pair[1].split_once('\n').unwrap().1);
            written += 1;
        }
    }
    assert!(written >= 4);
    assert_eq!(project.check(&["snake"]), [""; 0]);
    assert_eq!(succeeds(&project, &["verify", "snake"]), "2 passed, 0 failed\n");
    assert_eq!(bundled("snake").len(), 3);
}

#[test]
fn a_run_in_a_pack_is_saved_as_a_test_with_all_that_it_needs() {
    let project = packed();
    let mut window = playing_the_pack(&project);
    window.keys(&[Key::Period]);
    window.until_world("a tick is made", |world| world.tick > 0);
    window.keys(&[Key::F10]);
    window.until("the test is written", |_| project.path("data/projects/maze-remix/tests/first-1.toml").exists());
    assert_mentions(&succeeds(&project, &["verify", "data/projects/maze-remix"]), &["3 passed"]);
}

#[test]
fn slips_are_explained_and_overwrite_nothing() {
    let project = packed();
    project.write("notes.md", "mine");
    project.write("mod/themes/plain.toml", "format = 1\nextends = \"boulder\"\n");
    project.write("mod/scripts/boulder/stone.rhai", "fn tick() {}");
    project.write("mod/LICENSE-MIT", "terms");
    assert_mentions(&project.rockery(&["pack", "mod"]).err, &["stone.rhai", "is not used"]);
    assert!(
        Pack::read(&disk::with_embedded(), &project.path("mod.rockery"))
            .unwrap()
            .tree
            .contains_key(std::path::Path::new("LICENSE-MIT"))
    );
    for (args, expected) in [
        (&["pack", "maze", "--out", "notes.md"][..], "is not a pack"),
        (&["run", "m.rockery", "--test", "notes.md"], "a new name"),
        (&["pack", "maze/themes"], "the project around it"),
        (&["run", "mod.rockery"], "--theme mod.rockery"),
        (&["run", "boulder/first-steps", "--theme", "m.rockery"], "does not extend `boulder`"),
    ] {
        let done = project.rockery(args);
        assert!([1, 2].contains(&done.status), "{args:?}");
        assert_mentions(&done.err, &[expected]);
    }
    assert_eq!(project.read("notes.md"), "mine");
    assert!(!project.path("themes.rockery").exists());
}
