//! Whole games through `Play`, with no window, no thread, no disk and no waiting.

use crate::seat::*;
use crate::support::level;
use rockery::engine::content::files::Files;
use rockery::engine::world::Outcome;
use rockery::play::progress::After;
use rockery::play::storage::MemoryStorage;
use rockery::play::store::Store;
use rockery::play::{Mode, News, Pause, Request, TimeRequest};

/// A step to the right is worth 100 points, a step up wins, and a step down loses.
const THEME: &str = r#"format = 1
script = "game.rhai"
ticks_per_second = 10
score = "score"
layers.cave = { default = "floor", outside = "floor" }
kinds.floor.glyph = "."
vars.score = 0
actions.right.keys = "Right"
actions.up.keys = "Up"
actions.down.keys = "Down"
"#;
const SCRIPT: &str = r#"fn tick() {
    if held("right") { vars.score += 100; }
    if held("up") { win(); }
    if held("down") { lose("fell"); }
}"#;
const CAMPAIGN: &str = "format = 1\nlives = 2\nextra_life_score = 300\nlevels = [\"a\", \"b\"]\n";

fn files() -> Files {
    let level = level("steps", &["."]);
    let texts = [
        ("themes/steps.toml", THEME),
        ("scripts/game.rhai", SCRIPT),
        ("scenarios/campaign.toml", CAMPAIGN),
        ("scenarios/a.toml", &level),
        ("scenarios/b.toml", &level),
    ];
    game_of(&texts)
}

impl Seat {
    fn at(level: &str, storage: &MemoryStorage) -> Self {
        Self::in_game(files(), level, storage)
    }
}

/// Every stored high score: its table without the level's version, the name and the points.
fn high_scores(storage: &MemoryStorage) -> Vec<String> {
    let store = Store::open(Box::new(storage.clone()));
    let tables = store.scores().tables.iter();
    let lines = tables.flat_map(|(table, scores)| {
        scores.iter().map(|score| format!("{} {} {}", table.split('@').next().unwrap(), score.name, score.points))
    });
    lines.collect()
}

#[test]
fn a_campaign_is_played_to_its_end_with_lives_totals_and_high_scores() {
    let storage = MemoryStorage::default();
    let mut seat = Seat::at("a", &storage);
    seat.tap("right down");
    assert_eq!(seat.standing(), ("a", 1, 100, Some(After::TryAgain)));
    seat.ask(Request::CarryOn);
    seat.tap("right right up");
    assert_eq!(seat.standing(), ("a", 2, 300, Some(After::NextLevel)), "300 points give a life");
    seat.ask(Request::CarryOn);
    assert_eq!(seat.standing(), ("b", 2, 300, None));
    seat.tap("right up");
    assert_eq!(seat.standing(), ("b", 2, 400, Some(After::Completed)));
    seat.ask(Request::CarryOn);
    assert!(seat.0.take_news().iter().any(|news| matches!(news, News::GameFinished)));
    assert_eq!(
        high_scores(&storage),
        ["game/scenarios Zoë 400", "game/scenarios/a.toml Zoë 200", "game/scenarios/b.toml Zoë 100"]
    );
}

#[test]
fn the_last_life_ends_the_game_and_its_total_is_entered_on_leaving() {
    let storage = MemoryStorage::default();
    let mut seat = Seat::at("a", &storage);
    seat.tap("down");
    seat.ask(Request::CarryOn);
    seat.tap("right down");
    assert_eq!(seat.standing(), ("a", 0, 100, Some(After::GameOver)));
    seat.ask(Request::Close);
    assert_eq!(high_scores(&storage), ["game/scenarios Zoë 100"]);
}

#[test]
fn a_saved_game_goes_on_at_a_later_start_with_its_lives_and_total() {
    let storage = MemoryStorage::default();
    let mut seat = Seat::at("a", &storage);
    seat.tap("down");
    seat.ask(Request::CarryOn);
    seat.tap("right up");
    seat.ask(Request::CarryOn);
    seat.tap("right");
    let tick = seat.tick();
    seat.ask(Request::SaveGame);

    let mut later = Seat::at("b", &storage);
    later.ask(Request::ResumeGame);
    later.wait(50);
    assert_eq!((later.standing(), later.tick(), later.0.pause()), (("b", 1, 100, None), tick, Pause::WithCard));
    later.tap("up");
    later.ask(Request::CarryOn);
    assert_eq!(high_scores(&storage)[0], "game/scenarios Zoë 200");
}

#[test]
fn rewinding_gives_the_life_back_and_rules_out_high_scores() {
    let storage = MemoryStorage::default();
    let mut seat = Seat::at("a", &storage);
    seat.tap("right right down");
    assert_eq!(seat.standing(), ("a", 1, 200, Some(After::TryAgain)));
    seat.ask(TimeRequest::Rewind(true));
    seat.wait(10);
    seat.ask(TimeRequest::Rewind(false));
    assert_eq!((seat.standing(), seat.tick(), seat.0.is_in_past()), (("a", 2, 0, None), 0, true));
    seat.tap("right up");
    assert_eq!(seat.standing(), ("a", 2, 100, Some(After::NextLevel)));
    seat.ask(Request::CarryOn);
    seat.tap("right up");
    seat.ask(Request::CarryOn);
    assert_eq!(high_scores(&storage), ["game/scenarios/b.toml Zoë 100"], "only the run that was not rewound counts");
}

#[test]
fn the_run_waits_for_its_card_a_pause_a_dialog_and_the_editor() {
    let mut seat = Seat::at("a", &MemoryStorage::default());
    seat.wait(600);
    assert_eq!((seat.tick(), seat.0.in_intro()), (0, true));
    seat.tap("right");
    assert!(seat.tick() > 0, "the first move puts the card away");
    for [stop, go] in [
        [Request::TogglePause, Request::TogglePause],
        [Request::Interrupt(true), Request::Interrupt(false)],
        [Request::SetMode(Mode::Edit), Request::SetMode(Mode::Test)],
    ] {
        seat.ask(stop);
        let tick = seat.tick();
        seat.wait(10);
        assert_eq!(seat.tick(), tick);
        seat.ask(go);
        seat.wait(10);
        assert_eq!(seat.tick(), tick + 11, "one tick at once, and ten in a second");
    }
}

#[test]
fn a_test_costs_no_life_and_stores_nothing() {
    let storage = MemoryStorage::default();
    let mut seat = Seat::at("a", &storage);
    seat.ask(Request::SetMode(Mode::Test));
    seat.tap("right down");
    assert_eq!((seat.0.frame().unwrap().world.outcome, seat.standing()), (Outcome::Lost, ("a", 2, 0, None)));
    seat.ask(Request::CarryOn);
    seat.tap("right up");
    seat.ask(Request::Close);
    assert_eq!(high_scores(&storage), [""; 0]);
}
