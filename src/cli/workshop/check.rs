//! `rockery check`.

use super::paths_or_project;
use crate::authoring::check::Checker;
use crate::cli::output::{Done, Stop};
use crate::cli::output::{complain, say};
use crate::engine::content::text::counted;
use crate::engine::problem::{Problems, shown};
use crate::host::desktop::disk;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// Files, packs, folders or projects; by default the project around the working folder
    paths: Vec<PathBuf>,
    /// Print the problems as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Done {
    let files = disk::discover();
    let problems = Problems::default();
    let paths = paths_or_project(&files, &options.paths)?;
    let mut checker = Checker::new(&files);
    for path in &paths {
        checker.check(path, &problems);
    }
    let problems = problems.into_vec();
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    if options.json {
        say(serde_json::json!({ "problems": problems }));
    } else {
        complain(&problems);
        let names: Vec<String> = paths.iter().map(|path| shown(path)).collect();
        say(format!(
            "{}, {} in {}",
            counted(errors, "error"),
            counted(problems.len() - errors, "warning"),
            names.join(", ")
        ));
    }
    if errors == 0 { Ok(()) } else { Err(Stop::Content(Vec::new())) }
}
