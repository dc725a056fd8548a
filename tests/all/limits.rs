//! Scripts at the edges of the language and of the limits, which must go the same way compiled and plain.

use crate::support::*;
use rockery::engine::content::input::Input;
use rockery::engine::run::Run;
use rockery::engine::script::interruptible;
use serde_json::{Value, json};
use std::cell::Cell;
use std::rc::Rc;

const THEME: &str = r#"format = 1
script = "game.rhai"
modules.tools = "tools.rhai"
layers.floor.default = "cell"
vars = { n = 0, text = "" }
kinds.cell = { glyph = ".", script = "cell.rhai", state = { store = [] } }
kinds.bee = { actor = true, state = { number = 0 } }
"#;
const SCAN: &str = "fn tick() { scan(\"floor\"); }";

/// A square level with these scripts for the game and for each cell.
pub fn game(side: usize, game: &str, cell: &str) -> Project {
    let project = Project::new();
    project.write("themes/a.toml", THEME);
    project.write("scripts/game.rhai", game);
    project.write("scripts/cell.rhai", cell);
    project.write("scripts/tools.rhai", "  const LIMIT = 7;\nfn twice() { LIMIT * 2 }");
    let rows = (".".repeat(side) + "\n").repeat(side);
    project.write("scenarios/a.toml", format!("format = 1\ntheme = 'a'\n[map]\nfloor = '''\n{rows}'''\n"));
    project
}

#[track_caller]
fn vars(project: &Project) -> Value {
    let args = ["scenarios/a.toml", "--ticks", "3", "--plain"];
    let (compiled, plain) = (project.run(&args[..3]), project.run(&args));
    assert_eq!(compiled["hash"], plain["hash"]);
    compiled["vars"].clone()
}

#[track_caller]
fn error(project: &Project, ticks: &str) -> String {
    let args = ["run", "scenarios/a.toml", "--ticks", ticks, "--plain"];
    let (compiled, plain) = (project.rockery(&args[..4]), project.rockery(&args));
    assert_eq!((compiled.status, &compiled.err), (1, &plain.err));
    compiled.err.lines().next().unwrap().into()
}

#[test]
fn constants_work_wherever_rhai_allows_them() {
    let script = "const HEART = \"❤️\"; const ONE = 1;\n\tconst TWO = ONE + 1;\n\
        fn start() { vars.text = HEART; vars.n = TWO * 1000 + tools::LIMIT * 100 + tools::twice(); }";
    assert_eq!(vars(&game(1, script, "")), json!({ "n": 2714, "text": "❤️" }));
}

#[test]
fn a_comparer_may_give_a_float_and_its_error_is_an_error() {
    let sorted = "fn start() { let all = [0.5, 0.1, 0.3]; all.sort(|a, b| a - b); vars.text = `${all}`; }";
    assert_eq!(vars(&game(1, sorted, ""))["text"], "[0.1, 0.3, 0.5]");
    let faulty = "fn start() { let all = [2, 1];\nall.sort(|a, b| a / vars.n - b); }";
    assert_mentions(&error(&game(1, faulty, ""), "1"), &["game.rhai:2:", "Division by zero"]);
    let random = "fn start() { let all = []; all.pad(500, 0); all.sort(|a, b| roll(-1, 1)); vars.n = all.len(); }";
    assert_mentions(&error(&game(1, random, ""), "1"), &["game.rhai:1:", "contradicts itself"]);
}

#[test]
fn an_error_after_much_work_is_reported_as_itself() {
    let script = "fn tick() { scan(\"floor\");\nif ticks_done() == 1 { vars.n = 1 / vars.n; } }";
    let project = game(100, script, "fn tick() { let sum = 0; for n in 0..50 { sum += n; } }");
    assert_mentions(&error(&project, "3"), &["game.rhai:2:", "Division by zero"]);
}

#[test]
fn times_go_by_the_pace_before_the_start() {
    let script = "fn pace() { 8 + vars.n }\nfn start() { vars.n = 16; }\nfn tick() { vars.n = ticks(3); }";
    let project = game(1, script, "");
    assert_eq!(vars(&project)["n"], 24);
    assert_mentions(&project.rockery(&["run", "scenarios/a.toml", "--ticks", "3", "--why", "n"]).out, &["24"]);
}

#[test]
fn what_outgrows_a_limit_is_an_error_at_its_line() {
    let growing = [
        ("let a = \"\"; a.pad(65000, \"x\"); let b = a; a.replace(\"x\", b);", "65536"),
        ("let a = []; a.pad(60000, this.x); for n in 0..100 { let b = a; b[0] = n; }", "steps"),
        ("find(\"cell\");", "steps"),
    ];
    for (code, says) in growing {
        let project = game(200, SCAN, &format!("fn tick() {{\n{code}\n}}"));
        assert_mentions(&error(&project, "1"), &["cell.rhai:2:", "limit", says]);
    }
}

