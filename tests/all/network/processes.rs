//! `rockery host` and `rockery join`, as real processes on loopback.

use super::process::Process;
use super::{LEVEL, talkers, walkers};
use crate::support::*;
use rockery::engine::content::input::{self, Input, Press};
use serde_json::json;

/// A built-in level, under a theme of the project's own that has one more script.
fn with_a_rule(game: &str, level: &str, script: &str) -> Project {
    let project = Project::new();
    let text = std::fs::read_to_string(repository().join(format!("scenarios/{game}/{level}.toml"))).unwrap();
    project.write(LEVEL, text.replace(&format!("theme = \"{game}\""), "theme = \"own\""));
    project
        .write("themes/own.toml", format!("format = 1\nextends = '{game}'\nmodules.rule = 'rule.rhai'\nvars.mark = 0"));
    project.write("scripts/rule.rhai", script);
    project
}

#[test]
fn three_people_and_the_computer_fight_a_whole_battle_while_a_script_changes() {
    let project = with_a_rule("multiwar", "five-realms", "");
    let rules = std::fs::read_to_string(repository().join("scripts/multiwar/game.rhai")).unwrap();
    let marking = "turns::carry_out_order(); vars.mark += 1; if vars.round == 3 { print(\"round three\"); }";
    project.write("scripts/game.rhai", rules.replace("turns::carry_out_order();", marking));
    project.change("themes/own.toml", "modules.rule = 'rule.rhai'", "script = 'game.rhai'");
    project.change(LEVEL, "rounds = 12", "rounds = 5");
    let elsewhere = Project::new();
    let mut host = Process::host(&project, LEVEL, &["--seats", "3", "--input", "-", "--record", "battle.replay"]);
    let mut guests = ["2", "4"].map(|seat| host.join(&elsewhere, &["--seat", seat, "--input", "-"]));

    // The last of them cannot end its third turn, so the battle stands still in round three.
    host.give("end_phase*6");
    guests[0].give("end_phase*6");
    guests[1].give("end_phase*5");
    host.until_it_says("round three");
    project.change("scripts/game.rhai", "vars.mark += 1;", "vars.mark += 100000;");
    for guest in &guests {
        guest.until_it_says("The host has changed the rules.");
    }
    for process in guests.iter_mut().chain([&mut host]) {
        process.give_last("end_phase*5");
    }

    let end = host.state();
    assert_ne!(end["outcome"], "playing");
    assert_eq!((&end["vars"]["round"], &end["settings"]["computer"]), (&json!(5), &json!([3, 5])));
    let mark = end["vars"]["mark"].as_u64().unwrap();
    assert!(mark > 100_000 && !mark.is_multiple_of(100_000), "both versions of the script have run");
    assert_eq!(mark / 100_000 + mark % 100_000, end["tick"]);
    for guest in guests {
        assert_eq!(guest.state(), end);
    }
    assert_eq!(project.run(&[LEVEL, "--replay", "battle.replay"]), end);
}

/// One player's part of some ticks, written as player 1's.
fn part_of(inputs: &[Input], player: u8) -> String {
    let own = |input: &Input| -> Input {
        input
            .presses()
            .iter()
            .filter(|press| press.player == player)
            .map(|press| Press::new(press.action.clone(), 1))
            .collect()
    };
    input::words(&inputs.iter().map(own).collect::<Vec<_>>()).join(" ")
}

fn solution_for_two(project: &Project) -> Vec<Input> {
    let replay: toml::Table =
        std::fs::read_to_string(repository().join("scenarios/boulder/after-you.replay")).unwrap().parse().unwrap();
    input::parse_text(replay["input"].as_str().unwrap(), project.setup(LEVEL).theme()).unwrap()
}

