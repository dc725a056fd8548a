//! Slips that a new author makes, and what is said about each.

use crate::support::*;

const THEME: &str = "vars.foes = { default = [{ hp = 3 }] }\nkinds.lamp = { glyph = '*', state.lit = true }\n";

/// What `check` says, and what three ticks do.
fn said(script: &str) -> String {
    let project = Project::with_game(THEME, script, &["*"]);
    [project.check(&[]).join("\n"), project.rockery(&["run", "a", "--ticks", "3"]).err].concat()
}

#[test]
fn each_slip_is_named_with_its_line() {
    for (script, parts) in [
        ("fn tick() { for e in vars.foes { e.hp -= 1; } }", &["warning", "copy"][..]),
        ("fn tick() { let e = vars.foes[0]; e.hp = 0; }", &["warning", "copy"]),
        ("fn count(tag) { 1 } fn tick() { count(1); }", &["warning", "hides the built-in `count`"]),
        ("fn strat() { }", &["warning", "nothing calls `strat`", "`start`"]),
        ("fn draw() { }", &["warning", "`fn overlay()`"]),
        ("fn overlay() { draw_text(1, 0, 0, #{ align: \"middle\" }); }", &["warning", "centre"]),
        ("fn overlay() { draw_rect(0, 0, 1, 1, #{ color: \"#ffffff\" }); }", &["warning", "`colour`"]),
        ("fn tick() { at(0, 0).lit = false; }", &["error", "let "]),
        ("fn tick() { let half = 1.5; vars.foes[half.floor()].hp = 1; }", &["error", "to_int"]),
    ] {
        assert_mentions(&said(script), &[parts, &["game.rhai:1:"]].concat());
    }
}

#[test]
fn what_is_meant_draws_no_warning() {
    for script in [
        "fn tick() { for i in 0..vars.foes.len() { vars.foes[i].hp -= 1; } }",
        "fn tick() { let e = vars.foes[0]; e.hp = 0; vars.foes[0] = e; }",
        "fn tick() { for lamp in find(\"lamp\") { lamp.lit = false; } }",
        "// Kept on purpose.\nfn spare() { }",
    ] {
        assert_eq!(said(script), "", "{script}");
    }
}

#[test]
fn a_table_var_is_shown_how_to_declare_it() {
    let project = Project::with_game("vars.stats = { atk = 1 }", "", &["."]);
    assert_mentions(&project.check(&[]).join("\n"), &["g.toml:5:", "stats = { default = { atk = 1 } }"]);
}

#[test]
fn an_unknown_command_gets_a_suggestion() {
    let done = Project::new().rockery(&["chekc"]);
    assert!(done.status == 2 && done.err.contains("`check`"), "{}", done.err);
}
