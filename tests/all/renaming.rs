//! Renaming a kind changes what names the kind, and nothing that is only spelt like it.

use crate::projects::kind;
use crate::reload::open;
use crate::support::*;

/// `KIND` marks each place that names the kind.
const THEME: &str = r#"format = 1
script = "game.rhai"
follow = "KIND"
layers.cave = { default = "floor", outside = 'KIND' }
actions.fire = { keys = ["F"], group = "fire", label = "fire" }
sounds.fire = { hz = 200 }
settings.hazard = { type = "kind", default = "KIND" }
settings.spares = { item = { type = "kind" }, default = ["floor", "KIND"] }
solver.moves = ["fire"]

[kinds.floor]
glyph = "."
help = "fire"
state.mood = { default = "calm", choices = ["calm", "fire"] }

[kinds.KIND] # fire
glyph = "f"

[kinds.KIND.tuning]
heat = 1

[kinds.ember]
like = "KIND"
"#;

const SCRIPT: &str = r#"fn tick() {
    // "fire" spreads.
    if held("fire") && count("KIND") > 0 { sound("fire"); say("fire"); }
    let here = at(0, 0);
    if here.kind == "KIND" || here.is("KIND") || here.kind in ["KIND", "floor"] { put(here, "KIND"); }
    if settings.hazard != "KIND" { flash("KIND", here); }
    switch here.kind { "KIND" | "floor" => milestone("fire"), _ => () }
    let unsure = "fire";
}
"#;

const LEVEL: &str =
    "format = 1\ntheme = 't'\nname = 'fire'\nsettings.hazard = 'KIND'\nlegend.F = 'KIND'\nmap.cave = '.fF'\n";
const REPLAY: &str = "format = 1\nset = ['KIND.heat=2', 'hazard=KIND']\ninput = \"fire\"\n";
const TEST: &str = "format = 1\ntheme = 't'\n[[test]]\nmap.cave = '.f'\n[[test.then]]\ninput = 'fire'\nsays = 'fire'\n\
    count.KIND.min = 1\ncount.KIND.max = 2\nobjects = [{ kind = 'KIND', x = 1 }]\n";

#[test]
fn a_kind_that_shares_its_name_with_an_action_a_sound_and_a_choice_is_renamed_alone() {
    let project = Project::new();
    let files = [
        ("themes/t.toml", THEME),
        ("scripts/game.rhai", SCRIPT),
        ("scenarios/a.toml", LEVEL),
        ("scenarios/a.replay", REPLAY),
        ("tests/t.toml", TEST),
    ];
    for (name, text) in files {
        project.write(name, text.replace("KIND", "fire"));
    }
    let mut workspace = open(&project, "scenarios/a.toml");
    let left = workspace.rename(&kind(&workspace, "fire"), "blaze").unwrap();
    workspace.save().unwrap();
    for (name, text) in files {
        assert_eq!(project.read(name), text.replace("KIND", "blaze"));
    }
    assert_mentions(&format!("{left:?}"), &["game.rhai:8: let unsure"]);
    assert_eq!(project.check(&[]), [""; 0]);
}

#[test]
fn a_name_that_nothing_else_has_is_followed_through_variables() {
    let script = r#"const FOES = ["KIND"]; fn tick() { let me_too = "KIND"; if next_to(me_too) { say("robot"); } }"#;
    let project = Project::with_robot(&script.replace("KIND", "robot"));
    let mut workspace = open(&project, "scenarios/a.toml");
    workspace.rename(&kind(&workspace, "robot"), "droid").unwrap();
    workspace.save().unwrap();
    assert_eq!(project.read("scripts/robot.rhai"), script.replace("KIND", "droid"));
}