#[test]
fn two_people_win_a_cave_while_a_script_changes() {
    let script = "fn after_scan() { vars.mark += 1; if vars.mark == 40 { print(\"forty ticks\"); } }";
    let (project, elsewhere) = (with_a_rule("boulder", "after-you", script), Project::new());
    let inputs = solution_for_two(&project);
    let mut host = Process::host(&project, LEVEL, &["--input", "-"]);
    let guest = host.join(&elsewhere, &["--input", &part_of(&inputs, 2), "--save", "cave.rockery"]);
    host.give(&part_of(&inputs[..40], 1));
    host.until_it_says("forty ticks");
    project.write("scripts/rule.rhai", "fn after_scan( {");
    host.until_it_says("The last good version is still running.");
    project.write("scripts/rule.rhai", script.replace("+= 1", "+= 1000"));
    guest.until_it_says("The host has changed the rules.");
    host.give_last(&part_of(&inputs[40..], 1));

    let end = host.state();
    assert_eq!((&end["outcome"], &end["vars"]["mark"]), (&json!("won"), &json!(40 + 1000 * (inputs.len() - 40))));
    assert_eq!(guest.state(), end);
    assert_mentions(&elsewhere.rockery(&["verify", "--strict", "cave.rockery"]).out, &["1 passed, 0 failed"]);
}

#[test]
fn each_prints_what_run_would_and_the_replay_is_the_same() {
    let project = with_a_rule("boulder", "after-you", "");
    let inputs = &solution_for_two(&project)[..60];
    let alone =
        project.run(&["boulder/after-you", "--input", &input::words(inputs).join(" "), "--record", "alone.replay"]);
    let host = Process::host(&project, "boulder/after-you", &["--seat", "2", "--input", &part_of(inputs, 2)]);
    let watcher = host.join(&project, &["--watch"]);
    host.until_it_says("has joined to watch");
    let guest = host.join(&project, &["--input", &part_of(&inputs[..31], 1), "--record", "together.replay"]);
    assert_eq!([host.state(), guest.state(), watcher.state()], [alone.clone(), alone.clone(), alone]);
    assert_eq!(project.read("together.replay"), project.read("alone.replay"));
}

#[test]
fn in_a_game_of_turns_each_word_waits_for_its_turn() {
    let project = talkers();
    let host = Process::host(&project, LEVEL, &["--seats", "3", "--input", "mutter speak(1,0) speak(4,0)"]);
    let third = host.join(&project, &["--seat", "3", "--input", "speak(3,0) speak(6,0)"]);
    let second = host.join(&project, &["--seat", "2", "--input", "speak(2,0)"]);
    assert_eq!(second.state()["vars"]["log"], "1m 1:1 2:2 3:3 1:4 ");
    third.state();
    assert_mentions(&host.end().err, &["seat 3 has 1 word left, but it is seat 2's turn"]);
}

#[test]
fn a_host_makes_up_a_fresh_code_for_each_game() {
    let project = walkers();
    let hosts = [0, 1].map(|_| Process::start(&project, &["host", LEVEL, "--listen", "127.0.0.1:0", "--input", "go"]));
    let codes = hosts.each_ref().map(|host| host.line(1));
    assert!(codes[0] != codes[1] && codes[0].len() == 9, "{codes:?}");
    let guest = Process::start(&project, &["join", &hosts[0].address(), "--code", &codes[0], "--input", "go*3"]);
    assert_mentions(&guest.end().out, &["playing at tick 3", "one = 1, two = 3"]);
}

#[test]
fn a_guest_that_is_killed_comes_back_to_its_seat() {
    let project = walkers();
    project.change("scripts/game.rhai", "if any_input()", "if vars.two == 5 { print(\"five\"); } if any_input()");
    let host = Process::host(&project, LEVEL, &["--input", "go*10"]);
    let mut guest = host.join(&project, &["--input", "-"]);
    guest.give("go*5");
    host.until_it_says("five");
    drop(guest);
    host.until_it_says("Guest has dropped out.");
    let again = host.join(&project, &["--input", "back*2"]).state();
    assert_eq!(again, project.run(&[LEVEL, "--input", "go+p2.go*5 go+p2.back*2 go*3"]));
    assert_eq!(host.state(), again);
}