#[test]
fn the_whole_state_of_a_run_has_a_limit() {
    let cell = "fn tick() { if this.y == ticks_done() { let all = []; all.pad(60000, this.x); this.store = all; } }";
    let done = game(40, SCAN, cell).rockery(&["run", "scenarios/a.toml", "--ticks", "40"]);
    assert_eq!(done.status, 1);
    assert_mentions(done.err.lines().next().unwrap(), &["cell.rhai:1:", "limit", "512"]);
}

#[test]
fn an_interrupt_ends_a_tick_at_its_first_look() {
    let project = game(1, "fn tick() { loop { try { loop {} } catch {} } }", "");
    let mut run = Run::new(project.setup("scenarios/a.toml"), 1).unwrap();
    let looks = Rc::new(Cell::new(0));
    let counted = looks.clone();
    let interrupt = Rc::new(move || counted.replace(counted.get() + 1) >= 3);
    assert!(interruptible(Some(interrupt), || run.step(&Input::default())).is_err());
    assert!((4..8).contains(&looks.get()));
}

/// The bees ask about each other, move and die; each answer is held against a search of them all.
#[test]
fn indexed_questions_about_actors_agree_with_looking_at_every_one() {
    let script = r#"
        fn start() { for n in 0..300 { spawn("bee", roll(0, 39), roll(0, 39), #{ number: n % 70 }); } }
        fn tick() { for bee in find("bee") { send(bee, "look"); } }"#;
    let bee = r#"
        fn look() {
            let others = find("bee").filter(|bee| bee != me);
            let steps = |bee| (bee.column - me.column).abs() + (bee.row - me.row).abs();
            let least = others.map(steps).reduce(|least, n| min(least, n), 1000);
            if steps.call(nearest("bee")) != least { throw "nearest"; }
            if actor_with("bee", "number", this.number) != find("bee").find(|bee| bee.number == me.number) { throw "with"; }
            let close = others.filter(|bee| (bee.x - me.x).abs() < 1.0 && (bee.y - me.y).abs() < 1.0);
            if touching("bee", 1.0) != close.get(0) { throw "touching"; }
            vars.n += close.len();
            this.x = roll(0, 39);
            this.number = roll(0, 70);
            if chance(0.1) { despawn(this); }
        }"#;
    let project = game(40, script, "");
    project.change("themes/a.toml", "actor = true", "actor = true, script = 'bee.rhai'");
    project.write("scripts/bee.rhai", bee);
    assert!(vars(&project)["n"].as_i64().unwrap() > 50);
}

#[test]
fn a_search_that_stops_at_a_cell_gives_only_finished_routes() {
    let script = r#"
        fn ways() { #{ moves: ["up", "right", "down", "left"], cost: 1 + (this.x * 7 + this.y * 3) % 5 } }
        fn start() {
            let whole = search("ways", #{ from: at(0, 0) });
            let part = search("ways", #{ from: at(0, 0), stop_at: at(4, 3) });
            for cell in find("cell") {
                if cost_at(part, cell.x, cell.y) == () { continue; }
                if route(part, cell.x, cell.y) != route(whole, cell.x, cell.y) { throw "another route"; }
                vars.n += 1;
            }
            vars.text = `${reached(part).len() == vars.n} ${reached(part)[-1].extract(0, 2)}`;
        }"#;
    let found = vars(&game(12, script, ""));
    assert!(found["text"] == "true [4, 3]" && found["n"].as_i64().unwrap() < 100, "{found}");
}

#[test]
fn a_function_changes_its_first_argument_until_a_closure_captures_that() {
    let script = "fn start() { let all = []; for n in 0..4 { if n == 2 { let f = || all; } push(all, n); } vars.text = `${all}`; }";
    assert_eq!(vars(&game(1, script, ""))["text"], "[0, 1]");
}

#[test]
fn the_maps_size_is_known_in_play_but_not_to_a_constant() {
    let project = game(1, "fn tick() { vars.n = map_width() * 10 + map_height(); }", "");
    project.change("scenarios/a.toml", ".\n", "...\n...\n");
    assert_eq!(vars(&project)["n"], 32);
    assert_mentions(&error(&game(1, "const WIDE = map_width();", ""), "1"), &["game.rhai:1:", "at load"]);
}

#[test]
fn calling_a_closure_by_its_name_says_how_to_call_it() {
    assert_mentions(&error(&game(1, "fn tick() { let f = |n| n; f(2); }", ""), "1"), &["`f.call(…)`"]);
}

#[test]
fn an_empty_text_splits_into_one_part() {
    assert_eq!(vars(&game(1, "fn start() { vars.n = vars.text.split(vars.text).len(); }", ""))["n"], 1);
}

#[test]
fn a_script_of_ten_thousand_functions_loads_and_runs() {
    let functions: String = (0..10_000).map(|n| format!("fn f{n}() {{ vars.n + {n} }}\n")).collect();
    assert_eq!(vars(&game(1, &(functions + "fn tick() { vars.n = f9999(); }"), ""))["n"], 29_997);
}
