//! `rockery import`.

use super::{Done, Stop, complain, say};
use crate::content::files::{self, Files};
use crate::content::pack::{self, Pack};
use crate::content::text::counted;
use crate::import::Import;
use crate::problem::{Problem, shown};
use crate::workspace::{sharing, starter};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// A pack, a caves file, a Sokoban collection, a KGoldrunner game or an egg-O-shOOter themes.txt
    file: PathBuf,
    /// The project to write; it is made if it does not exist
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(options: &Options) -> Done {
    let path = files::absolute(&options.file);
    if path.is_dir() {
        return Err(Stop::Usage(format!("`{}` is a folder; name a pack or a level file", options.file.display())));
    }
    if !path.is_file() {
        return Err(Stop::Usage(format!("there is no file `{}`", options.file.display())));
    }
    if pack::is_pack(&path) {
        let pack = Pack::read(&path)?;
        let tree = starter::with_editor_help(&Files::discover(), &files::absolute(&options.out), pack.tree);
        sharing::write_tree(&tree, &options.out)?;
        say(format!("unpacked {} into {}", pack.manifest.title, shown(&options.out)));
        return Ok(());
    }
    let import = Import::read(&Files::discover(), &path).ok_or_else(|| crate::import::unrecognised(&path))?;
    let (problems, sound) =
        (import.all_problems().collect::<Vec<_>>(), import.levels.iter().filter(|level| level.is_sound()).count());
    complain(&problems);
    if sound > 0 {
        sharing::write_tree(&import.tree, &options.out)?;
        say(format!("imported {sound} of {} into {}", counted(import.levels.len(), "level"), shown(&options.out)));
    }
    if problems.iter().any(Problem::is_error) { Err(Stop::Content(Vec::new())) } else { Ok(()) }
}
