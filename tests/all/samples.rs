//! Files that were written once and are never written again: one of each kind in every released format, and
//! inputs that have troubled a reader.

use crate::app::Window;
use crate::readers::{READERS, feed};
use crate::support::*;
use egui::Key;
use rockery::engine::content::pack::Pack;
use rockery::host::desktop::disk;

/// A scratch copy of `tests/samples/format-1`.
fn format_1() -> Project {
    let project = Project::new();
    let folder = repository().join("tests/samples/format-1");
    for name in disk::with_embedded().names_in(&folder) {
        project.write(&name.replace("store/", "data/"), std::fs::read(folder.join(&name)).unwrap());
    }
    project
}

#[test]
fn a_project_and_a_pack_of_format_1_open_whole() {
    let project = format_1();
    for (path, level) in [("project", "project/scenarios/sample/first.toml"), ("sample.rockery", "sample.rockery")] {
        assert_eq!(project.check(&[path]), [""; 0]);
        assert_mentions(&project.rockery(&["verify", path]).out, &["3 passed, 0 failed"]);
        let end = project.run(&[level, "--replay", "project/scenarios/sample/first.replay"]);
        assert_eq!((&end["outcome"], &end["hash"]), (&"won".into(), &"b6631c156f55fefd".into()));
    }
    assert_eq!(
        Pack::read(&disk::with_embedded(), &project.path("sample.rockery")).unwrap().manifest.author,
        "The Rockery developers"
    );
}

#[test]
fn saved_network_games_of_format_1_replay_with_their_edits_and_go_on() {
    let project = Project::new();
    for name in ["game.rockery", "game.replay", "unfinished.rockery"] {
        project.write(name, std::fs::read(repository().join("tests/samples/format-1-network").join(name)).unwrap());
    }
    assert_mentions(&project.rockery(&["verify", "--strict", "game.rockery"]).out, &["1 passed, 0 failed"]);
    let end = project.run(&["game.rockery", "--replay", "game.replay"]);
    // One gem scores 10 before the edit, and two score 20 after it.
    assert_eq!((&end["vars"]["score"], &end["hash"]), (&50.into(), &"7c62b81fed811473".into()));

    let alone = ["--listen", "127.0.0.1:0", "--seats", "1", "--input", "down right*7"];
    let going_on = project.rockery(&[&["host", "unfinished.rockery"], &alone[..]].concat());
    assert_mentions(&going_on.out, &["playing at tick 10", "score = 14"]);
}

#[test]
fn a_users_store_of_format_1_opens_whole() {
    let project = format_1();
    let mut store = project.store();
    assert_eq!((store.preferences().player_name.as_str(), store.preferences().muted), ("Zoë", true));
    assert!(store.scores().won.contains("scenarios/gnomekoban/first-delivery.toml"));
    assert_eq!(store.scores().tables.values().flatten().map(|score| score.name.as_str()).collect::<Vec<_>>(), ["Zoë"]);
    let lost = project.lost_work().unwrap();
    assert!(lost.work.level.is_some() && !lost.work.files.is_empty() && store.take_notices().is_empty());
    lost.discard();

    let mut window = Window::built_in(&project, "boulder/first-steps", rockery::play::Mode::Play);
    window.click("Resume the saved game");
    window.until_world("the saved game is resumed", |world| world.tick == 8);
    let frame = window.0.state().play().frame().unwrap();
    assert_eq!(frame.world.var(frame.setup.theme(), "time_left").unwrap().as_int(), Some(119));
}

#[test]
fn every_kind_of_file_has_its_format_and_a_newer_one_is_refused() {
    let names = disk::with_embedded().names_in(&format_1().path("project"));
    let versioned: Vec<&String> = names.iter().filter(|name| !name.ends_with(".rhai")).collect();
    assert_eq!(versioned.len(), 7);
    for name in versioned {
        let project = format_1();
        project.change(&format!("project/{name}"), "format = 1", "format = 2");
        assert_mentions(&project.check(&["project"]).join("\n"), &[name, "has format 2", "update Rockery"]);
    }
}

