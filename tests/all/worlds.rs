//! A world of rooms through `Play`: its title and ending, doors, what carries, questions, saving and going back.

use crate::seat::*;
use crate::support::{Project, assert_mentions, level};
use rockery::play::progress::After;
use rockery::play::storage::MemoryStorage;
use rockery::play::{AnswerRequest, Request, Showing, Source, TimeRequest};

const THEME: &str = r#"format = 1
script = "game.rhai"
ticks_per_second = 10
layers.cave = { default = "floor", outside = "floor" }
kinds.floor.glyph = "."
vars = { keys = { default = 0, carry = true }, taken = 0, visits = 0 }
actions = { take = {}, a = {}, b = {}, talk = {}, win = {}, fall = {} }
"#;
const SCRIPT: &str = r#"
fn start() { vars.visits = 1; }
fn returned() { vars.visits += 1; }
fn tick() {
    if held("take") { vars.keys += 1; vars.taken += 1; }
    if held("a") { go_to("a"); }
    if held("b") { go_to("b"); }
    if held("talk") { ask("How many?", ["None", "Ten"], "given_keys"); }
    if held("win") { win(); }
    if held("fall") { lose("fell"); }
}
fn given_keys(choice) { vars.keys += choice * 10; }"#;
const CAMPAIGN: &str = "format = 1\nremember = true\ntitle = 'title'\nending = 'ending'\nlevels = ['a', 'b']\n";

fn texts(level: &str) -> Vec<(&str, &str)> {
    let levels = ["scenarios/a.toml", "scenarios/b.toml", "scenarios/title.toml", "scenarios/ending.toml"];
    let rest = [("themes/w.toml", THEME), ("scripts/game.rhai", SCRIPT), ("scenarios/campaign.toml", CAMPAIGN)];
    levels.map(|name| (name, level)).into_iter().chain(rest).collect()
}

fn seat_at(name: &str, storage: &MemoryStorage) -> Seat {
    Seat::in_game(game_of(&texts(&level("w", &["."]))), name, storage)
}

/// The level, and its `keys`, `taken` and `visits`.
fn place(seat: &Seat) -> (&str, [i64; 3]) {
    (seat.standing().0, [0, 1, 2].map(|var| seat.0.frame().unwrap().world.vars[var].as_int().unwrap()))
}

/// Taps each action, with time between for a door to be passed.
fn walk(seat: &mut Seat, actions: &str) {
    for action in actions.split(' ') {
        seat.tap(action);
        seat.wait(2);
    }
}

#[test]
fn a_game_goes_from_its_title_through_doors_to_its_ending() {
    let mut seat = seat_at("title", &MemoryStorage::default());
    assert_eq!(seat.0.showing(), Some(Showing::Title));
    walk(&mut seat, "win take b");
    assert_eq!((place(&seat), seat.0.ending().is_none(), seat.0.in_intro()), (("b", [1, 0, 1]), true, false));
    walk(&mut seat, "take take a");
    assert_eq!(place(&seat), ("a", [3, 1, 2]), "the room is as it was left");
    walk(&mut seat, "b win");
    assert_eq!((seat.0.showing(), place(&seat).1[0]), (Some(Showing::Ending), 3));
    assert!(seat.0.is_whole());
    seat.ask(Request::CarryOn);
    assert_eq!(seat.standing().3, Some(After::Completed));
}

#[test]
fn a_door_leads_to_a_room_that_was_added_in_mid_play() {
    let room = level("w", &["."]);
    let mut before = texts(&room);
    before.push(("scenarios/campaign.toml", "format = 1\nlevels = ['a']"));
    let mut seat = Seat::in_game(game_of(&before), "a", &MemoryStorage::default());
    let mut after = game_of(&texts(&room));
    after.touch();
    seat.0.use_files(&after, &[]);
    walk(&mut seat, "take b");
    assert_eq!(place(&seat), ("b", [1, 0, 1]));
}

#[test]
fn the_key_that_takes_a_door_is_no_order_in_the_next_room() {
    let (room, in_turns) = (level("w", &["."]), THEME.replace("second = 10", "second = 0"));
    let files = game_of(&[texts(&room), vec![("themes/w.toml", &in_turns)]].concat());
    let mut seat = Seat::in_game(files, "a", &MemoryStorage::default());
    seat.ask(Request::Press(Source::Key("B".into()), vec![("b".into(), 1), ("take".into(), 1)]));
    seat.wait(2);
    seat.ask(Request::ReleaseAll);
    seat.wait(5);
    assert_eq!((place(&seat), seat.tick()), (("b", [1, 0, 1]), 0));
}

