//! The bundled games: their rule tests under `tests/rules`, their solutions, and their checks.

use crate::support::*;

#[test]
fn every_rule_test_and_solution_passes_with_and_without_the_short_cuts() {
    let paths = ["tests/rules", "scenarios", "docs"].map(|folder| repository().join(folder).display().to_string());
    for mode in [&["verify"][..], &["verify", "--plain"]] {
        let done = Project::new().rockery(&[mode, &paths.each_ref().map(String::as_str)].concat());
        assert_eq!(done.status, 0, "{}", done.err);
        let passed: usize = done.out.split(' ').next().unwrap().parse().unwrap();
        assert!(passed > 150, "{}", done.out);
    }
}

#[test]
fn the_bundled_content_has_no_problems() {
    assert_eq!(Project::new().check(&[]), [""; 0]);
}

#[test]
fn every_bundled_level_has_a_solution() {
    for setup in bundled("") {
        let replay = setup.level.path().with_extension("replay");
        assert!(rockery::content::files::Files::embedded().exists(&replay), "{replay:?}");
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
