//! The shapes of the stored files. A field added later needs a default, so that older files still open.

use crate::engine::content::arrival::Arrival;
use crate::engine::content::files::Files;
use crate::engine::content::theme::Laid;
use crate::play::progress::Progress;
use crate::play::stored_path;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A player's choices, in `preferences.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub volume: f32,
    /// A share of `volume`.
    pub music_volume: f32,
    pub muted: bool,
    pub dark: bool,
    pub messages: bool,
    /// Whether the timeline always shows, in the workshop and in a game.
    pub timeline: bool,
    pub timeline_in_play: bool,
    /// The themes that are laid over a game's own, by its folder.
    pub mods: BTreeMap<String, Vec<String>>,
    pub player_name: String,
    /// The address of the game that was last joined.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub last_host: String,
    /// The address that a game was last hosted on.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub listening: String,
    #[serde(with = "stored_path::list")]
    pub recent: Vec<PathBuf>,
    /// The projects that levels have been saved in, which the library goes on listing.
    #[serde(with = "stored_path::list")]
    pub projects: Vec<PathBuf>,
    /// The folders of cave files that the library lists.
    #[serde(with = "stored_path::list", skip_serializing_if = "Vec::is_empty")]
    pub shelves: Vec<PathBuf>,
    /// In points, for a program that only plays.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub window_size: Option<[u16; 2]>,
    /// By `GAME/KIND`.
    pub shortcuts: BTreeMap<String, String>,
    /// A player's own keys, by `GAME/PLAYER/ACTION`.
    pub placed_keys: BTreeMap<String, Vec<PlacedKey>>,
    /// The same from before keys went by their place. These go by what the key types, as they did when they were chosen.
    pub keys: BTreeMap<String, Vec<String>>,
}

/// A key by its place on the keyboard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlacedKey {
    /// As a theme would name it.
    pub place: String,
    /// What the player's keyboard calls it.
    pub label: String,
}

impl Preferences {
    const MOST_RECENT: usize = 10;

    /// Puts a path at the head of the recent ones.
    pub fn remember_recent(&mut self, path: &Path) {
        self.recent.retain(|other| other != path);
        self.recent.insert(0, path.into());
        self.recent.truncate(Self::MOST_RECENT);
    }
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            volume: 0.7,
            music_volume: 0.8,
            muted: false,
            dark: true,
            messages: true,
            timeline: true,
            timeline_in_play: false,
            mods: BTreeMap::new(),
            player_name: "Player".into(),
            last_host: String::new(),
            listening: String::new(),
            recent: Vec::new(),
            projects: Vec::new(),
            shelves: Vec::new(),
            window_size: None,
            shortcuts: BTreeMap::new(),
            placed_keys: BTreeMap::new(),
            keys: BTreeMap::new(),
        }
    }
}

/// One line of a table of high scores.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub name: String,
    pub points: i64,
    pub ticks: u64,
    /// The names of the look and the rule mods that were on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mods: Vec<String>,
    /// In words, what set its rules apart from the game's own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<String>,
    /// For a total, the seed of its game, which has one line however often it is left and continued.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<u64>,
    /// The number of the file that holds its runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replay: Option<u64>,
}

/// One run, with all that it takes to show it again. Files go by `Files::stored_name`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlayedRun {
    pub level: String,
    pub version: Option<u64>,
    /// In place of the level's own.
    pub theme: Option<String>,
    pub mods: Vec<String>,
    pub overrides: Vec<String>,
    pub arrival: Arc<Arrival>,
    pub seed: u64,
    pub input: String,
}

/// What the library shows of a game that was left.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KeptGame {
    /// The name that the level shows.
    pub level: String,
    pub seed: u64,
    pub progress: Progress,
}

/// All that a player has achieved, in `scores.json`. Levels go by `Files::stored_name`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Scores {
    /// The levels that have been won, and those that a campaign has led to.
    pub won: BTreeSet<String>,
    pub reached: BTreeSet<String>,
    /// What was last carried into a level that a game cannot begin at unless it has been reached.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub carried_to: BTreeMap<String, Arrival>,
    /// For a campaign's folder, the level of its latest saved game.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub saved_at: BTreeMap<String, String>,
    /// The games that were left, by their folder, the latest first.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub kept: BTreeMap<String, Vec<KeptGame>>,
    /// By `LEVEL@VERSION` or a campaign's folder, then `#THEME` for each change of the rules and `?SETTINGS`; the best first.
    pub tables: BTreeMap<String, Vec<Score>>,
}

