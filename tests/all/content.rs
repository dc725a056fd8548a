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
    assert_eq!(solutions, bundled("").len());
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
