//! A player's seat at `Play`, with no window, no thread, no disk and no waiting.

use rockery::engine::content::files::{Files, Tree};
use rockery::play::playback::InlineDriver;
use rockery::play::progress::After;
use rockery::play::records::Preferences;
use rockery::play::storage::MemoryStorage;
use rockery::play::store::Store;
use rockery::play::{Play, Request, Source};
use std::path::Path;
use std::time::Duration;

pub const TICK: Duration = Duration::from_millis(100);

/// The project `game`, from the names and texts of its files.
pub fn game_of(texts: &[(&str, &str)]) -> Files {
    let tree: Tree = texts.iter().map(|(name, text)| (name.into(), text.as_bytes().into())).collect();
    let mut files = Files::embedded();
    files.mount(Path::new("game"), tree);
    files
}

pub struct Seat(pub Play);

impl Seat {
    pub fn in_game(files: Files, level: &str, storage: &MemoryStorage) -> Self {
        let mut play = Play::new(files, Store::open(Box::new(storage.clone())), Box::<InlineDriver>::default(), 1);
        play.handle(Preferences { player_name: "Zoë".into(), ..play.preferences().clone() });
        let mut seat = Self(play);
        seat.ask(Request::Begin(format!("game/scenarios/{level}.toml").into()));
        assert_eq!(seat.0.errors().map(ToString::to_string).collect::<Vec<_>>(), [""; 0]);
        seat
    }

    pub fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.0.advance(self.0.now() + TICK);
        }
    }

    /// Time has to pass for a frame to be due, but not enough for another tick.
    pub fn ask(&mut self, request: impl Into<Request>) {
        self.0.handle(request);
        self.0.advance(self.0.now() + TICK / 5);
    }

    pub fn tap(&mut self, actions: &str) {
        for action in actions.split(' ') {
            self.0.handle(Request::Press(Source::Key("A".into()), vec![(action.into(), 1)]));
            self.0.handle(Request::ReleaseAll);
            self.wait(1);
        }
    }

    pub fn tick(&self) -> u64 {
        self.0.frame().unwrap().world.tick
    }

    /// The level, the lives, the total, and what follows the run.
    pub fn standing(&self) -> (&str, u32, i64, Option<After>) {
        let level = self.0.level().unwrap().file_stem().unwrap().to_str().unwrap();
        (
            level,
            self.0.progress().lives.unwrap(),
            self.0.progress().score,
            self.0.ending().and_then(|ending| ending.after),
        )
    }
}
