//! The rules of a network game, on a network whose delays and faults follow from a seed.

use super::wires::{Game, Who};
use super::{LEVEL, talkers, walkers};
use crate::support::*;
use rockery::engine::content::grid::CellPos;
use rockery::engine::content::input::Press;
use rockery::engine::content::value::Value;
use rockery::engine::run::Setup;
use rockery::engine::script::Hook;
use rockery::engine::world::{Dice, World};
use rockery::host::desktop::disk;
use rockery::play::network::keepsake::Keepsake;
use rockery::play::network::messages::{Given, ToHost};
use rockery::play::network::{Connection, Halt, Order, PersonId, Side, Wish};
use rockery::play::playback::{Instruction, Resumed};
use std::time::Duration;

fn built_in(name: &str) -> Setup {
    let files = disk::with_embedded();
    load(&files, &files.builtin().join(format!("scenarios/{name}.toml")))
}

impl Game {
    fn var_in(&mut self, world: &World, name: &str) -> String {
        let place = self.run(0).setup.theme().vars.iter().position(|var| var.name == name).unwrap();
        world.vars[place].to_string()
    }

    fn var(&mut self, who: Who, name: &str) -> String {
        let world = self.run(who).world().clone();
        self.var_in(&world, name)
    }

    fn shown(&mut self, who: Who, name: &str) -> String {
        let world = self.seen[who].frame.as_ref().unwrap().shown_world().clone();
        self.var_in(&world, name)
    }

    fn tap(&mut self, who: Who, action: &str, args: &[i64]) {
        self.tell(who, Instruction::Tap(Press { args: args.into(), ..Press::new(action, 1) }));
    }

    fn order(&mut self, who: Who, order: Order) {
        self.tell(who, Instruction::Network(order));
    }

    fn has_heard(&self, who: Who, words: &str) -> bool {
        self.seen[who].notices.iter().any(|notice| notice.contains(words))
    }

    /// Pauses until all have caught up, and wants one hash of them.
    #[track_caller]
    fn assert_one_hash(&mut self, what: &str) {
        self.halt(Some(Halt::Paused));
        self.pass(15_000);
        let host = (self.run(0).world().tick, self.run(0).hash());
        for who in 1..self.seen.len() {
            assert!(matches!(self.guests[who - 1].connection(), Connection::Joined(_)), "{what}: {who} is not there");
            assert_eq!((self.run(who).world().tick, self.run(who).hash()), host, "{what}: guest {who}");
        }
    }
}

/// Everyone does something at random, ten times a second, while the network does its worst.
fn play_roughly(setup: &Setup, seed: u64, act: impl Fn(&mut Game, Who, &mut Dice), edit: impl Fn(i64) -> String) {
    let mut dice = Dice::new(seed);
    let mut game = Game::started(setup, 2, dice.between(0, 400) as u64, seed);
    game.net().jitter = Duration::from_millis(80);
    game.net().stalls = 0.01;
    for round in 0..300 {
        for who in 0..game.seen.len() {
            act(&mut game, who, &mut dice);
        }
        match dice.between(0, 60) {
            _ if round == 150 => drop(game.join("Latecomer", Wish::Watch)),
            0 => game.net().drop_link_of(dice.between(1, 2) as Who),
            1 => game.tell(0, Instruction::Change(setup.with_overrides(&[edit(round)]).unwrap(), Vec::new())),
            _ => {}
        }
        game.pass(100);
    }
    game.assert_one_hash(&format!("seed {seed}"));
    let played = game.run(0).world().tick;
    assert!(played > 10, "seed {seed} made only {played} ticks");
    for who in 0..game.seen.len() {
        assert!(!game.has_heard(who, "differ"), "seed {seed}: {:?}", game.seen[who].notices);
    }
}

#[test]
fn a_cave_with_delays_stalls_and_dropped_connections_ends_on_one_hash() {
    let setup = built_in("boulder/after-you");
    let act = |game: &mut Game, who: Who, dice: &mut Dice| {
        game.hold(who, ["up", "down", "left", "right"][dice.between(0, 3) as usize], dice.fraction() < 0.3);
    };
    for seed in 0..12 {
        play_roughly(&setup, seed, act, |round| format!("time={}", 500 + round));
    }
}

