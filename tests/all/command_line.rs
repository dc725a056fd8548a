//! `run`, `check` and `verify` as their users call them.

use crate::support::*;
use serde_json::json;

fn corridor() -> Project {
    let project = Project::new();
    project.write(
        "scenarios/a.toml",
        format!("{}\n[settings]\ndiamonds_needed = 1\n", level("boulder", &["######", "#@.*E#", "######"])),
    );
    project
}

#[test]
fn run_reports_the_state_and_stops_once_won() {
    let project = corridor();
    let part = project.run(&["scenarios/a.toml", "--input", "right*2"]);
    assert_eq!(part["layers"]["cave"][1], json!(["border", "empty", "empty", "player_1", "house", "border"]));
    assert_eq!((&part["tick"], &part["outcome"], &part["vars"]["diamonds"]), (&json!(2), &json!("playing"), &json!(1)));
    let whole = project.run(&["scenarios/a.toml", "--input", "right*3", "--ticks", "50"]);
    assert_eq!((&whole["tick"], &whole["outcome"]), (&json!(3), &json!("won")));
    assert_eq!(project.run(&["scenarios/a.toml", "--input", "right*3", "--ticks", "1"])["tick"], 1);
    assert_eq!(
        project.run(&["scenarios/a.toml", "--input", "right*3", "--set", "diamonds_needed=2"])["outcome"],
        "playing"
    );
}

#[test]
fn a_wrong_call_exits_with_2_and_says_what_to_write() {
    let project = corridor();
    for (args, hint) in [
        (&["run", "scenarios/a.toml", "--input", "rigth"][..], "did you mean `right`"),
        (&["run", "scenarios/a.toml", "--set", "tiem=3"], "did you mean `time`"),
        (&["run", "scenarios/a.toml", "--set", "time=10000"], "to 9999"),
        (&["run", "scenarios/a.toml", "--theme", "bolder"], "did you mean `boulder`"),
        (&["run", "boulder/first-step"], "did you mean `boulder/first-steps`"),
        (&["run"], "SCENARIO"),
    ] {
        let done = project.rockery(args);
        assert_eq!(done.status, 2, "{args:?}");
        assert_mentions(&done.err, &[hint]);
    }
}

#[test]
fn without_a_display_the_app_shows_a_command_that_works() {
    let project = Project::new();
    let done = project.rockery(&[]);
    assert_eq!((done.status, done.err.lines().count()), (1, 1));
    let advice: Vec<&str> = done.err.split("try: rockery ").nth(1).unwrap().split_whitespace().collect();
    assert_eq!(project.rockery(&advice).status, 0);
}

#[test]
fn any_input_survives_recording() {
    let project = corridor();
    let input = "fire fire*3 . fire+left right+p2.up p2.fire .*4";
    let played = project.run(&[
        "scenarios/a.toml",
        "--input",
        input,
        "--seed",
        "18446744073709551615",
        "--set",
        "time=50",
        "--record",
        "a.replay",
    ]);
    assert_mentions(&project.read("a.replay"), &["fire*4 . fire+left right+p2.up p2.fire .*4"]);
    assert_eq!(project.run(&["scenarios/a.toml", "--replay", "a.replay"]), played);
}

#[test]
fn a_broken_solution_names_the_first_tick_that_differs() {
    let project = Project::with_robot("fn tick() {}");
    project.write("scenarios/a.toml", level("mod", &["#########", "#X@....E#", "#########"]));
    project.run(&["scenarios/a.toml", "--input", "right*5", "--record", "scenarios/a.replay"]);
    assert_eq!(project.rockery(&["verify"]).out, "1 passed, 0 failed\n");
    project.write("scripts/robot.rhai", "fn tick() { if ticks_done() == 2 { this.anger = 1; } }");
    assert_eq!(project.rockery(&["verify"]).status, 0, "a solution passes as long as it wins");
    project.write("scripts/robot.rhai", r#"fn tick() { if ticks_done() == 2 { put([5, 0], "solid_wall"); } }"#);
    let done = project.rockery(&["verify"]);
    assert_eq!(done.status, 1);
    assert_mentions(&done.err, &["scenarios/a.replay", "the first tick that differs is 3"]);
}

#[test]
fn a_new_field_or_kind_changes_no_hash() {
    let project = Project::with_robot("fn tick() { this.anger += 1; }");
    let before = project.run(&["scenarios/a.toml", "--ticks", "3"])["hash"].clone();
    project.change("themes/mod.toml", "anger = 0", "calm = 7\nanger = 0\n[vars]\nextra = 1");
    project.change("themes/mod.toml", "[kinds.robot]", "[kinds.aardvark]\n[kinds.robot]");
    assert_eq!(project.run(&["scenarios/a.toml", "--ticks", "3"])["hash"], before);
    assert_ne!(project.run(&["scenarios/a.toml", "--ticks", "4"])["hash"], before);
}

#[test]
fn themes_extend_and_kinds_copy() {
    let project = Project::with_robot("fn tick() { this.anger += this.stride; }");
    project.write(
        "themes/more.toml",
        "format = 1\nextends = \"mod\"\n[kinds.twin]\nlike = \"robot\"\nglyph = \"X\"\ntuning.stride = 3\n",
    );
    let twin = &project.run(&["scenarios/a.toml", "--theme", "more", "--ticks", "2"])["objects"][0];
    assert_eq!((&twin["kind"], &twin["state"]["anger"]), (&json!("twin"), &json!(6)));
    assert_eq!(
        project.run(&["scenarios/a.toml", "--set", "robot.stride=4", "--ticks", "2"])["objects"][0]["state"]["anger"],
        8
    );
    project.change("themes/more.toml", "= 3", "= 10");
    assert_mentions(&project.check(&[]).concat(), &["themes/more.toml:6:17 error `stride` must be from 1 to 9"]);
}

#[test]
fn a_users_script_does_not_replace_a_bundled_one_by_accident() {
    let project = Project::new();
    project.write("scripts/boulder/blue_ghost.rhai", "not rhai at all (");
    project.write("themes/boulder.toml", "format = 1\nextends = \"boulder\"\nsettings.time = 7\n");
    project.write("scenarios/a.toml", level("boulder", &["b "]));
    assert_eq!(project.run(&["scenarios/a.toml", "--ticks", "1"])["settings"]["time"], 7);
}

#[test]
fn constants_and_vars_reach_closures_and_helpers() {
    let project = Project::with_robot(
        "const STEPS = [1, 2, 30];\nfn big() { STEPS.filter(|n| n > vars.diamonds + 1) }\nfn tick() { let i = 1; this.anger = big()[i]; }",
    );
    assert_eq!(project.run(&["scenarios/a.toml", "--ticks", "1"])["objects"][0]["state"]["anger"], 30);
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let project = Project::with_robot("// Ünï\nfn tick() { this.anger += 1; }\n");
    let clean = project.run(&["scenarios/a.toml", "--ticks", "2"]);
    let originals =
        ["themes/mod.toml", "scripts/robot.rhai", "scenarios/a.toml"].map(|name| (name, project.read(name)));
    let forms: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{}", text.trim_end()).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.replace("#\n", "#  \n").into(),
    ];
    for form in forms {
        for (name, text) in originals.iter() {
            project.write(name, form(text));
        }
        assert_eq!(project.run(&["scenarios/a.toml", "--ticks", "2"]), clean);
    }
}

