//! What is kept for a user: preferences, scores, saved games, and unsaved work in case of a crash.

mod records;

pub use records::{Preferences, Recovery, SavedGame, Score, Scores};

use crate::content::node::newer_format;
use crate::content::stable_hash;
use crate::edit::save;
use crate::limits;
use crate::problem::shown;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fs;
use std::path::{Path, PathBuf};

pub struct Store {
    folder: PathBuf,
    pub preferences: Preferences,
    pub scores: Scores,
    /// What the user should be told about their files.
    pub notices: Vec<String>,
    /// Files of a newer Rockery, which this one must not write over.
    protected: Vec<PathBuf>,
    /// Held while this program has unsaved work, so that another one does not take that work for lost.
    recovery: Option<(PathBuf, fs::File)>,
}

impl Store {
    pub fn usual_folder() -> PathBuf {
        directories::ProjectDirs::from("", "", "rockery")
            .map_or_else(|| std::env::temp_dir().join("rockery"), |folders| folders.data_dir().into())
    }

    pub fn open(folder: &Path) -> Self {
        let folder = crate::content::files::absolute(folder);
        let mut store = Self {
            folder,
            preferences: Default::default(),
            scores: Default::default(),
            notices: Vec::new(),
            protected: Vec::new(),
            recovery: None,
        };
        store.preferences = store.read("preferences.json").unwrap_or_default();
        store.scores = store.read("scores.json").unwrap_or_default();
        store
    }

    /// Where new levels, and copies of built-in ones, go.
    pub fn project(&self) -> PathBuf {
        self.folder.join("my-project")
    }

    /// A file that cannot be read is set aside, never written over.
    fn read<T: DeserializeOwned>(&mut self, name: impl AsRef<Path>) -> Option<T> {
        let path = self.folder.join(name);
        let json =
            serde_json::from_str::<serde_json::Value>(&crate::content::text::decode(&fs::read(&path).ok()?).0).ok();
        if let Some(version) =
            json.as_ref().and_then(|json| json["format"].as_i64()).filter(|&version| version > limits::FORMAT)
        {
            self.notices.push(format!("{}: {}", shown(&path), newer_format(version)));
            self.protected.push(path);
            return None;
        }
        let value = json.and_then(|json| serde_json::from_value(json).ok());
        if value.is_none() {
            let aside = (1..)
                .map(|number| path.with_added_extension(format!("damaged{number}")))
                .find(|aside| !aside.exists())?;
            self.notices.push(format!("{} is damaged, and was set aside as {}", shown(&path), shown(&aside)));
            self.protected.extend(fs::rename(&path, aside).is_err().then_some(path));
        }
        value
    }

    fn write(&mut self, name: impl AsRef<Path>, value: &impl Serialize) -> bool {
        let path = self.folder.join(name);
        let mut json = serde_json::to_value(value).unwrap_or_default();
        json["format"] = limits::FORMAT.into();
        !self.protected.contains(&path)
            && save::write(&path, json.to_string().as_bytes())
                .map_err(|problem| self.notices.push(format!("{}: {}", shown(&path), problem.message)))
                .is_ok()
    }

    pub fn save_preferences(&mut self) {
        self.write("preferences.json", &self.preferences.clone());
    }

    /// Changes the scores as they are on disk now, since another window may have added some.
    pub fn update_scores(&mut self, change: impl FnOnce(&mut Scores)) {
        let mut scores = self.read("scores.json").unwrap_or_else(|| self.scores.clone());
        change(&mut scores);
        self.write("scores.json", &scores);
        self.scores = scores;
    }

    fn game_file(level: &str) -> String {
        format!("games/{:016x}.json", stable_hash::of_text(level))
    }

    pub fn save_game(&mut self, game: &SavedGame) -> bool {
        self.write(Self::game_file(&game.level), game)
    }

    pub fn has_saved_game(&self, level: &str) -> bool {
        self.folder.join(Self::game_file(level)).exists()
    }

    pub fn saved_game(&mut self, level: &str) -> Option<SavedGame> {
        self.read(Self::game_file(level))
    }

    /// Keeps unsaved work, or with `None` drops what was kept.
    pub fn keep_unsaved(&mut self, work: Option<&Recovery>) {
        let Some(work) = work else {
            if let Some((path, _lock)) = self.recovery.take() {
                Self::drop_recovery(&path);
            }
            return;
        };
        if self.recovery.is_none() {
            let since = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
            let path = self.folder.join(format!("recovery/{since}-{}.json", std::process::id()));
            let lock = fs::create_dir_all(self.folder.join("recovery"))
                .and_then(|()| fs::File::create(path.with_extension("lock")));
            self.recovery = lock.ok().inspect(|lock| drop(lock.try_lock())).map(|lock| (path, lock));
        }
        if let Some(path) = self.recovery.as_ref().map(|(path, _)| path.clone()) {
            self.write(path, work);
        }
    }

    /// Work that a program which is no longer running left unsaved, with the file that holds it.
    pub fn lost_work(&mut self) -> Option<(PathBuf, Recovery)> {
        let is_abandoned =
            |path: &PathBuf| fs::File::open(path.with_extension("lock")).map_or(true, |lock| lock.try_lock().is_ok());
        let kept = crate::content::files::loose_files(&self.folder.join("recovery"));
        let mut abandoned = kept
            .into_iter()
            .rev()
            .filter(|path| crate::content::files::has_extension(path, "json"))
            .filter(is_abandoned);
        abandoned.find_map(|path| self.read(&path).map(|work| (path, work)))
    }

    pub fn drop_recovery(path: &Path) {
        let _ = (fs::remove_file(path), fs::remove_file(path.with_extension("lock")));
    }
}
