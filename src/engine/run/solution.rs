//! A level's or a campaign's solution: the replay beside it, loaded with all that it takes to play it.

use super::edits::Edits;
use super::{Journey, Loader, Recording, Route, Setup};
use crate::engine::content::campaign;
use crate::engine::content::files::Files;
use crate::engine::content::input::Input;
use crate::engine::content::replay::Replay;
use crate::engine::content::theme::Theme;
use crate::engine::problem::{Problem, Problems};
use std::path::Path;
use std::sync::Arc;

/// A replay, with its level under the replay's theme, mods and overrides.
pub struct Solution {
    pub setup: Setup,
    /// For a whole campaign's solution, whose `setup` is that of the first level.
    pub route: Option<Arc<Route>>,
    pub replay: Replay,
    pub inputs: Vec<Input>,
    pub edits: Edits,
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
        let is_whole = campaign::is_campaign(&level);
        if !files.exists(&level) && !is_whole {
            let why = "no scenario of the same name lies beside this replay; rename one of them";
            problems.add(Problem::in_file(&file, why).warning());
            return None;
        }
        let recorded_under = replay.theme.as_ref().map(|name| Theme::find(files, &files.project_of(path), name));
        let recorded_under = problems.at(&replay.theme_at, recorded_under.transpose())?;
        let theme = theme.or(recorded_under.as_deref());
        let mods = problems.at(&replay.mods_at, Theme::find_all(files, &files.project_of(path), &replay.mods))?;
        let (setup, route) = if is_whole {
            let route = loader.with_mods(mods, |loader| Route::load(loader, files, &level, theme, problems))?;
            let route = problems.at(&replay.input_at, route.with_overrides(&replay.overrides))?;
            (route.first().clone(), Some(Arc::new(route)))
        } else {
            let setup = loader.with_mods(mods, |loader| loader.setup(files, &level, theme, problems))?;
            (problems.at(&replay.input_at, setup.with_overrides(&replay.overrides))?, None)
        };
        problems.at(&replay.input_at, replay.arrival.check(setup.theme()))?;
        let setup = setup.arriving(replay.arrival.clone());
        let edits = problems.take(Edits::of(&replay, &setup))?;
        let inputs = edits.inputs(&replay, &setup, problems)?;
        Some(Self { setup, route, replay, inputs, edits })
    }

    /// At its start.
    pub fn journey(&self) -> Result<Journey, Problem> {
        Journey::edited(self.setup.clone(), self.route.clone(), self.replay.seed, &self.edits)
    }

    /// Plays it, for fresh digests.
    pub fn record(&self) -> Result<Recording, Problem> {
        let mut recording = Recording::of_journey(self.journey()?, self.setup.clone(), &self.inputs)?;
        recording.replay.edits.clone_from(&self.replay.edits);
        Ok(recording)
    }
}
