//! Saving a game in the middle of a run, and resuming it.

use super::game::PlayedUnder;
use super::playback::Resumed;
use super::records::SavedGame;
use super::state::{Pause, Play};
use crate::engine::content::files;
use crate::engine::world::{Outcome, World};

impl Play {
    pub fn has_saved_game(&self) -> bool {
        self.level().is_some_and(|level| self.store.has_saved_game(&self.files.stored_name(level)))
    }

    pub(super) fn save_game(&mut self) {
        let frame = self.frame().filter(|frame| frame.world.outcome == Outcome::Playing);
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
            world: frame.world.save(frame.setup.theme()),
        };
        if self.store.save_game(&game) {
            self.notify("The game is saved. F9 on this level resumes it.");
        }
    }

    pub(super) fn resume_game(&mut self) {
        let Some(path) = self.level.as_ref().map(|level| level.path.clone()) else { return };
        let Some(saved) = self.store.saved_game(&self.files.stored_name(&path)) else {
            return self.notify("This level has no saved game.");
        };
        self.enter_scores();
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
