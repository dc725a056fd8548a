//! The tuning values that a player has changed with the sliders. They last from level to level, and set no high score.

use super::state::Play;
use crate::engine::content::theme::Theme;

/// The name in `NAME=VALUE`.
pub(super) fn name_of(entry: &str) -> &str {
    entry.split('=').next().unwrap_or(entry)
}

/// Whether an override is of a tuning value that the theme has.
pub(super) fn tunes(entry: &str, theme: &Theme) -> bool {
    let Some((kind, tuning)) = name_of(entry).split_once('.') else { return false };
    theme.kind_named(kind).is_some_and(|kind| theme[kind].tuning.iter().any(|field| field.name == tuning))
}

impl Play {
    /// As `KIND.TUNING=VALUE`.
    pub(super) fn tuned(&self) -> Vec<String> {
        let overrides = self.level.iter().flat_map(|level| &level.overrides);
        overrides.filter(|entry| name_of(entry).contains('.')).cloned().collect()
    }

    pub fn is_tuned(&self) -> bool {
        !self.tuned().is_empty()
    }

    pub(super) fn untune(&mut self) {
        self.override_settings(self.tuned().iter().map(|entry| (name_of(entry).to_owned(), None)));
    }
}
