//! What is kept for a user, and a campaign's lives.

use crate::support::*;
use rockery::content::campaign::Campaign;
use rockery::content::files::Files;
use rockery::problem::strictly;
use rockery::sim::progress::{After, Progress};
use rockery::store::Store;

#[test]
fn a_damaged_file_is_set_aside_and_a_newer_one_is_left_alone() {
    let project = Project::new();
    project.write("scores.json", "{ not json");
    project.write("preferences.json", r#"{"format": 99}"#);
    let mut store = Store::open(&project.root);
    store.save_preferences();
    store.update_scores(|scores| scores.won.extend(["a".into()]));
    assert_eq!(
        (project.read("scores.json.damaged1").as_str(), project.read("preferences.json").as_str()),
        ("{ not json", r#"{"format": 99}"#)
    );
    assert_eq!(store.notices.len(), 2);
    assert!(Store::open(&project.root).scores.won.contains("a"));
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
    ["a", "b", "c"].iter().for_each(|name| drop(project.write(&format!("{name}.toml"), "")));
    let levels = r#"["a", { scenario = "b", intermission = true }, { scenario = "c", next = "a" }]"#;
    project.write("campaign.toml", format!("format = 1\nlives = 2\nextra_life_score = 500\nlevels = {levels}"));
    let campaign = strictly(|problems| Some(Campaign::load(&Files::embedded(), &project.root, problems))).unwrap();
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
            (progress.finish(&campaign, won, points), progress.stage, progress.lives),
            (after, stage, Some(lives))
        );
    }
    assert_eq!(progress.score, 600);
}
