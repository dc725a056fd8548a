//! Writes one level as a BDCFF file.

use crate::authoring::import::{Import, bdcff};
use crate::engine::content::files::Files;
use crate::engine::content::role::{Role, role};
use crate::engine::problem::{Problem, Problems};
use crate::engine::run::Loader;
use crate::host::desktop::{disk, save};
use std::path::Path;

/// Gives the warnings. Only a file of one cave is replaced.
pub fn write(files: &Files, level: &Path, out: &Path) -> Result<Vec<Problem>, Vec<Problem>> {
    let refused = |file: &Path, why: &str| Err(vec![Problem::in_file(file, why)]);
    if role(files, level) != Role::Scenario {
        return refused(level, "BDCFF is written from one level; name a scenario");
    }
    let is_there = out.metadata().is_ok_and(|there| there.len() > 0);
    let is_one_cave = |import: Import| import.counted_levels().len() == 1 && !level.starts_with(&import.path);
    if is_there && !Import::read(files, &disk::absolute(out)).is_some_and(is_one_cave) {
        return refused(
            out,
            "this file holds more than an earlier export would, so it is not replaced; choose another name",
        );
    }
    let problems = Problems::default();
    let setup = Loader::default().setup(files, level, None, &problems).filter(|_| !problems.has_errors());
    let Some(text) = setup.and_then(|setup| bdcff::writing::text(&setup.level, setup.theme(), &problems)) else {
        return Err(problems.into_vec());
    };
    save::write(out, text.as_bytes()).map_err(|problem| vec![problem])?;
    Ok(problems.into_vec())
}
