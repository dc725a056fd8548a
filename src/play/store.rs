//! What is kept for a player: preferences, scores and saved games.

use super::records::{Preferences, SavedGame, Scores};
use super::storage::{JsonFiles, Storage};
use crate::engine::content::stable_hash;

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
