//! Which levels the library and a campaign have, in what order, and when a campaign sets a high score.

use crate::app::Window;
use crate::support::*;
use egui::{Key, Modifiers};
use rockery::engine::world::Outcome;
use rockery::host::desktop::disk;
use rockery::play::library;

/// Two steps to the right win it, with points.
fn corridor() -> String {
    level("boulder", &["#####", "#@*E#", "#####"])
}

#[test]
fn levels_and_folders_come_in_natural_order_whatever_their_letter_case() {
    let project = Project::new();
    let names = ["w2/level1.toml", "w2/Level2.TOML", "w2/level10.toml", "w10/a.toml"];
    for name in names {
        project.write(&format!("scenarios/{name}"), corridor());
    }
    let found: Vec<_> = library::campaigns(&disk::with_embedded(), &project.root)
        .iter()
        .flat_map(|campaign| campaign.paths())
        .collect();
    assert_eq!(found, names.map(|name| project.path(&format!("scenarios/{name}"))));
}

#[test]
fn an_ending_may_be_in_capitals() {
    let project = Project::new();
    let theme = "format = 1\nextends = 'boulder'\nsettings.time = 77\n";
    project.write("mine.TOML", theme);
    project.write("themes/other.TOML", theme);
    project.write("scenarios/a.TOML", corridor());
    project.write("scenarios/a.REPLAY", "format = 1\ninput = 'right*9'\n");
    for theme in ["mine.TOML", "other", "other.toml", "other.TOML"] {
        assert_eq!(project.run(&["a", "--theme", theme])["settings"]["time"], 77);
    }
    assert_eq!(project.rockery(&["verify", "a"]).out, "1 passed, 0 failed\n");
}

#[test]
fn every_saved_level_shows_in_the_library_and_does_so_at_the_next_start() {
    let project = Project::new();
    project.write("game/scenarios/first.toml", corridor());
    project.write("game/scenarios/campaign.toml", "format = 1\nname = 'Tour'\nlevels = ['first']\n");
    let mut window = Window::open(&project, Some("game/scenarios/first.toml"), true);
    for place in ["game/scenarios/second", "game/drafts/third"] {
        window.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
        window.type_text(&project.path(place).display().to_string());
        window.click("Save");
    }
    let mut later = Window::open(&project, None, false);
    later.click("Library");
    later.click_containing("Drafts 0/1");
    assert!(later.shows("Third"));
    later.click_containing("Tour 0/2");
    later.click("Second");
    assert_eq!(later.0.state().play().level(), Some(&*project.path("game/scenarios/second.toml")));
}

#[test]
fn a_campaign_may_be_for_one_party_size() {
    let project = Project::new();
    let mode = |mode: &str, row: &str| format!("{}[settings]\nmode = '{mode}'\n", level("boulder", &[row]));
    project.write("scenarios/one.toml", mode("single", "@E"));
    project.write("scenarios/two.toml", mode("team", "@&EE"));
    project.write("scenarios/either.toml", mode("both", "@&EE"));
    for levels in ["'one', 'one'", "'two', 'two'", "'one', 'either'", "'either', 'two'"] {
        project.write("scenarios/campaign.toml", format!("format = 1\nlevels = [{levels}]\n"));
        let done = project.rockery(&["pack", ".", "--out", "p.rockery"]);
        assert!(done.status == 0 && !done.err.contains("campaign.toml"), "{levels}: {}", done.err);
    }
}

fn win(window: &mut Window) {
    window.keys(&[Key::D, Key::D]);
    window.until_world("it is won", |world| world.outcome == Outcome::Won);
}

/// Plays the first of two levels after `meddle`, saves in the second, and wins that after a new start.
fn sets_a_campaign_score(meddle: fn(&mut Window)) -> bool {
    let project = Project::new();
    project.write("scenarios/a.toml", corridor());
    project.write("scenarios/b.toml", corridor());
    let mut window = Window::open(&project, Some("scenarios/a.toml"), false);
    meddle(&mut window);
    window.click("Next cave");
    window.until("the second level runs", |app| app.play().frame().is_some_and(|frame| frame.setup.level.name == "B"));
    window.keys(&[Key::F8]);
    drop(window);

    let mut later = Window::open(&project, Some("scenarios/b.toml"), false);
    later.keys(&[Key::F9]);
    later.until("it is resumed", |app| app.play().frame().is_some());
    win(&mut later);
    later.click("Back to the library");
    project.store().scores().tables.keys().any(|table| table.ends_with("scenarios"))
}

#[test]
fn a_rewind_in_an_earlier_level_is_remembered_through_a_saved_game() {
    assert!(sets_a_campaign_score(win));
    assert!(!sets_a_campaign_score(|window| {
        window.keys(&[Key::Period]);
        window.until_world("a tick is made", |world| world.tick == 1);
        window.keys(&[Key::Comma]);
        window.until_world("it is taken back", |world| world.tick == 0);
        win(window);
    }));
}

#[test]
fn a_game_saved_on_another_version_of_its_level_sets_no_high_score() {
    let project = Project::new();
    project.write("scenarios/a.toml", corridor());
    Window::open(&project, Some("scenarios/a.toml"), false).keys(&[Key::F8]);
    project.change("scenarios/a.toml", "#@*E#", "#@#E#");
    let mut later = Window::open(&project, Some("scenarios/a.toml"), false);
    later.keys(&[Key::F9]);
    later.until("it is resumed", |app| app.play().frame().is_some());
    win(&mut later);
    later.click("Back to the library");
    assert!(project.store().scores().tables.is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn a_project_whose_path_is_not_text_keeps_preferences_and_unsaved_work() {
    use std::os::unix::ffi::OsStrExt;
    let project = Project::new();
    let path = project.root.join(std::ffi::OsStr::from_bytes(b"h\xf6hle")).join("scenarios/a.toml");
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, corridor()).unwrap();
    project.write("data/preferences.json", r#"{"format":1,"player_name":"Zoë"}"#);
    let mut window = Window::open(&project, None, false);
    window.allow_missing_letters();
    window.drop_file(&path);
    window.keys(&[Key::F5, Key::S]);
    window.until("a copy is kept", |_| {
        disk::with_embedded().names_in(&project.path("data/recovery")).iter().any(|name| name.ends_with(".json"))
    });
    drop(window);
    let store = project.store();
    assert_eq!(
        (store.preferences().player_name.as_str(), &store.preferences().recent[..]),
        ("Zoë", std::slice::from_ref(&path))
    );
    eventually("the first window's lock is gone", || project.lost_work().is_some());
    assert_eq!(project.lost_work().unwrap().work.level, Some(path));
}
