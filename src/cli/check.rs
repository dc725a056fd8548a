//! `rockery check`.

use super::{Done, Stop, complain, paths_or_project, say};
use crate::content::files::Files;
use crate::content::text::counted;
use crate::problem::{Problems, shown};
use crate::workspace::check::Checker;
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
    let (files, problems) = (Files::discover(), Problems::default());
    let paths = paths_or_project(&files, &options.paths)?;
    let mut checker = Checker::new(&files);
    paths.iter().for_each(|path| checker.check(path, &problems));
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
