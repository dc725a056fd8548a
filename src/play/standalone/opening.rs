//! Where a game that is by itself begins: where its player left it, or else where its author says.

use super::{Bundle, MENU, ROOT, start_level};
use crate::engine::content::campaign::Campaign;
use crate::play::playback::Driver;
use crate::play::store::Store;
use crate::play::{Play, library};
use std::path::{Path, PathBuf};

impl Play {
    /// With no other game than this one.
    pub fn of_bundle(bundle: Bundle, store: Store, driver: Box<dyn Driver>, seed: u64) -> Self {
        let mut play = Self::new(bundle.files(), store, driver, seed);
        play.library.add(&play.files, Path::new(ROOT));
        play.bundle = Some(bundle);
        play
    }

    /// The game, if this plays only one.
    pub fn bundle(&self) -> Option<&Bundle> {
        self.bundle.as_ref()
    }

    /// Of several campaigns the player chooses one, unless `start` does.
    pub(in crate::play) fn open_bundle(&mut self) {
        let Some(start) = self.bundle().map(|bundle| &bundle.pack.manifest.start) else { return };
        let named = start_level(&self.files, Path::new(ROOT), start);
        let campaigns = library::campaigns(&self.files, Path::new(ROOT));
        let campaign = match &named {
            Some(level) => campaigns.iter().find(|campaign| level.parent() == Some(&campaign.folder)),
            None => campaigns.first().filter(|_| campaigns.len() == 1 && start != MENU),
        };
        let Some(campaign) = campaign else { return };
        if let Some(kept) = self.kept_games(&campaign.folder).first() {
            self.continue_game(&campaign.folder, kept.seed);
        }
        let opening = self.level_to_go_on_with(campaign).or(named).or_else(|| campaign.opening_path());
        if let Some(level) = opening.filter(|_| self.level.is_none()) {
            self.begin(&level);
        }
    }

    /// The last that has been reached and not won, in a game that has no title to come back to.
    fn level_to_go_on_with(&self, campaign: &Campaign) -> Option<PathBuf> {
        let scores = self.store.scores();
        let is_due = |level: &PathBuf| {
            let name = self.files.stored_name(level);
            scores.reached.contains(&name) && !scores.won.contains(&name)
        };
        let first_versions =
            campaign.stages.iter().filter_map(|stage| Some(campaign.path_of(stage.scenarios.first()?)));
        first_versions.rev().find(is_due).filter(|_| campaign.title.is_none())
    }
}
