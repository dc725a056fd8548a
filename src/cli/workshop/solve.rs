//! `rockery solve`.

use super::level;
use crate::authoring::solve;
use crate::authoring::solve::{Gauge, Limits, Verdict};
use crate::cli::output::say;
use crate::cli::output::{Done, Stop};
use crate::host::desktop::{disk, opening, save};
use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Arc, mpsc};
use std::time::Duration;
use std::time::Instant;

#[derive(clap::Args)]
pub struct Options {
    /// A scenario's file, a built-in name (GAME/LEVEL), a pack, or a foreign level file
    scenario: PathBuf,
    #[command(flatten)]
    level: level::Options,
    /// Give up after this long
    #[arg(long, value_name = "N", default_value_t = solve::DEFAULT_SECONDS, value_parser = seconds)]
    seconds: f64,
    /// Keep the search's positions within this many megabytes
    #[arg(long, value_name = "MB", default_value_t = solve::DEFAULT_MEGABYTES, value_parser = clap::value_parser!(u64).range(1..=1 << 24))]
    memory: u64,
    /// The seed of the dice
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Write the solution as a replay file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<f64, String> {
    text.parse().ok().filter(|seconds| (0.001..=1e7).contains(seconds)).ok_or("give a number of seconds above 0".into())
}

pub fn run(options: &Options) -> Done {
    let files = disk::discover();
    let path = opening::find(&files, &options.scenario).map_err(Stop::Usage)?;
    let level::Loaded { setup, route: None } = options.level.load(&files, &path, None)? else {
        return Err(Stop::Usage(
            "this is a campaign; name one of its levels, with --carry and --at if it needs them".into(),
        ));
    };
    let gauge = Arc::new(Gauge::default());
    let began = Instant::now();
    let (searching, done) = mpsc::channel::<()>();
    let shown = gauge.clone();
    let display = std::io::stderr().is_terminal().then(|| {
        std::thread::spawn(move || {
            while done.recv_timeout(Duration::from_millis(250)) == Err(RecvTimeoutError::Timeout) {
                let positions = shown.positions.load(Relaxed);
                let megabytes = shown.bytes.load(Relaxed) >> 20;
                eprint!(
                    "\r{:>5} s {positions:>12} positions {megabytes:>6} MB; Ctrl+C cancels",
                    began.elapsed().as_secs()
                );
            }
            eprint!("\r{:64}\r", "");
        })
    });
    let verdict = solve::solve(&setup, options.seed, Limits::new(options.seconds, options.memory), &gauge);
    drop(searching);
    display.map(std::thread::JoinHandle::join);
    let verdict = verdict?;
    let positions = gauge.positions.load(Relaxed);
    let seconds = began.elapsed().as_secs_f64();
    let replay = if let Verdict::Solved { replay, .. } = &verdict { Some(replay) } else { None };
    let input = replay.map(|replay| replay.input.split_whitespace().collect::<Vec<_>>().join(" "));
    if options.json {
        let result = verdict.name();
        let detail = verdict.detail();
        say(
            serde_json::json!({ "result": result, "detail": detail, "input": input, "positions": positions, "seconds": seconds }),
        );
    } else {
        // Standard output has the input alone, so that it can be handed to `run --input`.
        eprintln!(
            "{}: {}: {} ({positions} positions in {seconds:.1} s)",
            setup.level.name,
            verdict.name(),
            verdict.detail()
        );
        say(input.as_deref().unwrap_or(verdict.name()));
    }
    let replay = replay.ok_or(Stop::Content(Vec::new()))?;
    if let Some(path) = &options.record {
        save::write(path, replay.to_text().as_bytes())?;
    }
    Ok(())
}
