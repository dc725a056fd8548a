//! One game with nothing around it, as `rockery play`, an exported program and an exported page have it.
//!
//! `gathering` makes a `Bundle` from a project, and that is all that such a player knows.

mod bundle;
pub mod gathering;
pub mod link;
mod opening;
pub mod windowless;

pub use bundle::Bundle;

use super::library;
use crate::engine::content::files::{self, Files};
use crate::engine::content::pack::Manifest;
use crate::engine::content::picture;
use crate::engine::problem::{Problems, unknown};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Where a bundle's own project appears. Scores go by it, so they are the same wherever the game came from.
pub const ROOT: &str = "game";
/// As `start`, the list of levels.
pub const MENU: &str = "menu";

/// The level that `start` names: its file's name, after its folder's if that is needed to tell which.
pub fn start_level(files: &Files, project: &Path, start: &str) -> Option<PathBuf> {
    library::levels(files, project)
        .into_iter()
        .find(|level| library::answers_to(level, start))
        .filter(|_| !start.is_empty())
}

/// An error if a name is that of several levels.
pub fn check_is_one_level(files: &Files, project: &Path, name: &str) -> Result<(), String> {
    let levels = library::levels(files, project);
    let named = levels.iter().filter(|level| library::answers_to(level, name));
    let names: BTreeSet<String> = named.map(|level| format!("`{}`", start_name(&levels, level))).collect();
    match names.len() {
        0 | 1 => Ok(()),
        _ => Err(format!("several levels are named `{name}`; write {}", Vec::from_iter(names).join(" or "))),
    }
}

/// The shortest name by which `start` means one of the `levels`.
pub fn start_name(levels: &[PathBuf], level: &Path) -> String {
    let is_ambiguous = levels.iter().any(|other| other != level && other.file_stem() == level.file_stem());
    let folder = level.parent().and_then(Path::file_name).filter(|_| is_ambiguous);
    folder.map_or(files::stem(level), |folder| format!("{}/{}", folder.display(), files::stem(level)))
}

/// Reads a project's `pack.toml`, and looks for what that names.
pub fn checked_manifest(files: &Files, project: &Path, problems: &Problems) -> Manifest {
    let manifest = Manifest::of(files, project, problems);
    let Some(node) = Manifest::node(files, project, &Problems::default()) else { return manifest };
    let names_a_level = !["", MENU].contains(&manifest.start.as_str());
    if let Some(start) = node.get("start").filter(|_| names_a_level)
        && start_level(files, project, &manifest.start).is_none()
    {
        let known = library::levels(files, project).into_iter().map(|level| files::stem(&level));
        problems.error(&start.at, unknown("level to start at named", &manifest.start, known.chain([MENU.into()])));
    }
    if let Some(start) = node.get("start").filter(|_| names_a_level) {
        problems.at(&start.at, check_is_one_level(files, project, &manifest.start));
    }
    if let Some(icon) = node.get("icon").filter(|_| !manifest.icon.is_empty())
        && let Some((_, bytes)) = files.asset(icon, problems)
    {
        problems.at(&icon.at, picture::decode(&bytes).map_err(|why| format!("cannot use `{}`: {why}", manifest.icon)));
    }
    manifest
}
