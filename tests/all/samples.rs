//! Files that were written once and are never written again: one of each kind in every released format, and the
//! fuzzer's findings.

use crate::app::Window;
use crate::readers::{READERS, feed};
use crate::support::*;
use egui::Key;
use rockery::content::files::Files;
use rockery::content::pack::Pack;
use rockery::store::Store;

/// A scratch copy of `tests/samples/format-1`.
fn format_1() -> Project {
    let (project, folder) = (Project::new(), repository().join("tests/samples/format-1"));
    for name in Files::embedded().names_in(&folder) {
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
    assert_eq!(Pack::read(&project.path("sample.rockery")).unwrap().manifest.author, "The Rockery developers");
}

#[test]
fn a_users_store_of_format_1_opens_whole() {
    let project = format_1();
    let mut store = Store::open(&project.path("data"));
    assert_eq!((store.preferences.player_name.as_str(), store.preferences.muted), ("Zoë", true));
    assert!(store.scores.won.contains("scenarios/gnomekoban/first-delivery.toml"));
    assert_eq!(store.scores.tables.values().flatten().map(|score| score.name.as_str()).collect::<Vec<_>>(), ["Zoë"]);
    let (file, work) = store.lost_work().unwrap();
    assert!(work.level.is_some() && !work.files.is_empty() && store.notices.is_empty());
    Store::drop_recovery(&file);

    let mut window = Window::open(&project, Some("boulder/first-steps"), false);
    window.keys(&[Key::F9]);
    window.until_world("the saved game is resumed", |world| world.tick == 8);
    let frame = window.0.state().workspace.frame.as_ref().unwrap();
    assert_eq!(frame.world.var(frame.setup.theme(), "time_left").unwrap().as_int(), Some(119));
}

#[test]
fn every_kind_of_file_has_its_format_and_a_newer_one_is_refused() {
    let names = Files::embedded().names_in(&format_1().path("project"));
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
        for name in Files::embedded().names_in(&project.path("project")) {
            project.write(&format!("pro jét/{name}"), form(&project.read(&format!("project/{name}"))));
        }
        assert_eq!(project.rockery(&["pack", "pro jét", "--out", "é b.rockery"]).err, "");
        assert_mentions(&project.rockery(&["verify", "pro jét", "é b.rockery"]).out, &["6 passed, 0 failed"]);
        let hash = |level: &str| project.run(&[level, "--input", "down*3"])["hash"].clone();
        assert_eq!(hash("é b.rockery"), hash("sample.rockery"));
    }
}

#[test]
fn what_the_fuzzer_found_is_read_without_a_panic() {
    let files = Files::embedded();
    for (name, reader) in READERS {
        feed(reader, b"");
        for finding in files.list(&repository().join("tests/findings").join(name)) {
            feed(reader, &std::fs::read(finding).unwrap());
        }
    }
}
