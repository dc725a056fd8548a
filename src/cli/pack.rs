//! `rockery pack`.

use super::{Done, Stop, complain, say};
use crate::content::files::{self, Files};
use crate::content::pack::{self, Manifest};
use crate::problem::strictly;
use crate::workspace::sharing;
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
}

pub fn run(options: &Options) -> Done {
    let (files, project) = (Files::discover(), files::absolute(&options.dir));
    if !project.is_dir() {
        return Err(Stop::Usage(format!("there is no folder `{}`", options.dir.display())));
    }
    let own = strictly(|problems| Some(Manifest::of(&files, &project, problems)))?;
    let (title, author) = (options.title.clone().unwrap_or(own.title), options.author.clone().unwrap_or(own.author));
    let usual = || PathBuf::from(project.file_name().unwrap_or_default()).with_added_extension(pack::EXTENSION);
    let out = options.out.clone().unwrap_or_else(usual);
    let (contents, warnings) = sharing::write_pack(&files, &project, Manifest { title, author, ..own }, &out)?;
    complain(&warnings);
    say(format!("packed {contents} into {}", out.display()));
    Ok(())
}
