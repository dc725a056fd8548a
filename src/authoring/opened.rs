//! What a path turns out to be. The window and every command open paths through here.

use super::import;
use super::import::Import;
use crate::engine::content::files::Files;
use crate::engine::content::pack;
use crate::engine::content::pack::{Manifest, Pack};
use crate::engine::content::role::{Role, role};
use crate::engine::problem::{Problem, shown};
use crate::play::library;
use std::path::{Path, PathBuf};

/// A path that has been opened. A pack or a foreign file has been mounted as a folder of the same name.
pub enum Opened {
    Folder,
    Pack(Manifest),
    Foreign(Box<Import>),
    File(Role),
}

/// Why no level could be picked.
pub enum NoLevel {
    /// It was asked for in the wrong way.
    Usage(String),
    Faulty(Vec<Problem>),
}

impl Opened {
    /// Only a pack can be refused.
    pub fn at(files: &mut Files, path: &Path) -> Result<Self, Vec<Problem>> {
        let mut opened = Self::without_replays(files, path)?;
        if let Self::Foreign(import) = &mut opened {
            import.keep_winning_replays(files);
        }
        Ok(opened)
    }

    /// The same, but quicker: a foreign file's recorded games are not played to find its solutions.
    pub fn without_replays(files: &mut Files, path: &Path) -> Result<Self, Vec<Problem>> {
        if pack::is_pack(files, path) {
            return Pack::mount(files, path).map(Self::Pack);
        }
        Ok(match Import::mount(files, path) {
            Some(import) => Self::Foreign(Box::new(import)),
            None if files.is_folder(path) => Self::Folder,
            None => Self::File(role(files, path)),
        })
    }

    /// The one level to play, by its number from 1 or its name, with the warnings about it.
    pub fn level(&self, files: &Files, path: &Path, wanted: &str) -> Result<(PathBuf, Vec<Problem>), NoLevel> {
        match self {
            Self::Folder => Err(NoLevel::Usage(format!("`{}` is a folder; name one scenario in it", shown(path)))),
            Self::Pack(_) => Ok((library::find_level(files, path, wanted).map_err(NoLevel::Usage)?, Vec::new())),
            Self::Foreign(import) => level_of_import(import, wanted),
            Self::File(Role::Other) => Err(NoLevel::Faulty(vec![import::unrecognised(path)])),
            Self::File(_) if wanted == "1" => Ok((path.into(), Vec::new())),
            Self::File(_) => Err(NoLevel::Usage(
                "--level is for packs and foreign files, which hold several levels; leave it out".into(),
            )),
        }
    }
}

fn level_of_import(import: &Import, wanted: &str) -> Result<(PathBuf, Vec<Problem>), NoLevel> {
    if import.levels.is_empty() {
        return Err(NoLevel::Faulty(import.problems.clone()));
    }
    let level = import.level(wanted).map_err(NoLevel::Usage)?;
    let problems = [import.problems.as_slice(), &level.problems].concat();
    if problems.iter().any(Problem::is_error) {
        return Err(NoLevel::Faulty(problems));
    }
    Ok((import.path.join(&level.file), problems))
}
