//! The shapes of the stored files. A field added later needs a default, so that older files still open.

use crate::edit::documents::Unsaved;
use crate::sim::progress::Progress;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub volume: f32,
    pub muted: bool,
    pub dark: bool,
    pub messages: bool,
    pub timeline: bool,
    pub player_name: String,
    pub recent: Vec<PathBuf>,
    /// By `GAME/KIND`.
    pub shortcuts: BTreeMap<String, String>,
    /// By `GAME/PLAYER/ACTION`.
    pub keys: BTreeMap<String, Vec<String>>,
}

impl Default for Preferences {
    fn default() -> Self {
        let (recent, shortcuts, keys) = Default::default();
        Self {
            volume: 0.7,
            muted: false,
            dark: true,
            messages: true,
            timeline: true,
            player_name: "Player".into(),
            recent,
            shortcuts,
            keys,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub name: String,
    pub points: i64,
    pub ticks: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Scores {
    /// The levels that have been won, and those that a campaign has led to.
    pub won: BTreeSet<String>,
    pub reached: BTreeSet<String>,
    /// By `LEVEL@VERSION`, or by a campaign's folder; the best first.
    pub tables: BTreeMap<String, Vec<Score>>,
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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedGame {
    pub level: String,
    pub theme: String,
    pub overrides: Vec<String>,
    pub party: u8,
    pub seed: u64,
    pub edited: bool,
    pub progress: Progress,
    pub world: serde_json::Value,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recovery {
    pub level: Option<PathBuf>,
    pub files: Vec<Unsaved>,
}
