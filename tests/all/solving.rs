//! `rockery solve`.

use crate::support::*;
use rockery::authoring::solve::{Gauge, Limits, Verdict, solve};
use serde_json::Value;
use std::sync::Arc;

fn solved(project: &Project, args: &[&str]) -> (i32, Value) {
    let done = project.rockery(&[&["solve", "--json"], args].concat());
    (done.status, serde_json::from_str(&done.out).unwrap_or_else(|_| panic!("{}", done.err)))
}

#[test]
fn a_solution_is_printed_as_input_and_recorded() {
    let project = Project::new();
    for level in ["gnomekoban/garden-gate", "boulder/first-steps"] {
        let done = project.rockery(&["solve", level, "--record", "found.replay"]);
        assert_eq!(done.status, 0, "{}", done.err);
        assert_eq!(project.run(&[level, "--input", &done.out])["outcome"], "won");
        assert_eq!(project.run(&[level, "--replay", "found.replay"])["outcome"], "won");
    }
}

#[test]
fn impossible_is_said_only_when_nothing_was_left_out() {
    let project = Project::new();
    project.write("stuck.sok", "######\n#@ $ #\n#   .#\n######\n");
    let (status, report) = solved(&project, &["stuck.sok"]);
    assert_eq!((status, &report["result"]), (1, &"impossible".into()));

    // Only waiting wins this one, which the quick pass cannot see, since it leaves the tick out.
    let project =
        Project::with_robot("fn tick() { if ticks_done() == 2500 && held(\"fire\") && held(\"down\") { win(); } }");
    project.write("scenarios/a.toml", level("mod", &["####", "#X@#", "####"]) + "[settings]\ntime = 400\n");
    assert_eq!(solved(&project, &["scenarios/a.toml"]).1["result"], "solved");
    assert_eq!(solved(&project, &["scenarios/a.toml", "--set", "time=3"]).1["result"], "impossible");
}

#[test]
fn a_mod_is_not_held_to_its_parents_idea_of_hopeless() {
    let project = Project::new();
    project.write("themes/kind.toml", "format = 1\nextends = \"gnomekoban\"\nkinds.wall.script = \"wall.rhai\"\n");
    project.write("scripts/wall.rhai", "fn tick() { if vars.moves == 5 { win(); } }");
    project.write("scenarios/a.toml", level("kind", &["#####", "#@ $#", "#####"]));
    assert_eq!(solved(&project, &["scenarios/a.toml"]).1["result"], "solved");
}

#[test]
fn it_gives_up_at_its_limits_and_when_cancelled() {
    let project = Project::new();
    let rows = [
        "##########",
        "#@.O.O.O.#",
        "#.O.O.O..#",
        "#........#",
        "#.O.O.O..#",
        "#........#",
        "#........#",
        "##########",
    ];
    project.write("scenarios/a.toml", level("boulder", &rows));
    let (status, report) = solved(&project, &["scenarios/a.toml", "--seconds", "0.2"]);
    assert_eq!((status, &report["result"]), (1, &"gave up".into()));
    assert_mentions(&solved(&project, &["scenarios/a.toml", "--memory", "1"]).1.to_string(), &["gave up", "1 MB"]);
    let gauge = Arc::new(Gauge { cancelled: true.into(), ..Gauge::default() });
    let verdict = solve(&project.setup("scenarios/a.toml"), 1, Limits::new(600.0, 100), &gauge).unwrap();
    assert!(matches!(verdict, Verdict::GaveUp(why) if why.contains("cancelled")));
}

#[test]
fn actions_with_arguments_failing_scripts_and_wrong_advice_are_named() {
    let project = Project::with_robot("fn tick() {\n if held(\"left\") { throw \"boom\"; }\n}");
    for game in ["multiwar", "egg_shooter"] {
        let level = format!("{game}/{}", bundled(game)[0].level.path().file_stem().unwrap().display());
        let done = project.rockery(&["solve", &level]);
        assert_eq!(done.status, 1);
        assert_mentions(&done.err, &["cannot search", "takes arguments"]);
    }
    assert_mentions(&project.rockery(&["solve", "scenarios/a.toml"]).err, &["robot.rhai:2", "boom", "`left`"]);
    project.write("themes/mod.toml", format!("{ROBOT_THEME}[solver]\nignore = [\"scor\"]\nmoves = [\"lft\"]\n"));
    assert_mentions(&project.check(&["themes/mod.toml"]).join("\n"), &["`scor`", "score", "`lft`"]);
}
