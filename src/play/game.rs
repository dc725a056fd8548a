//! A game: a series of runs through a campaign, and how the latest of them ended.

use super::progress::{After, Progress};
use super::records::PlayedRun;
use super::scoring::Entry;
use super::watching::Watching;
use crate::engine::content::arrival::Arrival;
use crate::engine::content::campaign::Campaign;
use crate::engine::content::files::Files;
use crate::engine::platform::Time;
use crate::engine::problem::Problems;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How a run ended, and what comes next.
pub struct Ending {
    /// When it has played out.
    pub card_at: Time,
    /// Until then no key puts its card away.
    pub guarded_until: Time,
    /// `None` for a test, which costs no life.
    pub after: Option<After>,
    /// The high-score tables that this result enters, once the player has given a name.
    pub entries: Vec<Entry>,
    /// What to go back to if the run is rewound.
    pub(super) before: Progress,
}

/// A scenario of a campaign that is shown rather than played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Showing {
    Title,
    Ending,
}

/// A level that the game has been through, with all that going back to it needs.
pub(super) struct Visit {
    pub path: PathBuf,
    pub arrival: Arc<Arrival>,
    pub progress: Progress,
    /// It was left by `go_to`.
    pub by_door: bool,
}

#[derive(Default)]
pub(super) struct Game {
    /// `None` for a level that is played by itself.
    pub campaign: Option<Campaign>,
    pub progress: Progress,
    /// Some run was edited, rewound or a test, so the total is no high score.
    pub assisted: bool,
    /// The `rules_suffix` of its runs, once one has ended.
    pub played_under: Option<String>,
    /// Those that have ended, each `None` if it cannot be shown again.
    pub runs: Vec<Option<PlayedRun>>,
    /// What the level's first card was left at, in words.
    pub answers: Vec<String>,
    pub watching: Option<Watching>,
    pub ending: Option<Ending>,
    /// All of a campaign's runs have the same one.
    pub seed: u64,
    pub visits: Vec<Visit>,
    /// How many of the latest were won before their first tick.
    pub instant_levels: usize,
    /// The scenarios that the run which has ended leads to.
    pub next: Vec<String>,
    /// The inputs beyond a level's end are those of the levels after it.
    pub plays_back: bool,
    /// The run shows a stored replay, which must not take the place of a kept game with its seed.
    pub is_a_solution: bool,
    /// It began at its first level, and has not been resumed.
    pub is_from_the_start: bool,
    pub showing: Option<Showing>,
    /// The last card, while the campaign's ending is shown before it.
    pub finale: Option<Ending>,
}

impl Game {
    /// A new game that begins at a level.
    pub fn at(files: &Files, level: &Path, seed: u64) -> Self {
        let Some(campaign) = level.parent().map(|folder| Campaign::load(files, folder, &Problems::default())) else {
            return Self::default();
        };
        let showing = campaign.title_path().filter(|title| title == level).map(|_| Showing::Title);
        let Some(stage) = showing.map(|_| 0).or_else(|| campaign.stage_of(level)) else { return Self::default() };
        let progress = Progress::new(&campaign, stage);
        Self { progress, campaign: Some(campaign), seed, showing, is_from_the_start: stage == 0, ..Self::default() }
    }

    pub fn finish_run(&mut self, won: bool, points: i64, next: Option<usize>) -> After {
        match &self.campaign {
            Some(campaign) => self.progress.finish(campaign, won, points, next),
            None if won => After::Completed,
            None => After::TryAgain,
        }
    }

    /// The files of the scenarios that come next.
    pub fn next_paths(&self) -> Vec<PathBuf> {
        self.campaign.iter().flat_map(|campaign| self.next.iter().map(|name| campaign.path_of(name))).collect()
    }

    /// Whether the present level was entered by `go_to`.
    pub fn came_by_door(&self) -> bool {
        self.visits.last().is_some_and(|visit| visit.by_door)
    }
}
