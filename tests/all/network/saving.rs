//! What `--record` and `--save` write, and going on from it.

use super::process::Process;
use super::{LEVEL, walkers};
use crate::support::*;
use rockery::engine::content::pack::Pack;
use rockery::host::desktop::disk;
use serde_json::json;
use std::path::Path;

#[test]
fn when_the_host_is_killed_a_guest_still_writes_the_game_down() {
    let project = walkers();
    project.change("scripts/game.rhai", "if any_input()", "if vars.two == 5 { print(\"five\"); } if any_input()");
    let mut host = Process::host(&project, LEVEL, &["--input", "-"]);
    let guest = host.join(&project, &["--input", "go*9", "--record", "left.replay"]);
    host.give("go*5");
    guest.until_it_says("five");
    drop(host);
    let done = guest.end();
    assert_eq!(done.status, 1);
    assert_mentions(&done.err, &["The game was at tick 5."]);
    assert_eq!(project.run(&[LEVEL, "--replay", "left.replay"])["vars"]["two"], 5);
}

#[test]
fn a_saved_game_goes_on_from_its_pack_with_its_mods_and_settings() {
    let (project, elsewhere) = (walkers(), Project::new());
    project.write("themes/far.toml", "format = 1\nextends = 'g'\nkinds.rock.tuning.stride = 10");
    let host = Process::host(&project, LEVEL, &["--mod", "far", "--set", "doubled=true", "--input", "go*2"]);
    host.join(&elsewhere, &["--input", "go", "--save", "left.rockery"]).state();

    let again = Process::host(&elsewhere, "left.rockery", &["--input", "go"]);
    let end = again.join(&project, &["--input", "go"]).state();
    assert_eq!(end, project.run(&[LEVEL, "--mod", "far", "--set", "doubled=true", "--input", "go+p2.go go go+p2.go"]));
    assert_eq!((&end["tick"], &end["vars"]["one"]), (&json!(3), &json!(60)));
    assert_mentions(&again.end().err, &["goes on from tick 2", "Waiting for 1 more player."]);

    let swapped = Process::host(&elsewhere, "left.rockery", &["--name", "Guest", "--input", "go"]);
    let vars = swapped.join(&project, &["--name", "Host", "--input", "."]).state()["vars"].clone();
    assert_eq!((&vars["one"], &vars["two"]), (&json!(40), &json!(40)), "each has the seat that their name had");

    let anew = Process::host(&elsewhere, "left.rockery", &["--anew", "--seats", "1", "--input", "go"]);
    assert_eq!(anew.state()["tick"], 1);
    for (args, why) in [(["--seed", "2"], "go with --anew"), (["--record", "a.replay"], "has no replay")] {
        let done = Process::host(&elsewhere, "left.rockery", &args).end();
        assert_eq!((done.status, done.out.as_str()), (2, ""));
        assert_mentions(&done.err, &[why]);
    }
}

#[test]
fn a_damaged_position_is_an_error_that_names_its_file() {
    let project = walkers();
    Process::host(&project, LEVEL, &["--seats", "1", "--input", "go", "--save", "a.rockery"]).state();
    let pack = Pack::read(&disk::with_embedded(), &project.path("a.rockery")).unwrap();
    let text = String::from_utf8(pack.tree[Path::new("position.json")].to_vec()).unwrap();
    let cases = [
        ("\"format\":1", "\"format\":2", "position.json:1:1: error: the saved game cannot go on: it has format 2"),
        ("\"level\":\"", "\"level\":\"../", "position.json"),
        ("\"seed\":1", "\"seed\":\"one\"", "position.json"),
        ("\"size\"", "\"sighs\"", "does not fit these rules"),
    ];
    for (from, to, why) in cases {
        let mut damaged = pack.clone();
        damaged.tree.insert("position.json".into(), text.replacen(from, to, 1).as_bytes().into());
        project.write("b.rockery", damaged.to_bytes().unwrap());
        let done = Process::host(&project, "b.rockery", &["--seats", "1"]).end();
        assert_eq!(done.status, 1, "{to}");
        assert_mentions(&done.err, &[why]);
    }
}

#[test]
fn a_save_replaces_only_a_pack() {
    let project = walkers();
    let script = project.read("scripts/game.rhai");
    let host = Process::host(&project, LEVEL, &["--input", "go"]);
    let save = ["--input", "go", "--save", "scripts/game.rhai"];
    for refused in [Process::host(&project, LEVEL, &save), host.join(&project, &save)] {
        assert_mentions(&refused.end().err, &["not a pack, so it is not replaced"]);
    }
    assert_eq!(project.read("scripts/game.rhai"), script);
}

#[cfg(unix)]
#[test]
fn an_interrupted_side_writes_its_files() {
    for signal in ["-INT", "-TERM"] {
        let project = walkers();
        project.change("scripts/game.rhai", "if any_input()", "if vars.two == 5 { print(\"five\"); } if any_input()");
        let mut host = Process::host(&project, LEVEL, &["--input", "-", "--record", "a.replay", "--save", "a.rockery"]);
        let guest = host.join(&project, &["--input", "go*9"]);
        host.give("go*5");
        host.until_it_says("five");
        let kill = format!("kill {signal} {}", host.child.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_mentions(&host.end().err, &["Interrupted. The game was at tick 5."]);
        assert_mentions(&guest.end().err, &["The host has ended the game."]);
        assert_eq!(project.run(&["a.rockery", "--replay", "a.replay"])["vars"]["two"], 5);
    }
}
