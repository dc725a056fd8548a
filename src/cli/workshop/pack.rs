//! `rockery pack`.

use crate::authoring::packing;
use crate::cli::output::{Done, Stop};
use crate::cli::output::{complain, say};
use crate::engine::content::pack;
use crate::engine::content::pack::Manifest;
use crate::engine::problem::strictly;
use crate::host::desktop::disk;
use crate::play::library;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// The project's folder
    dir: PathBuf,
    /// The pack to write [default: the folder's name with .rockery]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Instead of the title in the project's pack.toml
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Instead of the author in the project's pack.toml
    #[arg(long, value_name = "TEXT")]
    author: Option<String>,
    /// Leave this level out, such as one that is not finished; may be repeated
    #[arg(long, value_name = "LEVEL")]
    without: Vec<String>,
}

pub fn run(options: &Options) -> Done {
    let files = disk::discover();
    let project = disk::absolute(&options.dir);
    if !project.is_dir() {
        return Err(Stop::Usage(format!("there is no folder `{}`", options.dir.display())));
    }
    let own = strictly(|problems| Some(Manifest::of(&files, &project, problems)))?;
    let title = options.title.clone().unwrap_or(own.title);
    let author = options.author.clone().unwrap_or(own.author);
    let usual = || PathBuf::from(project.file_name().unwrap_or_default()).with_added_extension(pack::EXTENSION);
    let out = options.out.clone().unwrap_or_else(usual);
    let find = |name: &String| library::find_level(&files, &project, name).map_err(Stop::Usage);
    let files = packing::leaving_out(&files, &options.without.iter().map(find).collect::<Result<Vec<_>, _>>()?);
    let packed = packing::write_pack(&files, &project, Manifest { title, author, ..own }, &out, &Default::default())?;
    complain(&packed.warnings);
    say(format!("packed {} into {}", packed.contents, out.display()));
    Ok(())
}
