//! What surrounds a game, through `Play`: mods, starting, ending, leaving, and high scores with their replays.

use crate::seat::*;
use crate::support::level;
use rockery::engine::content::files::Files;
use rockery::engine::world::Outcome;
use rockery::play::playback::InlineDriver;
use rockery::play::progress::After;
use rockery::play::records::Score;
use rockery::play::storage::{MemoryStorage, Storage};
use rockery::play::store::Store;
use rockery::play::wording::{Measure, table_title};
use rockery::play::{Mode, News, Play, Request, TimeRequest, library};
use std::path::{Path, PathBuf};

/// A step to the right is worth `worth` points, a step up wins, and a step down loses.
const THEME: &str = r#"format = 1
script = "game.rhai"
ticks_per_second = 10
play_out = 1
score = "score"
victory_music = "cheer"
tracks.cheer = { voices = [{ notes = "C4 E4 G4" }] }
layers.cave = { default = "floor", outside = "floor" }
kinds.floor.glyph = "."
kinds.post.glyph = "p"
vars = { score = 0, clock = 0 }
settings = { worth = 100, bonus = 0, side = "red" }
actions = { right.keys = "Right", up.keys = "Up", down.keys = "Down" }
"#;
const SCRIPT: &str = r#"fn tick() {
    vars.clock += 1;
    if held("right") { vars.score += settings.worth + settings.bonus; }
    if held("up") { win(); }
    if held("down") { lose("fell"); }
}
fn intro() { choice("Side", [["Red", #{ side: "red" }], ["Blue", #{ side: "blue" }]]); }"#;
const FOLDER: &str = "game/scenarios";

fn files() -> Files {
    let of_steps = |own: &str| format!("format = 1\nextends = \"steps\"\n{own}");
    let (a, b) = (level("steps", &["."]), level("steps", &[".p"]));
    game_of(&[
        ("themes/steps.toml", THEME),
        ("themes/dusk.toml", &of_steps("background = \"#102030\"")),
        ("themes/dawn.toml", &of_steps("background = \"#f0e0d0\"")),
        ("themes/double.toml", &of_steps("settings.worth = 200")),
        ("themes/extra.toml", &of_steps("settings.bonus = 1")),
        ("themes/no_posts.toml", &of_steps("kinds.post.glyph = \"q\"")),
        ("themes/broken.toml", &of_steps("script = \"missing.rhai\"")),
        ("scripts/game.rhai", SCRIPT),
        ("scenarios/campaign.toml", "format = 1\nlives = 2\nlevels = [\"a\", \"b\"]\n"),
        ("scenarios/a.toml", &a),
        ("scenarios/b.toml", &b),
    ])
}

fn seat_at(level: &str, storage: &MemoryStorage) -> Seat {
    Seat::in_game(files(), level, storage)
}

fn theme(name: &str) -> PathBuf {
    format!("game/themes/{name}.toml").into()
}

fn mods_on(seat: &Seat) -> Vec<String> {
    seat.0.good().unwrap().theme().mod_names()
}

fn totals(seat: &Seat) -> Vec<Score> {
    seat.0.store().scores().table(FOLDER).to_vec()
}

fn notices(seat: &mut Seat) -> String {
    seat.0
        .take_news()
        .into_iter()
        .filter_map(|news| if let News::Notice(text) = news { Some(text) } else { None })
        .collect()
}

fn built_in(storage: &MemoryStorage, level: &Path) -> Seat {
    let mut seat =
        Seat(Play::new(Files::embedded(), Store::open(Box::new(storage.clone())), Box::<InlineDriver>::default(), 1));
    seat.ask(Request::Begin(level.into()));
    seat
}

#[test]
fn a_theme_is_offered_only_where_it_can_play_the_level() {
    let offered = |level| {
        seat_at(level, &MemoryStorage::default())
            .0
            .offered_mods()
            .iter()
            .map(|laid| laid.short_name())
            .collect::<Vec<_>>()
    };
    assert_eq!(offered("a"), ["Dawn", "Dusk", "Double", "Extra", "No posts"]);
    assert_eq!(offered("b"), ["Dawn", "Dusk", "Double", "Extra"]);
}

#[test]
fn each_of_the_five_games_has_music_and_a_look_and_a_rule_mod_that_play_all_of_its_levels_together() {
    let files = Files::embedded();
    for campaign in library::campaigns(&files, files.builtin()) {
        let name = campaign.folder.file_name().unwrap().to_str().unwrap();
        let mut seat = built_in(&MemoryStorage::default(), &campaign.paths().next().unwrap());
        assert!(seat.0.ambience().track.is_some(), "{name} has no music");
        let offered = seat.0.offered_mods().to_vec();
        let looks = offered.iter().filter(|laid| laid.is_look).count();
        assert!(
            ["classic", "snake", "wick"].contains(&name) || (looks, offered.len()) == (1, 2),
            "{name}: {offered:?}"
        );
        assert!(offered.iter().all(|laid| !laid.description.is_empty()));
        seat.ask(Request::RememberMods(
            campaign.folder.clone(),
            offered.iter().map(|laid| laid.path.clone()).collect(),
        ));
        for level in campaign.paths().filter(|_| !offered.is_empty()) {
            seat.ask(Request::Begin(level.clone()));
            seat.ask(Request::CarryOn);
            seat.wait(3);
            assert_eq!(
                seat.0.file_problems().iter().chain(seat.0.stalled()).map(ToString::to_string).collect::<Vec<_>>(),
                [""; 0]
            );
            assert_eq!(notices(&mut seat), "", "{level:?}");
        }
    }
}

#[test]
fn a_look_and_several_mods_are_on_together_and_are_remembered_saved_and_scored() {
    let storage = MemoryStorage::default();
    let mut seat = seat_at("a", &storage);
    for name in ["double", "dawn", "extra", "dusk"] {
        seat.ask(Request::ToggleMod(theme(name)));
    }
    assert_eq!(mods_on(&seat), ["dusk", "double", "extra"], "one look takes the other's place");
    assert_eq!(seat.0.changed_rules(), ["Double", "Extra"]);
    seat.tap("right");
    seat.ask(Request::SaveGame);
    seat.ask(Request::KeepPreferences);

    let mut later = seat_at("a", &storage);
    assert_eq!(mods_on(&later), ["dusk", "double", "extra"]);
    later.ask(Request::ToggleMod(theme("double")));
    later.ask(Request::ResumeGame);
    assert_eq!(mods_on(&later), ["dusk", "double", "extra"]);
    later.tap("up");
    let table = later.0.level_table().unwrap();
    later.ask(Request::CarryOn);
    assert_eq!(mods_on(&later), ["dusk", "double", "extra"], "they stay on in the next level");
    let best = &later.0.store().scores().table(&table)[0];
    assert_eq!((best.points, best.mods.join(" ")), (201, "Dusk Double Extra".into()));
    assert_eq!(table_title(later.0.store().scores(), &table, table.split('#').next().unwrap()), "With Double, Extra");
}

#[test]
fn a_look_put_on_in_mid_play_costs_no_high_score_and_a_rule_mod_does() {
    for (name, entries) in [("dusk", 1), ("double", 0)] {
        let mut seat = seat_at("a", &MemoryStorage::default());
        let own_table = seat.0.level_table();
        seat.tap("right");
        seat.ask(Request::ToggleMod(theme(name)));
        seat.tap("up");
        assert_eq!(
            (seat.0.ending().unwrap().entries.len(), seat.0.level_table() == own_table),
            (entries, entries == 1)
        );
    }
}

#[test]
fn a_mod_that_cannot_play_the_next_level_is_off_there_and_says_so() {
    let mut seat = seat_at("a", &MemoryStorage::default());
    seat.ask(Request::ToggleMod(theme("no_posts")));
    seat.ask(Request::ToggleMod(theme("extra")));
    seat.tap("up");
    seat.ask(Request::CarryOn);
    assert_eq!((mods_on(&seat), seat.0.errors().count()), (vec!["extra".into()], 0));
    assert!(notices(&mut seat).contains("`no_posts` cannot play this level"));
}

#[test]
fn the_workshop_edits_one_theme() {
    let mut seat = seat_at("a", &MemoryStorage::default());
    seat.ask(Request::ToggleMod(theme("dusk")));
    seat.ask(Request::ToggleMod(theme("double")));
    seat.tap("right");
    seat.ask(Request::SetMode(Mode::Edit));
    assert_eq!((seat.0.chosen_theme(), mods_on(&seat).len()), (Some(&*theme("double")), 0));
    assert!(notices(&mut seat).contains("Dusk"));
}

#[test]
fn an_answer_on_the_first_card_holds_for_the_run_and_has_a_table_of_its_own() {
    let mut seat = seat_at("a", &MemoryStorage::default());
    let own_table = seat.0.level_table().unwrap();
    seat.ask(Request::Choose(vec![("side".into(), "blue".into())]));
    assert!(seat.0.in_intro() && !seat.0.frame().unwrap().is_assisted());
    assert_eq!(seat.0.changed_rules(), ["your settings"]);
    let table = seat.0.level_table().unwrap();
    seat.tap("up");
    seat.ask(Request::Restart);
    assert_eq!(table_title(seat.0.store().scores(), &table, &own_table), "With Side: Blue");
    seat.ask(Request::Choose(vec![("side".into(), "red".into())]));
    assert_eq!((seat.0.level_table().unwrap(), seat.0.changed_rules().len()), (own_table, 0));
}

#[test]
fn an_ending_plays_out_on_a_copy_and_keys_that_are_still_being_pressed_leave_its_card() {
    let mut seat = seat_at("a", &MemoryStorage::default());
    seat.tap("right down");
    let hash = |seat: &Seat| seat.0.frame().map(|frame| frame.world.hash(frame.setup.theme()));
    let at_the_end = hash(&seat);
    for _ in 0..9 {
        assert!(seat.0.end_card().is_none());
        seat.0.handle(Request::Dismiss);
        seat.wait(1);
    }
    for press in 0..60 {
        seat.0.handle(if press % 10 == 0 { Request::Dismiss } else { Request::StillPressing });
        seat.wait(1);
    }
    let frame = seat.0.frame().unwrap();
    assert_eq!(
        [&frame.world, frame.shown_world()].map(|world| world.vars[1].as_int()),
        [0, 10].map(|later| Some(frame.world.tick as i64 + later))
    );
    assert!(seat.0.end_card().is_some() && hash(&seat) == at_the_end);
    seat.wait(5);
    seat.ask(Request::Dismiss);
    assert!(seat.0.in_intro() && seat.0.frame().unwrap().later_world.is_none());
}

#[test]
fn winning_the_campaign_brings_its_music() {
    let mut seat = seat_at("b", &MemoryStorage::default());
    seat.tap("up");
    assert!(!seat.0.is_celebrating() && seat.0.ambience().track.is_none());
    seat.wait(10);
    assert!(seat.0.is_celebrating() && seat.0.ambience().track.is_some());
}

#[test]
fn restarting_costs_what_giving_up_does() {
    let mut seat = seat_at("a", &MemoryStorage::default());
    seat.ask(Request::Restart);
    assert_eq!(seat.standing(), ("a", 2, 0, None), "nothing has been played yet");
    seat.tap("right");
    seat.ask(Request::Restart);
    seat.wait(1);
    assert_eq!((seat.standing(), seat.tick()), (("a", 1, 100, None), 0));
    seat.tap("right");
    seat.ask(Request::Restart);
    assert_eq!(seat.standing(), ("a", 0, 200, Some(After::GameOver)));
}

#[test]
fn a_game_that_is_left_is_kept_and_has_one_line_among_the_totals() {
    let storage = MemoryStorage::default();
    let mut seat = seat_at("a", &storage);
    seat.tap("right up");
    seat.ask(Request::Close);
    assert_eq!(totals(&seat).iter().map(|score| score.points).collect::<Vec<_>>(), [100]);

    let seed = seat.0.kept_games(Path::new(FOLDER))[0].seed;
    let mut later = seat_at("a", &storage);
    later.ask(Request::Close);
    later.ask(Request::Continue(FOLDER.into(), seed));
    assert!(later.0.in_intro() && later.standing() == ("b", 2, 100, None));
    later.tap("right");
    let left_at = later.tick();
    later.ask(Request::Close);
    assert_eq!(totals(&later).iter().map(|score| score.points).collect::<Vec<_>>(), [200]);
    later.ask(Request::Continue(FOLDER.into(), seed));
    assert_eq!((later.standing(), later.tick()), (("b", 2, 100, None), left_at));
    later.tap("right up");
    later.ask(Request::Close);
    assert_eq!(totals(&later).iter().map(|score| score.points).collect::<Vec<_>>(), [300]);
    assert!(later.0.kept_games(Path::new(FOLDER)).is_empty());

    later.ask(Request::Watch(FOLDER.into(), totals(&later)[0].replay.unwrap()));
    let mut seen = Vec::new();
    for _ in 0..40 {
        later.wait(1);
        let frame = later.0.frame().filter(|frame| frame.world.outcome == Outcome::Won);
        seen.extend(frame.map(|frame| (frame.setup.level_name(), frame.world.vars[0].as_int().unwrap())));
    }
    seen.dedup();
    assert_eq!(seen, [("a".into(), 100), ("b".into(), 200)]);
    later.ask(Request::Close);
    assert!(
        totals(&later).len() == 1 && later.0.kept_games(Path::new(FOLDER)).is_empty(),
        "watching counts for nothing"
    );
}

#[test]
fn new_games_do_not_push_out_the_one_that_got_furthest_and_the_editor_loses_none() {
    let mut seat = seat_at("a", &MemoryStorage::default());
    seat.tap("right up");
    seat.ask(Request::SetMode(Mode::Edit));
    for _ in 0..5 {
        seat.ask(Request::Close);
        seat.ask(Request::Begin("game/scenarios/a.toml".into()));
        seat.tap("right");
    }
    assert_eq!(
        seat.0.kept_games(Path::new(FOLDER)).iter().map(|kept| kept.progress.score).collect::<Vec<_>>(),
        [0, 0, 100]
    );
}

#[test]
fn a_battle_between_computers_is_nobodys_win() {
    let mut seat =
        built_in(&MemoryStorage::default(), &Files::embedded().builtin().join("scenarios/multiwar/duel.toml"));
    seat.ask(Request::Choose(vec![(
        "computer".into(),
        rockery::engine::content::value::Value::from_json(&serde_json::json!([1, 2])),
    )]));
    seat.ask(Request::CarryOn);
    seat.wait(6000);
    assert!(seat.0.ending().unwrap().entries.is_empty() && seat.0.store().scores().won.is_empty());
}

#[test]
fn a_score_that_drops_out_takes_its_replay_along() {
    let storage = MemoryStorage::default();
    let mut seat = seat_at("a", &storage);
    for steps in 0..12 {
        seat.tap(&("right ".repeat(steps) + "up"));
        seat.ask(Request::Restart);
    }
    assert_eq!((1..20).filter(|number| storage.has(&format!("replays/{number}.json"))).count(), 10);
}

#[test]
fn slow_motion_and_stepping_set_no_high_score_and_haste_does() {
    for (request, entries) in [(TimeRequest::SetSpeed(1), 0), (TimeRequest::Step, 0), (TimeRequest::SetSpeed(3), 1)] {
        let mut seat = seat_at("a", &MemoryStorage::default());
        seat.ask(request);
        seat.tap("right up");
        seat.wait(4);
        assert_eq!(seat.0.ending().unwrap().entries.len(), entries);
    }
}

#[test]
fn a_result_without_points_is_a_time_or_the_themes_own_word() {
    let score = Score { ticks: 754, ..Score::default() };
    assert_eq!(
        [Measure::Time(10.0), Measure::Turns("order".into())].map(|measure| measure.text(&score)),
        ["1:15.4", "754 orders"]
    );
}

/// The versions are those of commit 3a0adad, before the levels had a par or a target.
#[test]
fn released_scores_still_show_and_released_saved_games_resume_at_their_level() {
    let files = Files::embedded();
    for (name, version) in [
        ("gnomekoban/first-delivery", 0xfca4_9e9d_f679_aee8_u64),
        ("egg_shooter/pearl-beds", 0x4520_ce44_1845_173a),
        ("multiwar/five-realms", 0x4dfc_84b2_f801_6933),
    ] {
        let path = files.builtin().join(format!("scenarios/{name}.toml"));
        let (mut storage, stored) = (MemoryStorage::default(), files.stored_name(&path));
        let table = format!("{stored}@{version:016x}");
        let scores = serde_json::json!({"format": 1, "tables": {&table: [{"name": "Ada", "points": 7, "ticks": 9}]}});
        storage.write("scores.json", scores.to_string().as_bytes()).unwrap();
        let mut seat = built_in(&storage, &path);
        assert_eq!(seat.0.store().scores().table(&seat.0.level_table().unwrap())[0].name, "Ada");

        let (frame, stage) = (seat.0.frame().unwrap(), seat.0.progress().stage);
        let saved = serde_json::json!({
            "format": 1, "level": stored, "theme": frame.setup.theme().id, "overrides": [], "party": 1, "seed": 5, "edited": false,
            "version": version, "progress": {"stage": stage + 2, "lives": null, "score": 40}, "world": frame.world.save(frame.setup.theme()),
        });
        let file = format!("games/{:016x}.json", rockery::engine::content::stable_hash::of_text(&stored));
        storage.write(&file, saved.to_string().as_bytes()).unwrap();
        seat.ask(Request::ResumeGame);
        assert_eq!((seat.0.progress().stage, seat.0.progress().score, seat.0.is_assisted()), (stage, 40, false));
    }
}
