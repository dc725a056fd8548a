//! What is kept for a user, and a campaign's lives.

use crate::app::Window;
use crate::support::*;
use rockery::authoring::workspace::Edit;
use rockery::authoring::workspace::Workspace;
use rockery::engine::content::campaign::Campaign;
use rockery::engine::content::grid::{CellPos, Piece};
use rockery::engine::problem::strictly;
use rockery::host::desktop::disk;
use rockery::play::Request;
use rockery::play::progress::{After, Progress};
use rockery::play::records::Preferences;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

#[test]
fn a_damaged_file_is_set_aside_and_a_newer_one_is_left_alone() {
    let project = Project::new();
    project.write("scores.json", "{ not json");
    project.write("preferences.json", r#"{"format": 99}"#);
    let mut store = store_in(&project.root);
    store.set_preferences(Preferences { muted: true, ..Preferences::default() });
    store.save_preferences();
    store.update_scores(|scores| scores.won.extend(["a".into()]));
    assert_eq!(
        (project.read("scores.json.damaged1").as_str(), project.read("preferences.json").as_str()),
        ("{ not json", r#"{"format": 99}"#)
    );
    assert_eq!(store.take_notices().len(), 2);
    assert!(store_in(&project.root).scores().won.contains("a"));
}

#[test]
fn a_level_keeps_its_version_until_play_would_differ() {
    let project = Project::with_robot("");
    let version = || {
        let setup = project.setup("scenarios/a.toml");
        setup.level.version(setup.theme())
    };
    let first = version();
    project.change("scenarios/a.toml", "[map]", "# A comment.\nname = \"New\"\n[map]");
    assert_eq!(version(), first);
    project.change("scenarios/a.toml", "X ", "X.");
    assert_ne!(version(), first);
}

#[test]
fn lives_scores_intermissions_and_links() {
    let project = Project::new();
    for name in ["a", "b", "c"].iter() {
        project.write(&format!("{name}.toml"), "");
    }
    let levels = r#"["a", { scenario = "b", intermission = true }, { scenario = "c", next = "a" }]"#;
    project.write("campaign.toml", format!("format = 1\nlives = 2\nextra_life_score = 500\nlevels = {levels}"));
    let campaign = strictly(|problems| Some(Campaign::load(&disk::with_embedded(), &project.root, problems))).unwrap();
    let mut progress = Progress::new(&campaign, 0);
    for (won, points, after, stage, lives) in [
        (false, 300, After::TryAgain, 0, 1),
        (true, 300, After::NextLevel, 1, 3),
        (false, 0, After::NextLevel, 2, 2),
        (true, 0, After::NextLevel, 0, 2),
        (false, 0, After::TryAgain, 0, 1),
        (false, 0, After::GameOver, 0, 0),
    ] {
        assert_eq!(
            (progress.finish(&campaign, won, points, campaign.after(progress.stage)), progress.stage, progress.lives),
            (after, stage, Some(lives))
        );
    }
    assert_eq!(progress.score, 600);

    let free = Campaign { lives: 0, ..campaign };
    let mut progress = Progress::new(&free, 0);
    assert_eq!((progress.finish(&free, false, 30, free.after(0)), progress.score), (After::TryAgain, 0));
    assert_eq!((progress.finish(&free, true, 40, free.after(0)), progress.score), (After::NextLevel, 40));
}

/// Saves a level and the scores as the app does, over and over, until it is killed.
fn save_for_ever(root: &std::path::Path) {
    let mut workspace = Workspace::new(disk::with_embedded(), &root.join("own"), std::sync::Arc::new(|| ()));
    let mut store = store_in(root);
    workspace.handle(Request::Begin(root.join("scenarios/a.toml")));
    for kind in ["stone", "earth"].iter().cycle() {
        let piece = Piece::new(workspace.play().draft().unwrap().theme().find_kind(kind).unwrap());
        workspace.apply(Edit::Paint { label: "Paint".into(), piece: piece.clone(), cells: vec![CellPos::new(0, 0)] });
        println!("saving");
        workspace.save().unwrap();
        store.update_scores(|scores| scores.won.extend([kind.to_string()]));
    }
}

#[test]
fn killing_a_save_a_hundred_times_damages_no_file() {
    if let Some(root) = std::env::var_os("SAVE_FOR_EVER_IN") {
        return save_for_ever(root.as_ref());
    }
    let project = Project::new();
    let row = ".".repeat(100);
    let earth = level("boulder", &[row.as_str(); 100]);
    let versions = [earth.replacen("\n.", "\nO", 1), earth];
    project.write("scenarios/a.toml", &versions[1]);
    let mut seen = [false; 2];
    for round in 0..100 {
        let mut saver = Command::new(std::env::current_exe().unwrap());
        saver.args(["killing_a_save", "--nocapture"]).env("SAVE_FOR_EVER_IN", &project.root).stdout(Stdio::piped());
        let mut saver = saver.spawn().unwrap();
        let mut lines = BufReader::new(saver.stdout.take().unwrap()).lines();
        lines.by_ref().filter(|line| line.as_ref().unwrap().ends_with("saving")).nth(1 + round % 2).unwrap().unwrap();
        std::thread::sleep(std::time::Duration::from_micros(round as u64 * 20));
        saver.kill().unwrap();
        saver.wait().unwrap();
        seen[versions
            .iter()
            .position(|version| *version == project.read("scenarios/a.toml"))
            .expect("the level is whole")] = true;
        assert_eq!(store_in(&project.root).take_notices(), [""; 0]);
    }
    assert_eq!(seen, [true; 2]);
}

#[test]
fn a_panic_keeps_the_edit_that_was_made_just_before_it() {
    let project = Project::new();
    project.write("scenarios/a.toml", level("boulder", &["#@..#"]));
    let crashed = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        let mut window = Window::open(&project, Some("scenarios/a.toml"), true);
        window.0.state_mut().workspace_mut().apply(Edit::level("Rename", |level, _| level.name = "Last words".into()));
        panic!("a fault");
    }));
    assert!(crashed.is_err());
    let mut window = Window::open(&project, None, false);
    window.click("Restore");
    assert_mentions(&window.text(), &["Last words"]);
}
