//! Keeps the open level and its run in step with the files. Errors leave the last good version running.

use super::playback::Instruction;
use super::state::Play;
use super::tuning::name_of;
use crate::engine::content::arrival::Arrival;
use crate::engine::content::files::Files;
use crate::engine::content::value::Value;
use crate::engine::content::{field, scenario};
use crate::engine::run::Setup;
use crate::engine::run::change::LayerCell;
use std::path::PathBuf;
use std::sync::Arc;

impl Play {
    /// Goes on with a later version of the files. In the run, `repainted` cells are taken from the level even where
    /// that has not changed.
    pub fn use_files(&mut self, files: &Files, repainted: &[LayerCell]) {
        let has_moved = !self.is_guest() && self.draft().is_some_and(|draft| Some(draft.level.path()) != self.level());
        if files.revision() != self.files.revision() || has_moved || !repainted.is_empty() {
            self.files = files.clone();
            self.forget_themes();
            self.drop_mods_that_are_gone();
            self.reload(repainted);
        }
    }

    /// Says that the open level, and the theme that is chosen for it, will be other files from the next `use_files` on.
    /// The run goes on.
    pub fn relocate(&mut self, path: PathBuf, theme: Option<PathBuf>) {
        if let Some(level) = &mut self.level {
            level.path = path;
            self.theme = theme;
        }
    }

    pub(super) fn reload(&mut self, repainted: &[LayerCell]) {
        self.reload_with(!repainted.is_empty(), |setup| Instruction::Change(setup, repainted.into()));
    }

    /// Reads the level again, and sends the playback this instruction if it has changed, or `always`.
    pub(super) fn reload_with(&mut self, always: bool, instruction: impl FnOnce(Setup) -> Instruction) {
        let is_guest = self.is_guest();
        let Some(level) = self.level.as_mut().filter(|_| !is_guest) else { return };
        let Some(playable) = level.read(&mut self.loader, &self.files, self.theme.as_deref()) else { return };
        if level.good.as_ref().is_some_and(|good| good.same(&playable)) && !always {
            return;
        }
        level.good = Some(playable.clone());
        let draft = level.draft.clone();
        self.versions += 1;
        self.seats.follow(&playable);
        self.instruct(instruction(playable));
        if let Some(draft) = draft {
            self.instruct(Instruction::Review(draft));
        }
        if let Some(seed) = self.run.waiting_seed {
            self.launch(seed, None);
        }
    }

    pub(super) fn choose_theme(&mut self, theme: Option<PathBuf>) {
        let own = self.level().and_then(|level| scenario::own_theme(&self.files, level));
        self.theme = theme.filter(|theme| Some(theme) != own.as_ref());
        self.reload(&[]);
    }

    /// A setting that is given the level's own value, or `None`, is no longer overridden.
    pub(super) fn override_settings(&mut self, values: impl IntoIterator<Item = (String, Option<Value>)>) {
        let Some((level, draft)) = self.level.as_ref().zip(self.draft()) else { return };
        let mut overrides = level.overrides.clone();
        for (setting, value) in values {
            overrides.retain(|entry| name_of(entry) != setting);
            let own = field::position(&draft.theme().settings, &setting).map(|index| &draft.level.settings[index]);
            overrides
                .extend(value.filter(|value| Some(value) != own).map(|value| format!("{setting}={}", value.to_json())));
        }
        self.set_overrides(overrides);
    }

    pub(super) fn set_arrival(&mut self, arrival: Arc<Arrival>) {
        if let Some(level) = self.level.as_mut().filter(|level| level.arrival != arrival) {
            level.arrival = arrival;
            self.reload(&[]);
        }
    }

    pub(super) fn set_overrides(&mut self, overrides: Vec<String>) {
        if let Some(level) = self.level.as_mut().filter(|level| level.overrides != overrides) {
            level.overrides = overrides;
            self.reload(&[]);
        }
    }
}
