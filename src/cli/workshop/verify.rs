//! `rockery verify`.

use super::paths_or_project;
use crate::authoring::check::{Checker, Tally};
use crate::cli::output::{Done, Stop};
use crate::cli::output::{complain, say};
use crate::engine::problem::{Problem, Problems};
use crate::engine::run::verify::Mode;
use crate::host::desktop::disk;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// Replays, scenarios, test files, packs, folders or projects; by default the project around the working folder
    paths: Vec<PathBuf>,
    /// Use rhai's own interpreter, and call every script every tick
    #[arg(long)]
    pub plain: bool,
    /// A replay must also match its digests, and there must be something to verify
    #[arg(long)]
    strict: bool,
    /// Print the counts and the problems as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Done {
    let files = disk::discover();
    let mut checker = Checker::new(&files);
    let mut tally = Tally::default();
    for path in paths_or_project(&files, &options.paths)? {
        let before = tally.passed + tally.failed;
        checker.verify(&path, Mode { plain: options.plain, strict: options.strict }, &mut tally);
        if options.strict && tally.passed + tally.failed == before {
            tally.count(Err(vec![Problem::in_file(&path, "there is no solution and no rule test here to verify")]));
        }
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