#[test]
fn a_project_reads_the_same_however_its_files_were_saved() {
    let forms: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.trim_end().into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.lines().map(|line| format!("{}\n", line.trim_end())).collect::<String>().into(),
        |text| {
            text.replace("\"boulder/solid_wall.png\"", r"'boulder\solid_wall.png'")
                .replace("sample/", r"sample\\")
                .into()
        },
    ];
    for form in forms {
        let project = format_1();
        for name in disk::with_embedded().names_in(&project.path("project")) {
            project.write(&format!("pro jét/{name}"), form(&project.read(&format!("project/{name}"))));
        }
        assert_eq!(project.rockery(&["pack", "pro jét", "--out", "é b.rockery"]).err, "");
        assert_mentions(&project.rockery(&["verify", "pro jét", "é b.rockery"]).out, &["6 passed, 0 failed"]);
        let hash = |level: &str| project.run(&[level, "--input", "down*3"])["hash"].clone();
        assert_eq!(hash("é b.rockery"), hash("sample.rockery"));
    }
}

#[test]
fn what_has_troubled_a_reader_is_read_without_a_panic() {
    let folder = repository().join("tests/findings");
    let findings = disk::with_embedded().list(&folder);
    assert!(!findings.is_empty());
    for finding in findings {
        let (_, reader) = READERS.iter().find(|(name, _)| finding.starts_with(folder.join(name))).unwrap();
        feed(*reader, &std::fs::read(&finding).unwrap());
    }
    for (_, reader) in READERS {
        feed(reader, b"");
    }
}

/// `tests/samples/format-1-renumbered`, with its store moved along with its levels.
fn renumbered() -> Project {
    let project = Project::new();
    let folder = repository().join("tests/samples/format-1-renumbered");
    for name in disk::with_embedded().names_in(&folder) {
        let text = std::fs::read_to_string(folder.join(&name))
            .unwrap()
            .replace("/tmp/levels", project.path("levels").to_str().unwrap());
        // A saved game's file is named after its level's path.
        let level = serde_json::from_str::<serde_json::Value>(&text)
            .ok()
            .and_then(|game| Some(game["level"].as_str()?.to_owned()));
        let game_file = level
            .map(|level| format!("data/games/{:016x}.json", rockery::engine::content::stable_hash::of_text(&level)));
        project.write(&game_file.unwrap_or(name.replace("store/", "data/")), text);
    }
    project
}

/// Resumes the open level's saved game, which has made one move of three, and wins it.
fn resume_and_win(window: &mut Window) {
    window.until_shown("Resume the saved game");
    window.keys(&[Key::F9]);
    window.until_world("the saved game is resumed", |world| world.tick == 1);
    window.keys(&[Key::ArrowRight, Key::ArrowRight]);
    window.until_shown("Your name");
    assert!(window.shows("2.  ") && window.shows("3 turns"), "the old score is in its table");
}

#[test]
fn a_saved_game_and_a_score_stay_with_their_level_when_levels_are_put_in_natural_order() {
    let project = renumbered();
    let mut window = Window::open(&project, Some("levels/scenarios/level2.toml"), false);
    resume_and_win(&mut window);
    window.click("Next puzzle");
    assert_eq!(window.0.state().play().level(), Some(&*project.path("levels/scenarios/level10.toml")));
}

#[test]
fn a_saved_game_and_a_score_stay_with_their_level_when_more_of_a_sokoban_file_is_read() {
    let project = renumbered();
    let mut window = Window::open(&project, Some("levels/yard.sok"), false);
    window.until_shown("Yard 1/3");
    window.click("Level 2");
    window.until_shown("F1 shows the keys");
    assert!(!window.shows("Resume the saved game"));
    window.chord(egui::Modifiers::COMMAND, Key::L);
    window.click("Shed");
    resume_and_win(&mut window);
    assert!(window.shows("The whole garden is tidy!"));
}
