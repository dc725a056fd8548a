//! `rockery verify`.

use super::{Done, Stop, complain, paths_or_project, say};
use crate::content::files::Files;
use crate::problem::Problems;
use crate::workspace::check::{Checker, Tally};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// Replays, scenarios, test files, packs, folders or projects; by default the project around the working folder
    paths: Vec<PathBuf>,
    /// Call every script every tick, with no short cuts
    #[arg(long)]
    plain: bool,
    /// Print the counts and the problems as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Done {
    let files = Files::discover();
    let (mut checker, mut tally) = (Checker::new(&files), Tally::default());
    for path in paths_or_project(&files, &options.paths)? {
        checker.verify(&path, options.plain, &mut tally);
    }
    let distinct = Problems::default();
    distinct.extend(tally.problems);
    let problems = distinct.into_vec();
    if options.json {
        say(serde_json::json!({ "passed": tally.passed, "failed": tally.failed, "problems": problems }));
    } else {
        complain(&problems);
        say(format!("{} passed, {} failed", tally.passed, tally.failed));
    }
    if tally.failed == 0 { Ok(()) } else { Err(Stop::Content(Vec::new())) }
}
