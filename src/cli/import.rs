//! `rockery import`.

use super::{Done, Stop, complain, say};
use crate::content::files::{self, Files};
use crate::content::text::counted;
use crate::edit::save;
use crate::import::Import;
use crate::problem::{Problem, shown};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// A caves file, a Sokoban collection, a KGoldrunner game or an egg-O-shOOter themes.txt
    file: PathBuf,
    /// The project to write; it is made if it does not exist
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(options: &Options) -> Done {
    let path = files::absolute(&options.file);
    if !path.is_file() {
        return Err(Stop::Usage(format!("there is no file `{}`", options.file.display())));
    }
    let import = Import::read(&Files::discover(), &path).ok_or_else(|| crate::import::unrecognised(&path))?;
    let (problems, sound) =
        (import.all_problems().collect::<Vec<_>>(), import.levels.iter().filter(|level| level.is_sound()).count());
    complain(&problems);
    if sound > 0 {
        let targets = || import.tree.iter().map(|(name, bytes)| (options.out.join(name), bytes));
        if let Some((taken, _)) =
            targets().find(|(target, bytes)| std::fs::read(target).is_ok_and(|there| there != ***bytes))
        {
            return Err(Problem::in_file(
                &taken,
                "this file exists with other contents, so nothing was written; choose another `--out`",
            )
            .into());
        }
        targets().try_for_each(|(target, bytes)| save::write(&target, bytes))?;
        say(format!("imported {sound} of {} into {}", counted(import.levels.len(), "level"), shown(&options.out)));
    }
    if problems.iter().any(Problem::is_error) { Err(Stop::Content(Vec::new())) } else { Ok(()) }
}
