//! `rockery import`.

use crate::authoring::import::Import;
use crate::authoring::import::unrecognised;
use crate::authoring::opened::Opened;
use crate::authoring::{packing, starter};
use crate::cli::output::{Done, Stop};
use crate::cli::output::{complain, say};
use crate::engine::content::files;
use crate::engine::content::files::{Files, Tree};
use crate::engine::content::pack::Pack;
use crate::engine::content::replay::Replay;
use crate::engine::content::text::counted;
use crate::engine::problem::{Problem, shown, strictly};
use crate::engine::run::{Loader, Solution};
use crate::host::desktop::disk;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// A pack, a BDCFF or Gnome-Stones caves file, a Sokoban collection, a KGoldrunner game or level, or an egg-O-shOOter themes.txt
    file: PathBuf,
    /// The project to write; it is made if it does not exist
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

/// The converted project, with each solution played once, so that it has its digests.
fn with_digests(files: &Files, import: &Import) -> Result<Tree, Vec<Problem>> {
    let mut loader = Loader::default();
    let mut tree = import.tree.clone();
    for (name, bytes) in tree.iter_mut().filter(|(name, _)| files::has_extension(name, "replay")) {
        let solution =
            strictly(|problems| Solution::load(&mut loader, files, &import.path.join(name), None, problems))?;
        let recorded = solution.record().map_err(|problem| vec![problem])?.replay;
        *bytes = Replay { theme: None, ..recorded }.to_text().as_bytes().into();
    }
    Ok(tree)
}

pub fn run(options: &Options) -> Done {
    let path = disk::absolute(&options.file);
    if path.is_dir() {
        return Err(Stop::Usage(format!("`{}` is a folder; name a pack or a level file", options.file.display())));
    }
    if !path.is_file() {
        return Err(Stop::Usage(format!("there is no file `{}`", options.file.display())));
    }
    let mut files = disk::discover();
    match Opened::at(&mut files, &path)? {
        Opened::Pack(_) => unpack(&files, Pack::read(&files, &path)?, options),
        Opened::Foreign(import) => convert(&files, &import, options),
        Opened::Folder | Opened::File(_) => Err(unrecognised(&path).into()),
    }
}

fn unpack(files: &Files, pack: Pack, options: &Options) -> Done {
    let tree = starter::with_editor_help(files, &disk::absolute(&options.out), pack.tree);
    packing::write_tree(&tree, &options.out)?;
    say(format!("unpacked {} into {}", pack.manifest.title, shown(&options.out)));
    if !pack.manifest.id.is_empty() {
        say("to export it as a game of its own, with its own saved progress, change `id` in its pack.toml".to_owned());
    }
    Ok(())
}

fn convert(files: &Files, import: &Import, options: &Options) -> Done {
    let problems: Vec<Problem> = import.all_problems().collect();
    let sound = import.counted_levels().iter().filter(|level| level.is_sound()).count();
    complain(&problems);
    if sound > 0 {
        packing::write_tree(&with_digests(files, import)?, &options.out)?;
        say(format!(
            "imported {sound} of {} into {}",
            counted(import.counted_levels().len(), "level"),
            shown(&options.out)
        ));
    }
    if problems.iter().any(Problem::is_error) { Err(Stop::Content(Vec::new())) } else { Ok(()) }
}
