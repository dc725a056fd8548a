//! Writes one level as a BDCFF file.

use crate::authoring::import::{Import, bdcff};
use crate::engine::content::files::Files;
use crate::engine::content::role::{Role, role};
use crate::engine::problem::{Problem, Problems};
use crate::engine::run::verify::Trial;
use crate::engine::run::{Loader, Setup, Solution};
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
            "this is the level's own file or no single cave, so it is not replaced; choose another name",
        );
    }
    let problems = Problems::default();
    let mut loader = Loader::default();
    let setup = loader.setup(files, level, None, &problems).filter(|_| !problems.has_errors());
    let solution = setup.as_ref().and_then(|setup| solution_of(&mut loader, files, setup, &problems));
    let write = |setup: Setup| bdcff::writing::text(&setup.level, setup.theme(), solution.as_ref(), &problems);
    let Some(text) = setup.and_then(write) else {
        return Err(problems.into_vec());
    };
    save::write(out, text.as_bytes()).map_err(|problem| vec![problem])?;
    Ok(problems.into_vec())
}

/// The level's solution, if it wins the level as that is written.
fn solution_of(loader: &mut Loader, files: &Files, setup: &Setup, problems: &Problems) -> Option<Solution> {
    let file = Some(files.with_extension(setup.level.path(), "replay")).filter(|file| files.exists(file))?;
    let stored = Solution::load(loader, files, &file, None, &Problems::default());
    let solution = stored.map(|stored| Solution { setup: setup.clone(), ..stored });
    let winning = solution.filter(|solution| Trial::of(solution, false, || true).shortfall().is_none());
    if winning.is_none() {
        problems.add(Problem::in_file(&file, "this solution does not win, so it is left out").warning());
    }
    winning
}
