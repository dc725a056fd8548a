//! Saving a game in the middle of a run, and resuming it.

use super::game::PlayedUnder;
use super::playback::{Instruction, Resumed};
use super::records::SavedGame;
use super::state::{Pause, Play};
use crate::engine::content::files;
use crate::engine::world::{Outcome, World};
use std::path::PathBuf;

impl Play {
    /// The level whose saved game would be resumed. In a world of rooms that is the campaign's latest.
    fn saved_level(&self) -> Option<PathBuf> {
        let is_saved = |level: &PathBuf| self.store.has_saved_game(&self.files.stored_name(level));
        let own = self.level().map(PathBuf::from).filter(is_saved);
        let Some(campaign) = &self.game.campaign else { return own };
        let name = self.store.scores().saved_at.get(&self.files.stored_name(&campaign.folder));
        let latest = || {
            name.and_then(|name| campaign.paths().find(|path| self.files.stored_name(path) == *name)).filter(is_saved)
        };
        let is_world = self.game.showing.is_some()
            || campaign.remember
            || self.good().is_some_and(|good| good.theme().vars.iter().any(|var| var.carry));
        if is_world { latest().or(own) } else { own }
    }

    pub fn has_saved_game(&self) -> bool {
        self.saved_level().is_some()
    }

    pub(super) fn save_game(&mut self) {
        let frame = self.frame().filter(|frame| frame.world.outcome == Outcome::Playing && self.game.showing.is_none());
        let (Some(frame), Some(level)) = (frame, &self.level) else { return };
        let game = SavedGame {
            level: self.files.stored_name(frame.setup.level.path()),
            theme: frame.setup.theme().id.clone(),
            overrides: level.overrides.clone(),
            party: self.seats.people,
            seed: frame.seed,
            edited: frame.is_assisted(),
            campaign_edited: self.game.is_assisted_under(&self.theme),
            version: level.version(),
            progress: self.game.progress.clone(),
            arrival: level.arrival.clone(),
            world: frame.world.save(frame.setup.theme()),
        };
        if self.store.save_game(&game) {
            if let Some(folder) = self.game.campaign.as_ref().map(|campaign| self.files.stored_name(&campaign.folder)) {
                self.store.update_scores(|scores| drop(scores.saved_at.insert(folder, game.level)));
            }
            self.notify("The game is saved. F9 resumes it.");
        }
    }

    pub(super) fn resume_game(&mut self) {
        let found =
            self.saved_level().and_then(|path| Some((self.store.saved_game(&self.files.stored_name(&path))?, path)));
        let Some((saved, path)) = found else {
            return self.notify("This level has no saved game.");
        };
        self.enter_scores();
        if self.level() != Some(&path) {
            self.begin(&path);
        }
        self.set_arrival(saved.arrival);
        let theme =
            self.themes().iter().map(|theme| &theme.path).find(|path| files::stem(path) == saved.theme).cloned();
        let lacks_its_theme = theme.is_none();
        if lacks_its_theme {
            self.notify(format!(
                "The game was saved under the theme `{}`, which is not here. It sets no high score.",
                saved.theme
            ));
        }
        self.choose_theme(theme);
        self.set_overrides(saved.overrides);
        let Some(world) = self.good().and_then(|good| World::restore(&saved.world, good.theme())) else {
            return self.notify("The saved game cannot be resumed under this level's theme as it is now.");
        };
        self.instruct(Instruction::Stop);
        self.game.visits.clear();
        self.game.is_from_the_start = false;
        self.game.progress = saved.progress;
        // The levels may have been put in another order since.
        if let Some(stage) = self.game.campaign.as_ref().and_then(|campaign| campaign.stage_of(&path)) {
            self.game.progress.stage = stage;
        }
        let version = self.level.as_ref().and_then(|level| level.version());
        let level_has_changed = saved.version.is_some() && saved.version != version;
        let edited = saved.edited || lacks_its_theme || level_has_changed;
        self.game.assisted = edited || saved.campaign_edited;
        self.game.played_under = PlayedUnder::Theme(self.theme.clone());
        self.seats.people = saved.party;
        self.leave_editor();
        self.start_run(saved.seed, Some(Resumed { world, edited }));
        self.intro = None;
        self.pause = Pause::WithCard;
    }
}
