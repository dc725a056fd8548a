//! Saving a game, keeping the one that is left, and taking either up again.

use super::playback::{Instruction, Resumed};
use super::progress::After;
use super::records::{KeptGame, SavedGame};
use super::request::Mode;
use super::state::{Pause, Play};
use crate::engine::content::files;
use crate::engine::world::{Outcome, World};
use std::path::{Path, PathBuf};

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

    /// The game as it stands. Between two runs it has no world.
    fn snapshot(&self) -> Option<SavedGame> {
        let (frame, level) = self.frame().filter(|_| self.game.showing.is_none()).zip(self.level.as_ref())?;
        let is_playing = frame.world.outcome == Outcome::Playing;
        Some(SavedGame {
            level: self.files.stored_name(frame.setup.level.path()),
            theme: frame.setup.theme().id.clone(),
            mods: self.names_of(&self.mods),
            // Only the run knows who has sat where.
            overrides: if self.together.is_some() { &frame.setup.overrides } else { &level.overrides }.clone(),
            party: if self.together.is_some() { frame.setup.seats() } else { self.seats.people },
            seed: frame.seed,
            edited: is_playing && frame.is_assisted(),
            campaign_edited: self.total_is_assisted(),
            version: level.version().filter(|_| is_playing),
            progress: self.game.progress.clone(),
            arrival: level.arrival.clone(),
            world: if is_playing { frame.world.save(frame.setup.theme()) } else { serde_json::Value::Null },
            runs: Some(self.game.runs.clone()),
            input: self.run_so_far().map(|run| run.input),
        })
    }

    pub(super) fn save_game(&mut self) {
        let Some(game) = self.snapshot().filter(|game| !game.world.is_null()) else { return };
        if self.store.save_game(&game) {
            if let Some(folder) = self.game.campaign.as_ref().map(|campaign| self.files.stored_name(&campaign.folder)) {
                self.store.update_scores(|scores| drop(scores.saved_at.insert(folder, game.level)));
            }
            self.notify(if self.bundle.is_some() { "The game is saved." } else { "The game is saved. F9 resumes it." });
        }
    }

    fn folder_name(&self) -> Option<String> {
        Some(self.files.stored_name(self.level()?.parent()?))
    }

    /// The games that were left in a folder and can be continued, the latest first.
    pub fn kept_games(&self, folder: &Path) -> &[KeptGame] {
        self.store.scores().kept.get(&self.files.stored_name(folder)).map_or(&[], Vec::as_slice)
    }

    pub(super) fn leave_game(&mut self) {
        if self.keep_game().is_some() {
            self.notify("Your game is kept. Continue takes it up again.");
        }
    }

    /// Enters a game's scores and its total so far, and keeps it to be continued. `None` if there is nothing to keep.
    pub(super) fn keep_game(&mut self) -> Option<()> {
        self.enter_scores();
        let has_begun = !self.game.runs.is_empty() || self.frame().is_some_and(|frame| frame.world.tick > 0);
        let counts =
            self.mode == Mode::Play && !self.files.has_unsaved() && !self.is_watching() && !self.game.plays_back;
        let counts = counts && !self.is_guest() && !self.game.is_a_solution;
        let (mut game, folder) = self.snapshot().filter(|_| has_begun && counts).zip(self.folder_name())?;
        let mut path = self.level().map(PathBuf::from);
        match self.ending().map(|ending| (ending.after, ending.before.stage)) {
            None | Some((Some(After::TryAgain), _)) => {}
            Some((Some(After::NextLevel), stage)) => {
                path = self.suitable_level();
                game.arrival = self.departure(stage).unwrap_or_default().into();
                game.party = self.seats.party;
                game.overrides.clear();
                game.theme = self.chosen_theme().map(files::stem).unwrap_or_default();
            }
            Some(_) => return None,
        }
        let path = path?;
        game.level = self.files.stored_name(&path);
        self.enter_total_so_far();
        let level = super::library::written_name(&self.files, &path).unwrap_or_else(|| files::stem(&path));
        self.store.keep_game(&folder, level, &game).then_some(())
    }

    /// The game is over, so there is nothing to continue.
    pub(super) fn forget_kept_game(&mut self) {
        if let Some(folder) = self.folder_name().filter(|_| !self.game.is_a_solution) {
            self.store.forget_kept_game(&folder, self.game.seed);
        }
    }

    pub(super) fn continue_game(&mut self, folder: &Path, seed: u64) {
        let kept = self.store.kept_game(&self.files.stored_name(folder), seed);
        match kept.and_then(|kept| Some((self.level_named(folder, &kept.level)?, kept))) {
            Some((path, mut kept)) => {
                self.seats.party = kept.party.min(2);
                self.begin(&path);
                // A page comes back to its game unasked, and must not hide a new version of the level behind the old.
                let version = self.level.as_ref().and_then(|level| level.version());
                if self.bundle.is_some() && kept.version.is_some() && kept.version != version {
                    kept.world = serde_json::Value::Null;
                    kept.version = None;
                }
                self.take_up(&path, kept);
            }
            None => self.notify("The game that was kept, or its level, is no longer here."),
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
        self.take_up(&path, saved);
    }

    /// Puts on the theme and the mods of a saved game. False, with a notice, if any is not here.
    fn put_on_themes_of(&mut self, saved: &SavedGame) -> bool {
        let all = self.library.theme_paths(&self.files, self.level());
        let theme = all.into_iter().find(|path| files::stem(path) == saved.theme);
        let lost_theme = (theme.is_none() && !saved.theme.is_empty()).then_some(&saved.theme);
        self.mods = self.themes_named(&saved.mods);
        let found = self.names_of(&self.mods);
        let lost = lost_theme.or(saved.mods.iter().find(|name| !found.contains(name)));
        if let Some(name) = lost.map(|name| files::stem(Path::new(name))) {
            self.notify(format!(
                "The game was saved under the theme `{name}`, which is not here. It sets no high score."
            ));
        }
        self.fit_mods();
        self.choose_theme(theme);
        lost.is_none()
    }

    /// Its level has to be open.
    fn take_up(&mut self, path: &Path, saved: SavedGame) {
        self.set_arrival(saved.arrival.clone());
        let lacks_a_theme = !self.put_on_themes_of(&saved);
        let has_world = !saved.world.is_null();
        if has_world || !saved.overrides.is_empty() {
            self.set_overrides(saved.overrides);
            self.seats.people = saved.party;
        }
        let world = self.good().filter(|_| has_world).and_then(|good| World::restore(&saved.world, good.theme()));
        if has_world && world.is_none() {
            return self.notify("The saved game cannot be resumed under this level's theme as it is now.");
        }
        self.instruct(Instruction::Stop);
        self.game.visits.clear();
        self.game.watching = None;
        self.game.is_from_the_start = false;
        self.game.progress = saved.progress;
        self.game.runs = saved.runs.unwrap_or(vec![None]);
        // The levels may have been put in another order since.
        if let Some(stage) = self.game.campaign.as_ref().and_then(|campaign| campaign.stage_of(path)) {
            self.game.progress.stage = stage;
        }
        let version = self.level.as_ref().and_then(|level| level.version());
        let level_has_changed = saved.version.is_some() && saved.version != version;
        let edited = saved.edited || lacks_a_theme || level_has_changed;
        self.game.assisted = edited || saved.campaign_edited;
        self.game.played_under = Some(self.rules_suffix());
        self.leave_editor();
        self.start_run(saved.seed, world.map(|world| Resumed { world, edited }));
        if has_world {
            self.run.earlier_input = saved.input;
            self.intro = false;
            self.pause = if self.is_gathering() { Pause::Running } else { Pause::WithCard };
        }
    }
}
