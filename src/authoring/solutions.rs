//! Keeps a project's solutions true when something in it is renamed, since a run's hash goes by names.

use super::edit::toml_text;
use super::locate;
use crate::engine::content::files::{Files, has_extension};
use crate::engine::problem::{Problems, Source};
use crate::engine::run::{Loader, Recording, Solution};
use crate::engine::world::Outcome;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Default)]
pub struct Renewed {
    /// Replays, each with its text under new digests.
    pub replays: Vec<(Arc<Source>, String)>,
    /// Those that won before, and no longer do.
    pub broken: Vec<PathBuf>,
}

fn winning(loader: &mut Loader, files: &Files, replay: &Path) -> Option<(Solution, Recording)> {
    let solution = Solution::load(loader, files, replay, None, &Problems::default())?;
    let recording = solution.record().ok().filter(|recording| recording.world.outcome == Outcome::Won)?;
    Some((solution, recording))
}

fn with_digests(text: &str, recording: &Recording) -> Option<String> {
    let mut document = toml_text::parse(text).ok()?;
    let fresh = toml_text::parse(&recording.replay.to_text()).ok()?;
    toml_text::set(document.as_table_mut(), "digests", fresh.get("digests")?.as_value().cloned());
    Some(document.to_string())
}

pub fn renew(before: &Files, after: &Files, project: &Path) -> Renewed {
    let mut renewed = Renewed::default();
    let [mut old_loader, mut loader] = [Loader::default(), Loader::default()];
    for path in locate::covered(after, project).into_iter().filter(|file| has_extension(file, "replay")) {
        match winning(&mut loader, after, &path).zip(after.source(&path, &Problems::default())) {
            Some(((Solution { replay, .. }, recording), source)) => {
                let is_outdated = !replay.digests.is_empty() && replay.digests != recording.replay.digests;
                let text = with_digests(&source.text, &recording).filter(|_| is_outdated);
                renewed.replays.extend(text.map(|text| (source, text)));
            }
            None => renewed.broken.extend(winning(&mut old_loader, before, &path).map(|_| path)),
        }
    }
    renewed
}