/// The name of the table for one version of a level.
pub fn level_table(level: &str, version: u64) -> String {
    format!("{level}@{version:016x}")
}

/// Other rules may be easier, so their scores go in tables of their own. A look changes none.
pub fn rules_suffix(files: &Files, in_place: Option<&Path>, mods: &[Laid]) -> String {
    let rules = mods.iter().filter(|laid| !laid.is_look).map(|laid| laid.path.as_path());
    let names: BTreeSet<String> =
        in_place.into_iter().chain(rules).map(|path| format!("#{}", files.stored_name(path))).collect();
    names.into_iter().collect()
}

impl Scores {
    const PLACES: usize = 10;
    const MOST_KEPT: usize = 3;

    /// Gives the game that has to make room, which is the one that has got least far.
    pub fn keep(&mut self, folder: &str, game: KeptGame) -> Option<KeptGame> {
        let games = self.kept.entry(folder.into()).or_default();
        games.retain(|other| other.seed != game.seed);
        games.insert(0, game);
        let least =
            (1..games.len()).rev().min_by_key(|&index| (games[index].progress.score, games[index].progress.stage));
        least.filter(|_| games.len() > Self::MOST_KEPT).map(|index| games.remove(index))
    }

    pub fn table(&self, key: &str) -> &[Score] {
        self.tables.get(key).map_or(&[], Vec::as_slice)
    }

    /// The names of all the tables of a level or a game: under any rules, and of any version.
    pub fn tables_of<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a String> {
        self.tables.keys().filter(move |key| {
            key.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with(['@', '#']))
        })
    }

    /// The place that a result would take. More points come first, then fewer ticks.
    pub fn rank(&self, key: &str, score: &Score) -> Option<usize> {
        let (same_game, others): (Vec<_>, Vec<_>) =
            self.table(key).iter().partition(|other| score.is_of_same_game(other));
        let ahead = others.iter().take_while(|other| (other.points, score.ticks) >= (score.points, other.ticks));
        Some(ahead.count())
            .filter(|&place| place < Self::PLACES && same_game.iter().all(|earlier| earlier.points <= score.points))
    }

    /// Gives the lines that have no place any more, which may be this one.
    pub fn add(&mut self, key: &str, score: Score) -> Vec<Score> {
        let Some(place) = self.rank(key, &score) else { return vec![score] };
        let table = self.tables.entry(key.into()).or_default();
        let mut gone: Vec<Score> = table.extract_if(.., |other| score.is_of_same_game(other)).collect();
        table.insert(place, score);
        gone.extend(table.drain(Self::PLACES.min(table.len())..));
        gone
    }
}

impl Score {
    pub fn is_of_same_game(&self, other: &Self) -> bool {
        self.game.is_some() && self.game == other.game
    }
}

/// A run in the middle of a game, one for each level.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedGame {
    pub level: String,
    /// Empty for the level's own.
    pub theme: String,
    #[serde(default)]
    pub mods: Vec<String>,
    pub overrides: Vec<String>,
    pub party: u8,
    pub seed: u64,
    /// This run sets no high score.
    pub edited: bool,
    /// Nor does the campaign, because of this run or an earlier one.
    #[serde(default)]
    pub campaign_edited: bool,
    /// The level's `version` when it was saved.
    #[serde(default)]
    pub version: Option<u64>,
    pub progress: Progress,
    #[serde(default)]
    pub arrival: Arc<Arrival>,
    /// Null before the level's start.
    pub world: serde_json::Value,
    /// The game's earlier runs, each `None` if it cannot be shown again.
    #[serde(default)]
    pub runs: Option<Vec<Option<PlayedRun>>>,
    /// What has led to this world.
    #[serde(default)]
    pub input: Option<String>,
}