#[test]
fn a_wrong_call_is_refused_before_anything_listens() {
    let project = walkers();
    let cases: [(&[&str], i32, &str); 8] = [
        (&["boulder/lullaby", "--input", "."], 2, "has one seat"),
        (&[LEVEL, "--seats", "3", "--input", "."], 2, "has 2 seats, not 3"),
        (&[LEVEL, "--seat", "3", "--input", "."], 2, "there is no seat 3"),
        (&[LEVEL, "--input", "og"], 2, "at `og`"),
        (&[LEVEL, "--input", "p2.go"], 2, "as player 1's"),
        (&[LEVEL, "--code", " ", "--input", "."], 2, "--code is empty"),
        (&[LEVEL, "--record", "a.replay"], 2, "go with --input"),
        (&[LEVEL], 1, "there is no display"),
    ];
    for (args, status, why) in cases {
        let done = project.rockery(&[&["host", "--listen", "127.0.0.1:0"], args].concat());
        assert_eq!((done.status, done.out.as_str()), (status, ""), "{args:?}");
        assert_mentions(&done.err, &[why]);
    }
}

#[test]
fn a_guest_with_a_wrong_wish_is_told_and_the_host_goes_on_waiting() {
    let project = walkers();
    let host = Process::host(&project, LEVEL, &["--input", "go"]);
    let cases: [(&[&str], i32, &str); 3] = [
        (&["--seat", "1", "--input", "go"], 1, "Seat 1 is taken by Host."),
        (&["--seat", "3", "--input", "go"], 1, "There is no seat 3; this level has 2."),
        (&["--input", "og"], 2, "at `og`"),
    ];
    for (args, status, why) in cases {
        let done = host.join(&project, args).end();
        assert_eq!(done.status, status, "{}", done.err);
        assert_mentions(&done.err, &[why]);
    }
    let taken = project.rockery(&["host", LEVEL, "--listen", &host.address(), "--input", "."]);
    assert_mentions(&taken.err, &["another program listens there"]);
    host.until_it_says("has left");
    assert_eq!(host.join(&project, &["--input", "go"]).state()["tick"], 1);
}

#[test]
fn a_mistyped_line_is_left_out_and_the_game_goes_on() {
    let project = walkers();
    let host = Process::host(&project, LEVEL, &["--input", "go*3"]);
    let mut guest = host.join(&project, &["--input", "-", "--record", "a.replay"]);
    guest.give("go\ngo og");
    guest.until_it_says("That line is left out");
    guest.give_last("go");
    let done = guest.end();
    assert_eq!(done.status, 2);
    assert_mentions(&done.err, &["You have seat 2.", "at `og`"]);
    assert_eq!(host.state(), project.run(&[LEVEL, "--replay", "a.replay"]));
    assert_eq!(project.run(&[LEVEL, "--replay", "a.replay"])["vars"]["two"], 2);
}

#[test]
fn a_turn_that_names_no_seat_is_an_error_and_guests_hear_why_the_game_has_ended() {
    for (wrong, given) in [("0", "has given 0"), ("\"Red\"", "has given \"Red\"")] {
        let project = talkers();
        project.change(
            "scripts/game.rhai",
            "{ vars.next }",
            &format!("{{ if vars.next == 1 {{ 1 }} else {{ {wrong} }} }}"),
        );
        let host = Process::host(&project, LEVEL, &["--input", "speak(1,0)"]);
        let guest = host.join(&project, &["--input", "mutter"]);
        for done in [guest.end(), host.end()] {
            assert_eq!(done.status, 1);
            assert_mentions(&done.err, &["game.rhai:2:", given]);
        }
    }
}

#[test]
fn the_game_in_the_docs_is_played_by_two_and_against_the_computer() {
    let page = std::fs::read_to_string(repository().join("docs/network.md")).unwrap();
    let block = |language: &str| page.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap();
    let project = Project::new();
    project.write("themes/stones.toml", block("toml"));
    project.write("scripts/stones.rhai", block("rhai"));
    project.write(LEVEL, "format = 1\ntheme = 'stones'\nmap.table = 'OOO'");
    let alone = Process::host(&project, LEVEL, &["--seats", "1", "--input", "take(2,0) take(1,0)"]).state();
    assert_eq!((&alone["outcome"], &alone["tick"]), (&json!("won"), &json!(3)));
    let host = Process::host(&project, LEVEL, &["--input", "take(2,0) take(1,0)"]);
    assert_eq!(host.join(&project, &["--input", "take(0,0)"]).state()["layers"], alone["layers"]);
}
