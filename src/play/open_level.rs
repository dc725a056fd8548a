//! The level that is open: as its files read now, and as they last read without errors.

use crate::engine::content::arrival::Arrival;
use crate::engine::content::files::Files;
use crate::engine::problem::{Problem, Problems};
use crate::engine::run::{Loader, Review, Setup};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) struct OpenLevel {
    pub path: PathBuf,
    /// Applied to the run only: the number of players, and the switches that a player has flipped.
    pub overrides: Vec<String>,
    pub arrival: Arc<Arrival>,
    pub draft: Option<Setup>,
    pub good: Option<Setup>,
    /// What is wrong with the files.
    pub problems: Vec<Problem>,
    pub review: Review,
}

impl OpenLevel {
    pub fn unread(path: PathBuf, arrival: Arc<Arrival>) -> Self {
        let (overrides, problems) = (Vec::new(), Vec::new());
        Self { path, overrides, arrival, draft: None, good: None, problems, review: Review::default() }
    }

    /// Reads the draft again. If it has no errors, gives it with the arrival and the overrides applied.
    pub fn read(&mut self, loader: &mut Loader, files: &Files, theme: Option<&Path>) -> Option<Setup> {
        let problems = Problems::default();
        if let Some(conversion) = files.conversion_of(&self.path) {
            problems.extend(conversion.problems.get(&self.path).into_iter().flatten().cloned());
            problems.extend(conversion.warnings.iter().cloned());
        }
        let mut playable = None;
        if !problems.has_errors()
            && let Some(draft) = loader.setup_after(self.draft.as_ref(), files, &self.path, theme, &problems)
        {
            if !problems.has_errors() {
                playable =
                    problems.at(&draft.level.at, draft.arriving(self.arrival.clone()).with_overrides(&self.overrides));
            }
            self.draft = Some(draft);
        }
        self.problems = problems.into_vec();
        playable
    }

    /// What tells this version of the level from others, in scores and saved games.
    pub fn version(&self) -> Option<u64> {
        self.draft.as_ref().map(|draft| draft.level.version(draft.theme()))
    }
}
