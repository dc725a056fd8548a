//! The shapes of the stored files. A field added later needs a default, so that older files still open.

use crate::engine::content::arrival::Arrival;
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
    pub timeline: bool,
    pub player_name: String,
    #[serde(with = "stored_path::list")]
    pub recent: Vec<PathBuf>,
    /// The projects that levels have been saved in, which the library goes on listing.
    #[serde(with = "stored_path::list")]
    pub projects: Vec<PathBuf>,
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
            player_name: "Player".into(),
            recent: Vec::new(),
            projects: Vec::new(),
            shortcuts: BTreeMap::new(),
            placed_keys: BTreeMap::new(),
            keys: BTreeMap::new(),
        }
    }
}

/// One line of a table of high scores.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub name: String,
    pub points: i64,
    pub ticks: u64,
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
    /// By `LEVEL@VERSION`, or by a campaign's folder; the best first.
    pub tables: BTreeMap<String, Vec<Score>>,
}

/// The name of the table for one version of a level.
pub fn level_table(level: &str, version: u64) -> String {
    format!("{level}@{version:016x}")
}

impl Scores {
    const PLACES: usize = 10;

    pub fn table(&self, key: &str) -> &[Score] {
        self.tables.get(key).map_or(&[], Vec::as_slice)
    }

    /// The place that a result would take. More points come first, then fewer ticks.
    pub fn rank(&self, key: &str, score: &Score) -> Option<usize> {
        let ahead =
            self.table(key).iter().take_while(|other| (other.points, score.ticks) >= (score.points, other.ticks));
        Some(ahead.count()).filter(|&place| place < Self::PLACES)
    }

    pub fn add(&mut self, key: &str, score: Score) {
        if let Some(place) = self.rank(key, &score) {
            let table = self.tables.entry(key.into()).or_default();
            table.insert(place, score);
            table.truncate(Self::PLACES);
        }
    }
}

/// A run in the middle of a game, one for each level.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedGame {
    pub level: String,
    pub theme: String,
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
    pub world: serde_json::Value,
}
