//! The search for a solution: a quick pass that leaves things out, then, if that runs dry, one that does not.
//! It uses `engine`, and the host for its threads.

mod frontier;
mod plan;
mod worker;

use crate::engine::content::input::Input;
use crate::engine::content::replay::Replay;
use crate::engine::problem::Problem;
use crate::engine::run::{Recording, Run, Setup};
use crate::engine::world::Outcome;
use crate::host::desktop::system;
use frontier::{Ending, Search};
use plan::Plan;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub const DEFAULT_SECONDS: f64 = 60.0;
pub const DEFAULT_MEGABYTES: u64 = 1024;

/// What a search may use up.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub time: Duration,
    pub bytes: usize,
    pub threads: usize,
}

impl Limits {
    /// On all cores.
    pub fn new(seconds: f64, megabytes: u64) -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Self { time: Duration::from_secs_f64(seconds), bytes: (megabytes as usize).saturating_mul(1 << 20), threads }
    }
}

/// What a running search shows of itself, and the way to stop it.
#[derive(Debug, Default)]
pub struct Gauge {
    pub positions: AtomicU64,
    pub bytes: AtomicU64,
    /// The quick pass found nothing, and every input is being tried.
    pub thorough: AtomicBool,
    pub cancelled: AtomicBool,
}

/// How a search came out.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// It has been played again from the start, and wins.
    Solved {
        replay: Box<Replay>,
        ticks: usize,
    },
    /// With the seed, if dice had a part in it.
    Impossible(Option<u64>),
    GaveUp(String),
    /// The theme's actions cannot be listed.
    CannotSearch(String),
}

impl Verdict {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Solved { .. } => "solved",
            Self::Impossible(_) => "impossible",
            Self::GaveUp(_) => "gave up",
            Self::CannotSearch(_) => "cannot search",
        }
    }

    pub fn detail(&self) -> String {
        match self {
            Self::Solved { ticks, .. } => {
                format!("it wins in {}", crate::engine::content::text::counted(*ticks, "tick"))
            }
            Self::Impossible(None) => "no input wins".into(),
            Self::Impossible(Some(seed)) => format!("no input wins with seed {seed}; other dice may allow a win"),
            Self::GaveUp(why) | Self::CannotSearch(why) => why.clone(),
        }
    }
}

pub fn solve(setup: &Setup, seed: u64, limits: Limits, gauge: &Arc<Gauge>) -> Result<Verdict, Problem> {
    let deadline = Instant::now() + limits.time;
    if let Some((name, _)) = setup.theme().actions.iter().find(|(_, action)| !action.args.is_empty()) {
        return Ok(Verdict::CannotSearch(format!(
            "the action `{name}` takes arguments, so its moves cannot be listed"
        )));
    }
    let mut start = Run::new(setup.clone(), seed)?;
    if start.world().outcome == Outcome::Won {
        return confirm(setup, seed, &[]);
    }
    for thorough in [false, true] {
        gauge.thorough.store(thorough, Relaxed);
        let Some(plan) = Plan::new(&mut start, thorough)? else {
            return Ok(Verdict::GaveUp(
                "the usual moves do not win, and there are too many inputs to try them all".into(),
            ));
        };
        let search = Arc::new(Search::new(plan, &start, limits.bytes, deadline, gauge.clone()));
        let work = |_| {
            let search = search.clone();
            let setup = setup.clone();
            system::spawn("solver", move || worker::work(&search, &setup))
        };
        let workers: Vec<_> = (0..limits.threads.max(1)).map(work).collect();
        for worker in workers {
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
        let gave_up = |why: String| Ok(Verdict::GaveUp(why));
        let ending = search.ending();
        // Freeing a million positions takes a second, which nobody need wait for.
        std::thread::spawn(move || drop(search));
        return match ending {
            Ending::Won(inputs) => confirm(setup, seed, &inputs),
            Ending::Failed(problem) => Err(problem),
            Ending::Exhausted { .. } if !thorough => continue,
            Ending::Exhausted { rolled } => Ok(Verdict::Impossible(rolled.then_some(seed))),
            Ending::OutOfTime => gave_up(format!("no solution within {} s", limits.time.as_secs_f64())),
            Ending::OutOfMemory => gave_up(format!("no solution within {} MB of memory", limits.bytes >> 20)),
            Ending::Cancelled => gave_up("the search was cancelled".into()),
        };
    }
    unreachable!("the thorough pass always returns")
}

fn confirm(setup: &Setup, seed: u64, inputs: &[Input]) -> Result<Verdict, Problem> {
    let Recording { replay, world, .. } = Recording::of(setup.clone(), seed, inputs)?;
    Ok(match world.outcome {
        Outcome::Won => Verdict::Solved { replay: replay.into(), ticks: world.tick as usize },
        _ => Verdict::GaveUp("a line of play won in the search, but not when it was played again".into()),
    })
}
