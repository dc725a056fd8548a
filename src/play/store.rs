//! What is kept for a player: preferences, scores and saved games.

use super::records::{KeptGame, PlayedRun, Preferences, SavedGame, Score, Scores};
use super::storage::{JsonFiles, Storage};
use crate::engine::content::stable_hash;
use serde::{Deserialize, Serialize};

const PREFERENCES: &str = "preferences.json";
const SCORES: &str = "scores.json";

/// A player's files, with the preferences and scores that were last read from them.
pub struct Store {
    files: JsonFiles,
    preferences: Preferences,
    /// As they were last read or written.
    stored_preferences: Preferences,
    scores: Scores,
}

fn game_file(level: &str) -> String {
    format!("games/{:016x}.json", stable_hash::of_text(level))
}

fn kept_file(folder: &str, seed: u64) -> String {
    format!("games/kept-{:016x}-{seed}.json", stable_hash::of_text(folder))
}

fn replay_file(number: u64) -> String {
    format!("replays/{number}.json")
}

#[derive(Serialize, Deserialize)]
struct StoredRuns {
    runs: Vec<PlayedRun>,
}

impl Store {
    pub fn open(storage: Box<dyn Storage>) -> Self {
        let mut files = JsonFiles::new(storage);
        let preferences: Preferences = files.read(PREFERENCES).unwrap_or_default();
        let scores = files.read(SCORES).unwrap_or_default();
        Self { files, stored_preferences: preferences.clone(), preferences, scores }
    }

    /// What the user should be told about their files.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.files.take_notices()
    }

    pub fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    /// They are written with the next `save_preferences`, so that a moving slider costs no writing.
    pub fn set_preferences(&mut self, preferences: Preferences) {
        self.preferences = preferences;
    }

    pub fn save_preferences(&mut self) {
        if self.preferences != self.stored_preferences {
            self.files.write(PREFERENCES, &self.preferences);
            self.stored_preferences = self.preferences.clone();
        }
    }

    pub fn scores(&self) -> &Scores {
        &self.scores
    }

    /// Changes the scores as they are stored now, since another window may have added some.
    pub fn update_scores(&mut self, change: impl FnOnce(&mut Scores)) {
        if let Some(stored) = self.files.read(SCORES) {
            self.scores = stored;
        }
        change(&mut self.scores);
        self.files.write(SCORES, &self.scores);
    }

    /// Enters a score with the runs behind it, and removes the runs of those that it pushes out.
    pub fn add_score(&mut self, table: &str, score: Score, runs: Vec<PlayedRun>) {
        let free = (1..).find(|&number| !self.files.has(&replay_file(number))).filter(|_| !runs.is_empty());
        let replay = free.filter(|&number| self.files.write(&replay_file(number), &StoredRuns { runs }));
        let mut gone = Vec::new();
        self.update_scores(|scores| gone = scores.add(table, Score { replay, ..score }));
        for number in gone.into_iter().filter_map(|score| score.replay) {
            self.files.remove(&replay_file(number));
        }
    }

    pub fn replay(&mut self, number: u64) -> Option<Vec<PlayedRun>> {
        self.files.read(&replay_file(number)).map(|stored: StoredRuns| stored.runs)
    }

    /// `level` is the name that its level shows. False, with a notice, when it could not be kept.
    pub fn keep_game(&mut self, folder: &str, level: String, game: &SavedGame) -> bool {
        let is_written = self.files.write(&kept_file(folder, game.seed), game);
        let (kept, mut dropped) = (KeptGame { level, seed: game.seed, progress: game.progress.clone() }, None);
        if is_written {
            self.update_scores(|scores| dropped = scores.keep(folder, kept));
        }
        if let Some(dropped) = dropped {
            self.files.remove(&kept_file(folder, dropped.seed));
        }
        is_written
    }

    pub fn kept_game(&mut self, folder: &str, seed: u64) -> Option<SavedGame> {
        self.files.read(&kept_file(folder, seed))
    }

    pub fn forget_kept_game(&mut self, folder: &str, seed: u64) {
        if self.files.has(&kept_file(folder, seed)) {
            self.update_scores(|scores| scores.kept.entry(folder.into()).or_default().retain(|kept| kept.seed != seed));
            self.files.remove(&kept_file(folder, seed));
        }
    }

    /// False, with a notice, when it could not be saved.
    pub fn save_game(&mut self, game: &SavedGame) -> bool {
        self.files.write(&game_file(&game.level), game)
    }

    pub fn has_saved_game(&self, level: &str) -> bool {
        self.files.has(&game_file(level))
    }

    pub fn saved_game(&mut self, level: &str) -> Option<SavedGame> {
        self.files.read(&game_file(level))
    }
}
