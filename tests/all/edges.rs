//! Edges that join, and a scan's options.

use crate::support::*;
use serde_json::json;

const THEME: &str = "vars.seen = \"\"\nvars.tally = 0\nkinds.a = { glyph = \"a\", sprite = false, script = \"a.rhai\", tuning.cost = 5 }\n";

fn game(theme: &str, game: &str, kind: &str, rows: &[&str]) -> Project {
    let project = Project::with_game(&format!("{THEME}{theme}"), game, rows);
    project.write("scripts/a.rhai", kind);
    project
}

#[test]
fn a_step_over_an_edge_goes_where_the_theme_or_the_level_says() {
    let by_level = "wrap = \"settings.edges\"\nsettings.edges = { default = \"none\", choices = [\"none\", \"ring\"] }";
    let walk = "fn tick() { if is(\"right\", \"air\") { step(\"right\"); vars.seen = `${me.x},${me.y}`; } }";
    for (theme, more, rows, place) in [
        ("wrap = \"around\"", &[][..], ["..a", "..."], "0,0"),
        ("wrap = \"ring\"", &[], ["..a", "..."], "0,1"),
        ("wrap = \"ring\"", &[], ["...", "..a"], "0,0"),
        (by_level, &[], ["..a", "..."], "2,0"),
        (by_level, &["--set", "edges=ring"], ["..a", "..."], "0,1"),
    ] {
        let project = game(theme, "", walk, &rows);
        for plain in [&[][..], &["--plain"]] {
            let run = project.run(&[&["scenarios/a.toml", "--ticks", "1"], more, plain].concat());
            assert_eq!(run["vars"]["seen"], place, "{theme} {plain:?}");
        }
    }
    let wrong = game("wrap = \"arund\"", "", "", &["a"]);
    assert_mentions(&wrong.check(&["themes/g.toml"]).join("\n"), &["error", "`around`"]);
}

#[test]
fn a_scan_can_leave_rows_out_and_add_up_a_tuning_value() {
    let script = "fn tick() { vars.tally = scan(\"cave\", #{ top: 1, bottom: 2, tally: \"cost\" }); }";
    let project = game("", script, "fn tick() { vars.seen += me.y; }", &["a.", "aa", ".a", "a."]);
    assert_eq!(project.run(&["scenarios/a.toml", "--ticks", "1"])["vars"], json!({"seen": "112", "tally": 15}));
}

#[test]
fn a_scan_that_unflags_takes_the_flag_from_each_cell_that_it_passes() {
    let kind = "fn tick() { if me.x == 0 { put(\"right\", \"a\"); } else { vars.seen += acted(\"left\"); } }";
    for (options, seen) in [("#{}", "true"), ("#{ unflag: true }", "false")] {
        let project = game("", &format!("fn tick() {{ scan(\"cave\", {options}); }}"), kind, &["a.a"]);
        assert_eq!(project.run(&["scenarios/a.toml", "--ticks", "1"])["vars"]["seen"], seen, "{options}");
    }
}