#[test]
fn a_battle_with_delays_stalls_and_dropped_connections_ends_on_one_hash() {
    let setup = built_in("multiwar/five-realms");
    let act = |game: &mut Game, who: Who, dice: &mut Dice| {
        let command =
            ["up", "down", "left", "right", "skip_unit", "end_phase", "take_back"][dice.between(0, 6) as usize];
        let hook = Instruction::Hook(Hook::Command, vec![command.into()]);
        game.tell(who, if command == "take_back" { Instruction::TakeBack } else { hook });
    };
    for seed in 0..4 {
        play_roughly(&setup, seed, act, |round| format!("half_damage={}", round % 2 == 0));
    }
}

#[test]
fn a_guests_own_move_shows_within_a_tick_and_is_never_taken_back() {
    let mut game = Game::started(&walkers().setup(LEVEL), 1, 300, 1);
    game.pass(2000);
    game.tap(1, "go", &[]);
    game.pass(50);
    assert_eq!([game.shown(1, "two"), game.var(1, "two"), game.var(0, "two")], ["1", "0", "0"]);
    for _ in 0..100 {
        game.pass(10);
        assert_eq!(game.shown(1, "two"), "1");
    }
    assert_eq!([game.var(0, "two"), game.var(0, "one")], ["1", "0"]);
}

#[test]
fn a_wrong_guess_at_the_hosts_keys_is_rolled_back() {
    let mut game = Game::started(&walkers().setup(LEVEL), 1, 300, 1);
    game.pass(1000);
    game.hold(0, "go", true);
    game.pass(1000);
    game.hold(0, "go", false);
    let end: i64 = game.var(0, "one").parse().unwrap();
    game.pass(100);
    assert!(game.shown(1, "one").parse::<i64>().unwrap() > end, "the key was expected to stay down");
    game.pass(300);
    assert_eq!(game.shown(1, "one"), end.to_string());
}

#[test]
fn a_guest_acts_only_for_its_own_seat_whatever_it_sends() {
    let mut game = Game::started(&walkers().setup(LEVEL), 2, 20, 1);
    let forged =
        |word: &str| ToHost::Inputs(0, vec![Given { tick: 0, word: word.into(), automatic: false }]).to_bytes();
    game.net().forge(1, &forged("p1.go"));
    game.net().forge(2, &forged("go+p2.go"));
    game.net().forge(2, &ToHost::Sit(Some(1)).to_bytes());
    game.tell(2, Instruction::Network(Order::Remove(PersonId(1))));
    game.pass(500);
    assert_eq!([game.var(0, "one"), game.var(0, "two")], ["0", "1"]);
    assert!(game.has_heard(2, "Seat 1 is taken by Host."));
    game.assert_one_hash("afterwards");
}

#[test]
fn in_a_pointer_game_only_the_seat_on_turn_is_heard() {
    let mut game = Game::started(&talkers().setup(LEVEL), 2, 100, 1);
    let early = Given { tick: 1, word: "speak(99,0)".into(), automatic: false };
    game.net().forge(1, &ToHost::Inputs(0, vec![early]).to_bytes());
    game.pass(300);
    for (who, x) in [(2, 10), (1, 11), (0, 12), (0, 13), (2, 14), (1, 15), (2, 16)] {
        game.tap(who, "speak", &[x, 0]);
        game.pass(300);
    }
    assert_eq!(game.var(0, "log"), "1:12 2:15 3:16 ");
    assert!((0..3).all(|who| game.has_heard(who, "It is not your turn.")));
    game.assert_one_hash("afterwards");
}

