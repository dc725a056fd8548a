//! A level's solution: the replay beside it, loaded with all that it takes to play it.

use super::{Loader, Recording, Setup};
use crate::engine::content::files::Files;
use crate::engine::content::input::Input;
use crate::engine::content::replay::Replay;
use crate::engine::content::theme::Theme;
use crate::engine::problem::{Problem, Problems};
use std::path::Path;

/// A replay, with its level under the replay's theme and overrides.
pub struct Solution {
    pub setup: Setup,
    pub replay: Replay,
    pub inputs: Vec<Input>,
}

impl Solution {
    /// `path` is the replay's or the level's. `theme` wins over the replay's own.
    pub fn load(
        loader: &mut Loader,
        files: &Files,
        path: &Path,
        theme: Option<&Path>,
        problems: &Problems,
    ) -> Option<Self> {
        let file = files.with_extension(path, "replay");
        let level = files.with_extension(path, "toml");
        let replay = Replay::load(files, &file, problems)?;
        if !files.exists(&level) {
            let why = "no scenario of the same name lies beside this replay; rename one of them";
            problems.add(Problem::in_file(&file, why).warning());
            return None;
        }
        let recorded_under = replay.theme.as_ref().map(|name| Theme::find(files, &files.project_of(path), name));
        let recorded_under = problems.at(&replay.input_at, recorded_under.transpose())?;
        let setup = loader.setup(files, &level, theme.or(recorded_under.as_deref()), problems)?;
        let setup = problems.at(&replay.input_at, setup.with_overrides(&replay.overrides))?;
        let inputs = replay.inputs(setup.theme(), problems)?;
        Some(Self { setup, replay, inputs })
    }

    /// Plays it, for fresh digests.
    pub fn record(&self) -> Result<Recording, Problem> {
        Recording::of(self.setup.clone(), self.replay.seed, &self.inputs)
    }
}
