//! What authors are told about their mistakes: the place, and what to do.

use crate::support::*;

#[test]
fn script_mistakes_are_caught_at_load() {
    for (line, column, message) in [
        ("let a = ;", 9, "syntax error"),
        ("let count = 1; this.anger = cuont;", 29, "no variable `cuont`; did you mean `count`?"),
        (r#"setp("up");"#, 1, "no function `setp`; did you mean `step`?"),
        ("step();", 1, "write `step(to)`"),
        ("this.angre = 1;", 6, "no state field or tuning value `angre`; did you mean `anger`?"),
        ("this.stride = 2;", 6, "is a tuning value"),
        ("vars.scor += 1;", 6, "no var `scor`; did you mean `score`?"),
        (r#"become("stoen");"#, 8, "no kind `stoen` in theme `mod`; did you mean `stone`?"),
        (r#"next_to("playr");"#, 9, "did you mean `player`?"),
        (r#"is("dwon", "empty");"#, 4, "no direction `dwon`; did you mean `down`?"),
        (r#"sound("explod");"#, 7, "no sound `explod`; did you mean `explode`?"),
        (r#"flash("sparkel");"#, 7, "no sprite `sparkel`; did you mean `sparkle`?"),
        ("blast::explod();", 8, "did you mean `explode`?"),
        ("blast::AROUND = 1;", 8, "`AROUND` is a constant"),
        (r#"eval("1");"#, 1, "`eval` is not available"),
        (r#"import "/etc/passwd" as x;"#, 1, "scripts cannot import"),
    ] {
        let project = Project::with_robot(&format!("fn tick() {{\n{line}\n}}\n"));
        assert_mentions(&project.check(&[]).concat(), &[&format!("scripts/robot.rhai:2:{column} error"), message]);
    }
}

#[test]
fn file_mistakes_are_caught_at_load() {
    for (file, from, to, expected) in [
        ("themes/mod.toml", "glyph", "glpyh", "themes/mod.toml:5:1 error unknown key `glpyh`; did you mean `glyph`?"),
        (
            "themes/mod.toml",
            "robot.rhai",
            "robto.rhai",
            "themes/mod.toml:6:10 error no file `robto.rhai` under `scripts/`; did you mean `robot.rhai`?",
        ),
        (
            "themes/mod.toml",
            "robot.rhai",
            "../../secret.rhai",
            "themes/mod.toml:6:10 error `../../secret.rhai` is not a name inside the project",
        ),
        ("themes/mod.toml", "glyph = \"X\"", "sprite = \"boulder/stoen.png\"", "did you mean `boulder/stone.png`?"),
        (
            "themes/mod.toml",
            "glyph = \"X\"",
            "like = \"robot\"",
            "themes/mod.toml:5:8 error `like` goes round in a ring",
        ),
        ("themes/mod.toml", "\"boulder\"", "\"mod\"", "themes/mod.toml:2:11 error this theme extends itself"),
        ("themes/mod.toml", "format = 1", "format = 2", "themes/mod.toml:1:10 error this file has format 2"),
        ("scenarios/a.toml", "#X  ", "#X Q", "scenarios/a.toml:7:4 error no kind has the glyph `Q`"),
        ("scenarios/a.toml", "cave", "cavve", "scenarios/a.toml:5:1 error no layer `cavve`; did you mean `cave`?"),
        ("scenarios/a.toml", "[map]", "size = [9999, 9999]\n[map]", "over the limit of 2048 × 2048"),
        (
            "scenarios/a.toml",
            "[map]",
            "[settings]\nmode = \"teem\"\n[map]",
            "scenarios/a.toml:5:8 error `mode` cannot be `teem`; did you mean `team`?",
        ),
        ("scenarios/a.toml", "[map]", "[map", "scenarios/a.toml:4:5 error this is not valid TOML"),
        ("scenarios/a.toml", "format = 1", "format =\u{a0}1", "no-break space"),
        ("scenarios/a.toml", "format = 1", "format = 1\nname = “Mine”", "quotes are curly"),
    ] {
        let project = Project::with_robot("fn tick() {}");
        project.change(file, from, to);
        assert_mentions(&project.check(&[]).concat(), &[expected]);
        assert_eq!(project.rockery(&["run", "scenarios/a.toml"]).status, 1);
    }
}

#[test]
fn a_problem_shows_its_line_with_the_place_marked() {
    let done = Project::with_robot("fn tick() {\n    this.angre += 1;\n}").rockery(&["run", "scenarios/a.toml"]);
    assert!(done.err.ends_with("    2 |     this.angre += 1;\n      |          ^^^^^\n"), "{}", done.err);
}

#[test]
fn failures_in_play_name_their_line() {
    for (line, message) in [
        ("this.anger = 1 / (this.anger - 2);", "Division by zero"),
        ("loop { }", "look for a loop that never ends"),
        ("[1].map(|x| { while true { } });", "look for a loop that never ends"),
        ("this.tick();", "nested beyond the limit"),
        (r#"this.anger = "very";"#, "holds a whole number, not text"),
        (r#"let s = "a"; loop { s += s; }"#, "over the limit"),
        (r#"try { let up = cell("up"); up.anger = 1; } catch { }"#, "`border` has no state field"),
        (r#"let s = "a"; s.pad(10, ""); throw s;"#, "error: a"),
    ] {
        let project = Project::with_robot(&format!(
            "fn tick() {{\n if this.anger < 2 {{ this.anger += 1; return; }}\n {line}\n}}"
        ));
        let done = project.rockery(&["run", "scenarios/a.toml", "--ticks", "5"]);
        assert_eq!(done.status, 1, "{line}");
        assert_mentions(&done.err, &["scripts/robot.rhai:3:", message]);
    }
}

#[test]
fn level_checks_are_reported_but_never_stop_a_run() {
    let project = Project::new();
    project.write("scenarios/a.toml", level("boulder", &["#@R#"]));
    assert_mentions(&project.check(&[]).concat(), &["scenarios/a.toml:6:3 error", "key"]);
    assert_eq!(project.run(&["scenarios/a.toml", "--ticks", "2"])["tick"], 2);
}

#[test]
fn a_campaign_needs_a_level_for_one_and_for_two_at_every_position() {
    let project = Project::new();
    project.write("scenarios/one.toml", level("boulder", &["@E"]));
    project.write("scenarios/two.toml", format!("{}[settings]\nmode = \"team\"\n", level("boulder", &["@&EE"])));
    project.write("scenarios/campaign.toml", "format = 1\nlevels = [[\"one\", \"two\"], \"one\"]\n");
    let problems = project.check(&["scenarios/campaign.toml"]);
    assert_eq!(problems.len(), 1);
    assert_mentions(&problems[0], &["campaign.toml:2:27 error this position has no level for 2 players"]);
}

#[test]
fn a_damaged_picture_or_sound_is_an_error() {
    let project = Project::with_robot("");
    project.write("assets/a.png", "junk");
    project.write("assets/a.wav", "junk");
    project.change("themes/mod.toml", "glyph", "sprite = \"a.png\"\nsounds.beep = \"a.wav\"\nglyph");
    assert_mentions(
        &project.check(&["themes"]).concat(),
        &["mod.toml:5:10 error cannot use `a.png`", "mod.toml:6:15 error cannot use `a.wav`"],
    );
}

#[test]
fn a_test_file_that_does_not_parse_fails_verify() {
    let project = Project::with_robot("");
    project.write("tests/t.toml", "format = 1\ntheme = = \"mod\"\n[[test]]\n");
    let done = project.rockery(&["verify"]);
    assert_eq!((done.status, done.out.as_str()), (1, "0 passed, 1 failed\n"));
    assert_mentions(&done.err, &["tests/t.toml:2:", "not valid TOML"]);
}