#[test]
fn only_ones_own_orders_of_this_turn_can_be_taken_back() {
    let mut game = Game::started(&talkers().setup(LEVEL), 2, 100, 1);
    game.tap(0, "speak", &[1, 0]);
    game.pass(300);
    for _ in 0..2 {
        game.tap(1, "mutter", &[]);
        game.pass(300);
    }
    let mut logs = Vec::new();
    for who in [0, 2, 1, 1, 1] {
        game.tell(who, Instruction::TakeBack);
        game.pass(300);
        logs.push(game.var(2, "log"));
    }
    assert_eq!(logs, ["1:1 2m 2m ", "1:1 2m 2m ", "1:1 2m ", "1:1 ", "1:1 "]);
    game.join("Latecomer", Wish::Watch);
    game.assert_one_hash("afterwards");
    assert!(!game.has_heard(0, "differ"));
}

#[test]
fn each_kind_of_edit_reaches_everyone_on_one_tick_and_is_in_the_replay() {
    let project = walkers();
    let mut game = Game::started(&project.setup(LEVEL), 1, 200, 1);
    game.hold(1, "go", true);
    let mut change = |overrides: &[&str]| {
        game.pass(700);
        let overrides: Vec<String> = overrides.iter().map(|entry| (*entry).into()).collect();
        let setup = project.setup(LEVEL).with_overrides(&overrides).unwrap();
        game.tell(0, Instruction::Change(setup, vec![(0, CellPos::new(4, 1))]));
    };
    project.change(LEVEL, "\n.....", "\n....#");
    change(&[]);
    change(&["rock.stride=3"]);
    change(&["rock.stride=3", "doubled=true"]);
    project.change("scripts/game.rhai", "vars.two += stride", "vars.two += 1000 * stride; /* ''' é */");
    change(&["rock.stride=3", "doubled=true"]);
    game.pass(700);
    game.assert_one_hash("after the edits");
    assert!(game.var(1, "two").parse::<i64>().unwrap() > 6000 && rows(game.run(1)).ends_with("....#"));
    assert!(!game.has_heard(1, "differs") && game.has_heard(1, "changed the rules") && game.has_heard(1, "the level"));

    let hash = format!("{:016x}", game.run(0).hash());
    let world = game.run(1).world().clone();
    let history = game.guests[0].history().unwrap();
    project.write("game.replay", history.replay(&history.latest).unwrap().to_text());
    assert_eq!(project.run(&[LEVEL, "--replay", "game.replay", "--record", "again.replay"])["hash"], hash);
    assert_eq!(project.read("again.replay"), project.read("game.replay"), "its digests are those of playing it");

    let (elsewhere, kept) =
        (Project::new(), Keepsake::of(history, &world, game.guests[0].lobby(), &disk::with_embedded()));
    elsewhere.write("kept.rockery", kept.pack.to_bytes().unwrap());
    elsewhere.write("kept.replay", &kept.pack.tree[&kept.level.with_extension("replay")]);
    assert_eq!(elsewhere.run(&["kept.rockery", "--replay", "kept.replay"])["hash"], hash);
}

#[test]
fn the_host_hears_of_a_script_that_fails_only_at_a_guests_screen_and_its_fix_lets_them_play() {
    let project = walkers();
    project.change("scripts/game.rhai", "fn panel() {", "fn panel() { if own_seat() == 2 { throw \"only two\"; }");
    let mut game = Game::started(&project.setup(LEVEL), 1, 100, 1);
    game.pass(1000);
    game.net().forge(1, &ToHost::Failed("again".into()).to_bytes());
    game.pass(1000);
    let heard: Vec<&String> = game.seen[0].notices.iter().filter(|notice| notice.contains("cannot play")).collect();
    assert_eq!(heard.len(), 1);
    assert_mentions(heard[0], &["game.rhai:", "only two"]);

    project.change("scripts/game.rhai", "== 2", "== 3");
    game.tell(0, Instruction::Change(project.setup(LEVEL), Vec::new()));
    game.pass(1000);
    game.hold(1, "go", true);
    game.pass(1000);
    assert_ne!(game.var(0, "two"), "0");
    game.assert_one_hash("after the fix");
}

