//! The bundled games: their rule tests under `tests/rules`, their solutions, and their checks.

use crate::support::*;
use rockery::host::desktop::disk;

#[test]
fn every_rule_test_and_solution_passes_compiled_and_plain() {
    let folders = ["tests/rules", "scenarios"].map(|folder| repository().join(folder));
    let files = disk::with_embedded();
    let [tests, levels] = folders.each_ref().map(|folder| files.list(folder));
    let headers = |file: &std::path::PathBuf| {
        std::fs::read_to_string(file).unwrap().lines().filter(|line| *line == "[[test]]").count()
    };
    let solutions = levels.iter().filter(|file| file.extension().unwrap() == "replay").count();
    let expected = tests.iter().map(headers).sum::<usize>() + solutions;
    let of_campaigns = levels.iter().filter(|file| file.ends_with("campaign.replay")).count();
    assert_eq!(solutions, bundled("").len() + of_campaigns);
    for mode in [&["verify", "--strict"][..], &["verify", "--strict", "--plain"]] {
        let done = Project::new().rockery(&[mode, &folders.each_ref().map(|folder| folder.to_str().unwrap())].concat());
        assert_eq!((done.status, done.out), (0, format!("{expected} passed, 0 failed\n")), "{}", done.err);
    }
}

#[test]
fn the_bundled_content_has_no_problems() {
    assert_eq!(Project::new().check(&[]), [""; 0]);
    assert_eq!(Project::new().check(&[repository().join("tests/rules").to_str().unwrap()]), [""; 0]);
}

#[test]
fn the_rule_tests_of_the_engines_tools_pass_compiled_and_plain() {
    let (project, tools) = (Project::new(), repository().join("tests/tools"));
    assert_eq!(project.check(&[tools.to_str().unwrap()]), [""; 0]);
    for mode in [&["verify", "--strict"][..], &["verify", "--strict", "--plain"]] {
        let done = project.rockery(&[mode, &[tools.to_str().unwrap()]].concat());
        assert_eq!(done.status, 0, "{}{}", done.out, done.err);
    }
}

#[test]
fn one_solution_takes_wick_through_at_least_eight_rooms_to_its_end() {
    let replay = repository().join("scenarios/wick/campaign.replay");
    let end = Project::new().run(&["wick/campaign", "--replay", replay.to_str().unwrap()]);
    assert_eq!((end["outcome"].as_str(), end.get("go_to")), (Some("won"), None));
    assert!(bundled("wick").len() >= 8);
}

#[test]
fn every_bundled_level_has_a_solution() {
    for setup in bundled("") {
        let replay = setup.level.path().with_extension("replay");
        assert!(disk::with_embedded().exists(&replay), "{replay:?}");
    }
}

#[test]
fn the_binary_carries_its_content_anywhere() {
    let project = Project::new();
    std::fs::copy(env!("CARGO_BIN_EXE_rockery"), project.path("rockery")).unwrap();
    let mut done = None;
    // Another test's child process may hold the fresh copy open for a moment.
    eventually("the copy starts", || {
        done =
            std::process::Command::new(project.path("rockery")).arg("check").current_dir(&project.root).output().ok();
        done.is_some()
    });
    assert_eq!(String::from_utf8(done.unwrap().stdout).unwrap(), "0 errors, 0 warnings in <built-in>\n");
}