#[test]
fn pictures_of_a_run_are_written() {
    let project = corridor();
    project.run(&["scenarios/a.toml", "--input", "right*2", "--png", "out/a.png", "--gif", "out/a.gif"]);
    assert_eq!(image::image_dimensions(project.path("out/a.png")).unwrap(), (6 * 32, 3 * 32));
    let gif =
        image::codecs::gif::GifDecoder::new(std::io::Cursor::new(std::fs::read(project.path("out/a.gif")).unwrap()))
            .unwrap();
    assert_eq!(image::AnimationDecoder::into_frames(gif).count(), 3);
}

#[test]
fn watch_runs_again_after_a_save() {
    use std::io::BufRead;
    let project = Project::with_robot("fn tick() { this.anger = 1; }");
    let mut child = project
        .command(&["run", "scenarios/a.toml", "--ticks", "1", "--json", "--watch"])
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = std::io::BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let first = lines.next().unwrap();
    project.write("scripts/robot.rhai", "fn tick() { this.anger = 2; }");
    let found = lines.take(3).any(|line| line.contains(r#""anger":2"#));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(first.contains(r#""anger":1"#) && found);
}

#[test]
fn the_profile_names_the_line_that_keeps_a_kind_from_the_fast_path() {
    let robot = |script: &str, options: &[&str]| {
        let report =
            Project::with_robot(script).run(&[&["scenarios/a.toml", "--ticks", "100", "--profile"], options].concat());
        let row = report["profile"].as_array().unwrap().iter().find(|row| row["kind"] == "robot").unwrap().clone();
        json!([row["calls"], row["from_memo"], row["held_back_by"]])
    };
    assert_eq!(
        robot("fn tick() {\n  is(\"up\", \"empty\");\n  this.anger = ticks_done();\n}", &[]),
        json!([100, 0.0, "scripts/robot.rhai:3"])
    );
    assert_eq!(robot("fn tick() { this.anger += 1; }", &[]), json!([100, 1.0, null]));
    assert_eq!(robot("fn tick() { is(\"up\", \"empty\"); }", &[])[0], 1, "it sleeps after one call");
    assert_eq!(robot("fn tick() { is(\"up\", \"empty\"); }", &["--plain"]), json!([100, 0.0, null]));
}

#[test]
fn spaces_are_cells_in_a_map_without_a_frame() {
    let project = Project::new();
    project.write("a.toml", level("boulder", &["O ", "O ", "W"]));
    let rolled = json!([["empty", "stone"], ["stone", "empty"], ["solid_wall", "empty"]]);
    assert_eq!(project.run(&["a.toml", "--ticks", "1"])["layers"]["cave"], rolled);
}

#[test]
fn a_map_that_depends_on_trailing_spaces_says_so() {
    let project = Project::new();
    project.write("a.toml", level("boulder", &["@ ", "O "]));
    assert_mentions(&project.rockery(&["check", "a.toml"]).err, &["last column is all spaces", "size = [2, 2]"]);
    project.write("b.toml", level("boulder", &["@..", "O"]) + "[legend]\n' ' = 'earth'\n");
    assert_mentions(&project.rockery(&["check", "b.toml"]).err, &["ends in `empty`, but a space is `earth`"]);
}