#[test]
fn a_damaged_edit_in_a_replay_is_a_located_error() {
    let project = walkers();
    let cases = [
        (r#"{"tick":0,"content":{"colour":1}}"#, "unknown field `colour`"),
        (r#"{"tick":0,"content":{"level_file":"../a.toml"}}"#, "not a name inside the project"),
        (r#"{"tick":0,"content":{"level":{"kept_at_start":9,"kept_at_end":0,"text":""}}}"#, "another version"),
    ];
    for (edit, why) in cases {
        project.write("a.replay", format!("format = 1\ninput = 'go'\nedits = '''\n{edit}\n'''\n"));
        let done = project.rockery(&["run", LEVEL, "--replay", "a.replay"]);
        assert_eq!(done.status, 1);
        assert_mentions(&done.err, &["a.replay:3", "in edit 1", why]);
    }
}

#[test]
fn a_guest_that_differs_is_told_the_tick_and_put_right() {
    for setup in [walkers().setup(LEVEL), built_in("boulder/after-you")] {
        let mut game = Game::started(&setup, 1, 100, 1);
        game.pass(1000);
        let tick = game.run(1).world().tick + 1;
        game.run(1).machine.world.dice = Dice::new(77);
        game.pass(2000);
        let told: Vec<&String> = game.seen[1].notices.iter().filter(|notice| notice.contains("differs")).collect();
        assert_eq!(told, [&format!("Your game differs from the host's at tick {tick}, and is being put right.")]);
        assert!(game.has_heard(0, &format!("differed at tick {tick}")));
        game.assert_one_hash("once it is put right");
    }
}

#[test]
fn a_cave_waits_for_one_who_drops_out_and_their_seat_is_kept() {
    let mut game = Game::started(&walkers().setup(LEVEL), 1, 100, 1);
    game.pass(500);
    game.net().cut_off.insert(1);
    game.net().drop_link_of(1);
    game.pass(3000);
    let tick = game.run(0).world().tick;
    let stranger = game.join("Other", Wish::Seat(2));
    game.pass(3000);
    assert_eq!(game.run(0).world().tick, tick);
    assert_eq!(game.host.lobby().halt, Some(Halt::Absence(PersonId(1))));
    let kept = Connection::Ended("Seat 2 is kept for Guest, who has dropped out.".into());
    assert_eq!([game.guests[0].connection(), game.guests[stranger - 1].connection()], [&Connection::Returning, &kept]);

    game.net().cut_off.clear();
    game.pass(3000);
    game.tap(1, "go", &[]);
    game.pass(1000);
    assert_eq!(game.var(0, "two"), "1");

    game.net().cut_off.insert(1);
    game.net().drop_link_of(1);
    game.pass(70_000);
    assert_eq!(game.guests[0].connection(), &Connection::Ended("The host can no longer be reached.".into()));
    let again = game.join("Guest", Wish::Any);
    game.pass(2000);
    assert_eq!((game.guests[again - 1].lobby().own_seat(), &game.host.lobby().halt), (Some(2), &None));
}

#[test]
fn the_computer_has_the_empty_seats_and_can_replace_one_who_is_away() {
    let mut game = Game::started(&built_in("multiwar/three-crowns"), 1, 50, 1);
    let computers = |game: &mut Game| [1, 2, 3].map(|seat| game.run(0).setup.is_computers(seat));
    assert_eq!(computers(&mut game), [false, false, true]);
    game.net().cut_off.insert(1);
    game.net().drop_link_of(1);
    let play_on = |game: &mut Game| {
        for _ in 0..60 {
            game.tell(0, Instruction::Hook(Hook::Command, vec!["end_phase".into()]));
            game.pass(500);
        }
    };
    play_on(&mut game);
    assert_eq!([game.var(0, "round"), game.var(0, "team")], ["1", "2"]);
    game.order(0, Order::Unseat(PersonId(1)));
    game.net().cut_off.clear();
    game.pass(200);
    assert_eq!(computers(&mut game), [false, true, true]);
    game.order(1, Order::Sit(None));
    game.pass(3000);
    assert_eq!(game.guests[0].lobby().own_seat(), Some(2), "the seat was still free when they came back");
    game.order(1, Order::Sit(None));
    play_on(&mut game);
    assert_ne!(game.var(0, "round"), "1");
    game.assert_one_hash("afterwards");
}

#[test]
fn a_cave_for_one_or_two_has_as_many_players_as_have_sat_down() {
    let mut game = Game::new(&built_in("boulder/first-steps"), 50, 1);
    let players = |game: &mut Game| game.run(0).world().settings.last().cloned().unwrap();
    assert_eq!(players(&mut game), Value::Int(1));
    game.join("Guest", Wish::Any);
    game.pass(1000);
    assert_eq!(players(&mut game), Value::Int(2));
    game.halt(None);
    game.pass(1000);
    game.order(1, Order::Sit(None));
    game.pass(1000);
    assert_eq!(players(&mut game), Value::Int(2), "a run that is under way keeps both");
}

#[test]
fn guests_follow_into_another_game_a_saved_one_and_a_restart() {
    let mut game = Game::started(&walkers().setup(LEVEL), 1, 80, 1);
    game.pass(500);
    let cave = built_in("boulder/after-you");
    game.tell(0, Instruction::Start { number: 1, setup: cave.clone(), seed: 5, resumed: None });
    game.hold(1, "right", true);
    game.pass(2000);
    let resumed = Some(Box::new(Resumed { world: game.run(0).world().clone(), edited: false }));
    game.tell(0, Instruction::GiveUp);
    game.pass(500);
    assert!(game.run(1).is_over());
    game.tell(0, Instruction::Start { number: 2, setup: cave, seed: 5, resumed });
    game.join("Latecomer", Wish::Any);
    game.pass(2000);
    game.assert_one_hash("after resuming");
    assert!(game.run(2).world().tick > 25 && !game.has_heard(0, "differ"));
}

#[test]
fn names_stay_text_and_tell_people_apart() {
    let mut game = Game::new(&talkers().setup(LEVEL), 10, 1);
    for name in ["Host", "\u{1b}[2J\u{202e}Eve\nMallory", "  ", &"<b>long</b>".repeat(9)] {
        game.join(name, Wish::Any);
        game.pass(200);
    }
    let names: Vec<&str> = game.guests[0].lobby().people.iter().map(|person| person.name.as_str()).collect();
    assert_eq!(names, ["Host", "Host 2", "[2J Eve Mallory", "Player", "<b>long</b><b>long</"]);
}

#[test]
fn a_guest_that_breaks_a_rule_is_told_why_and_the_game_goes_on() {
    let piled_up =
        ToHost::Inputs(0, vec![Given { tick: 1 << 40, word: "go".into(), automatic: false }; 3000]).to_bytes();
    let long = ToHost::Inputs(0, vec![Given { tick: 0, word: "go+".repeat(200), automatic: false }]).to_bytes();
    let cases: [(&[u8], &str); 3] =
        [(b"\xff\x00", "cannot be read"), (&piled_up, "2048 inputs that wait"), (&long, "512 bytes")];
    for (message, why) in cases {
        let mut game = Game::started(&walkers().setup(LEVEL), 1, 20, 1);
        game.net().forge(1, message);
        game.pass(500);
        assert!(matches!(game.guests[0].connection(), Connection::Ended(told) if told.contains(why)), "{why}");
        assert!(game.has_heard(0, why));
        game.order(0, Order::Unseat(PersonId(1)));
        game.pass(1000);
        assert!(game.run(0).world().tick >= 20);
    }
}

#[test]
fn a_full_game_says_so() {
    let mut game = Game::started(&talkers().setup(LEVEL), 17, 10, 1);
    assert_eq!(game.guests[16].connection(), &Connection::Ended("The game is full: it takes 16 guests.".into()));
    game.order(0, Order::Remove(PersonId(16)));
    game.pass(100);
    assert_eq!(game.guests[15].connection(), &Connection::Ended("The host has removed you from the game.".into()));
}