#[test]
fn a_lost_life_puts_back_what_was_carried_in() {
    let mut seat = seat_at("a", &MemoryStorage::default());
    walk(&mut seat, "take b take take fall");
    seat.ask(Request::CarryOn);
    assert_eq!(place(&seat), ("b", [1, 0, 1]));
}

#[test]
fn a_saved_game_holds_the_other_rooms_and_resumes_from_the_title() {
    let storage = MemoryStorage::default();
    let mut seat = seat_at("a", &storage);
    walk(&mut seat, "take b take");
    seat.ask(Request::SaveGame);
    let mut later = seat_at("title", &storage);
    later.ask(Request::ResumeGame);
    assert_eq!(place(&later), ("b", [2, 1, 1]));
    later.ask(Request::CarryOn);
    walk(&mut later, "a");
    assert_eq!(place(&later), ("a", [2, 1, 2]));
}

#[test]
fn the_timeline_goes_back_through_a_door_and_forwards_again() {
    let mut seat = seat_at("a", &MemoryStorage::default());
    walk(&mut seat, "take b take");
    seat.ask(TimeRequest::Seek(0));
    seat.ask(TimeRequest::StepBack);
    assert_eq!(place(&seat), ("a", [1, 1, 1]));
    seat.ask(TimeRequest::SetPaused(false));
    seat.wait(20);
    assert_eq!(place(&seat), ("b", [2, 1, 1]), "the same inputs are played again");
}

#[test]
fn play_waits_for_an_answer_which_can_be_taken_back() {
    let mut seat = seat_at("a", &MemoryStorage::default());
    seat.tap("talk");
    let asked_at = seat.tick();
    seat.wait(10);
    assert_eq!((seat.0.question().unwrap().text.as_str(), seat.tick()), ("How many?", asked_at));
    seat.ask(AnswerRequest::Next);
    seat.ask(AnswerRequest::Confirm);
    seat.wait(2);
    assert_eq!((seat.0.question().is_none(), place(&seat).1[0]), (true, 10));
    seat.ask(TimeRequest::Seek(asked_at));
    assert_eq!((seat.0.question().is_some(), place(&seat).1[0]), (true, 0));
}

#[test]
fn last_words_are_heard_before_a_door_or_a_win() {
    let project = Project::with_game("", r#"fn tick() { ask("Farewell"); go_to("a"); ask("Write soon"); }"#, &["."]);
    let after = |input: &str| project.run(&["a", "--input", input]);
    assert_eq!(after(". choose(0)")["question"]["text"], "Write soon");
    assert_eq!([". choose(0)", ". choose(0)*2"].map(|input| after(input)["outcome"].clone()), ["playing", "won"]);
    assert_eq!(after(". choose(0)*2")["go_to"]["level"], "a");
    project.write("scripts/game.rhai", r#"fn start() { win(); ask("That was quick"); }"#);
    assert_eq!([".", "choose(0)"].map(|input| after(input)["outcome"].clone()), ["playing", "won"]);
}

#[test]
fn solutions_keep_what_was_carried_in_and_one_can_span_the_campaign() {
    let project = Project::new();
    for (name, text) in texts(&level("w", &["."])) {
        project.write(name, text);
    }
    project.change("scripts/game.rhai", "held(\"win\")", "held(\"win\") && vars.keys == 11");
    project.run(&["b", "--carry", "keys=10", "--input", "take win", "--record", "scenarios/b.replay"]);
    let input = "take talk choose(1) b a b win";
    let end = project.run(&["scenarios/campaign.toml", "--input", input, "--record", "scenarios/campaign.replay"]);
    assert_eq!((&end["level"], &end["outcome"], &end["vars"]["visits"]), (&"b".into(), &"won".into(), &2.into()));
    assert_eq!(project.rockery(&["verify", "--strict"]).out, "2 passed, 0 failed\n");
    project.change("scripts/game.rhai", "choice * 10", "choice * 9");
    assert_mentions(&project.rockery(&["verify"]).err, &["campaign.replay"]);
    project.change("scripts/game.rhai", "go_to(\"b\")", "go_to(\"bb\")");
    assert_mentions(&project.check(&[]).join("\n"), &["game.rhai:7:", "`bb`"]);
}
