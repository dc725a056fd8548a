//! `rockery bench`.

use crate::cli::output::Done;
use crate::cli::output::say;
use crate::engine::content::files;
use crate::engine::problem::{Problem, strictly};
use crate::engine::run::{Loader, Run, Solution};
use crate::host::desktop::disk;
use crate::play::library;
use serde::Serialize;
use std::time::Instant;

const REPEATS: usize = 3;

#[derive(clap::Args)]
pub struct Options {
    /// Print the figures as one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Figures {
    game: String,
    levels: usize,
    ticks: usize,
    ticks_per_second: f64,
    plain_ticks_per_second: f64,
}

/// The least time that playing every solution takes.
fn seconds(solutions: &[Solution], plain: bool) -> Result<f64, Problem> {
    let once = || -> Result<f64, Problem> {
        let mut total = 0.0;
        for Solution { setup, replay, inputs, .. } in solutions {
            let mut run = Run::new(setup.clone(), replay.seed)?;
            run.machine.plain = plain;
            let began = Instant::now();
            run.play(inputs)?;
            total += began.elapsed().as_secs_f64();
        }
        Ok(total)
    };
    (0..if plain { 1 } else { REPEATS }).try_fold(f64::MAX, |least, _| once().map(|took| took.min(least)))
}

pub fn run(options: &Options) -> Done {
    let files = disk::discover();
    let mut loader = Loader::default();
    let mut all = Vec::new();
    if !options.json {
        say(format!(
            "{:<14} {:>6} {:>8} {:>12} {:>12} {:>7}",
            "game", "levels", "ticks", "ticks/s", "with --plain", "gain"
        ));
    }
    for campaign in library::campaigns(&files, files.builtin()) {
        let replays = campaign.paths().map(|path| path.with_extension("replay")).filter(|path| files.exists(path));
        let solutions =
            replays.map(|path| strictly(|problems| Solution::load(&mut loader, &files, &path, None, problems)));
        let solutions = solutions.collect::<Result<Vec<_>, _>>()?;
        let ticks: usize = solutions.iter().map(|solution| solution.inputs.len()).sum();
        let [fast, plain] =
            [seconds(&solutions, false)?, seconds(&solutions, true)?].map(|seconds| (ticks as f64 / seconds).round());
        let game = files::stem(&campaign.folder);
        let levels = solutions.len();
        if !options.json {
            say(format!("{game:<14} {levels:>6} {ticks:>8} {fast:>12} {plain:>12} {:>6.1}×", fast / plain));
        }
        all.push(Figures { game, levels, ticks, ticks_per_second: fast, plain_ticks_per_second: plain });
    }
    if options.json {
        say(serde_json::json!({ "games": all }));
    }
    Ok(())
}
