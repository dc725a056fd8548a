//! A game: a series of runs through a campaign, and how the latest of them ended.

use super::progress::{After, Progress};
use super::records::Score;
use crate::engine::content::campaign::Campaign;
use crate::engine::content::files::Files;
use crate::engine::platform::Time;
use crate::engine::problem::Problems;
use std::path::{Path, PathBuf};

/// How a run ended, and what comes next.
pub struct Ending {
    pub since: Time,
    /// `None` for a test, which costs no life.
    pub after: Option<After>,
    /// The high-score tables that this result enters, once the player has given a name.
    pub entries: Vec<(String, Score)>,
    /// What to go back to if the run is rewound.
    pub(super) before: Progress,
}

/// The theme that a game's runs have been played under.
#[derive(Default, PartialEq)]
pub(super) enum PlayedUnder {
    /// No run has ended yet.
    #[default]
    Nothing,
    /// `None` is each level's own.
    Theme(Option<PathBuf>),
}

#[derive(Default)]
pub(super) struct Game {
    /// `None` for a level that is played by itself.
    pub campaign: Option<Campaign>,
    pub progress: Progress,
    /// Some run was edited, rewound or a test, so the total is no high score.
    pub assisted: bool,
    pub played_under: PlayedUnder,
    pub ending: Option<Ending>,
}

impl Game {
    /// A new game that begins at a level.
    pub fn at(files: &Files, level: &Path) -> Self {
        let campaign = level.parent().map(|folder| Campaign::load(files, folder, &Problems::default()));
        let Some((stage, campaign)) = campaign.and_then(|campaign| Some((campaign.stage_of(level)?, campaign))) else {
            return Self::default();
        };
        Self { progress: Progress::new(&campaign, stage), campaign: Some(campaign), ..Self::default() }
    }

    /// Whether the total can no longer be a high score, if the game goes on under this theme.
    pub fn is_assisted_under(&self, theme: &Option<PathBuf>) -> bool {
        self.assisted || matches!(&self.played_under, PlayedUnder::Theme(earlier) if earlier != theme)
    }

    pub fn finish_run(&mut self, won: bool, points: i64) -> After {
        match &self.campaign {
            Some(campaign) => self.progress.finish(campaign, won, points),
            None if won => After::Completed,
            None => After::TryAgain,
        }
    }

    /// The levels at the position that the game has reached.
    pub fn stage_paths(&self) -> Vec<PathBuf> {
        let Some(campaign) = &self.campaign else { return Vec::new() };
        let names = campaign.stages.get(self.progress.stage).into_iter().flat_map(|stage| &stage.scenarios);
        names.map(|name| campaign.path_of(name)).collect()
    }
}
