//! What the search's threads share: the positions met, and those still to be looked at, best first.

use super::Gauge;
use super::plan::Plan;
use crate::engine::content::input::Input;
use crate::engine::problem::Problem;
use crate::engine::run::Run;
use crate::engine::world::World;
use parking_lot::{Condvar, Mutex};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

const SHARDS: usize = 64;
/// What a position costs once it has been looked at: its key, its step and a share of the tables' slack.
const BYTES_KEPT: usize = 56;

/// Why one pass of the search has stopped.
#[derive(Clone)]
pub enum Ending {
    Won(Vec<Input>),
    Failed(Problem),
    Exhausted { rolled: bool },
    OutOfTime,
    OutOfMemory,
    Cancelled,
}

/// How a position was reached from an earlier one: one of the plan's moves, or none, held for some ticks.
#[derive(Clone, Copy)]
pub struct Step {
    pub from: Option<u32>,
    pub input: Option<u16>,
    pub ticks: u16,
}

/// A world that waits to be searched on from.
pub struct Position {
    pub world: World,
    pub step: Step,
    /// `None` until the theme has been asked.
    pub progress: Option<i64>,
    /// A hash of where the player is, and of the cells around.
    pub place: u64,
    pub bytes: usize,
}

/// Positions unlike any before come first, then those with more progress, then older ones. Going by progress alone
/// would spend all the time on variations of one dead end.
type Rank = (Reverse<u32>, i64, Reverse<u32>);

#[derive(Default)]
struct Frontier {
    queue: BinaryHeap<(Rank, u32)>,
    waiting: FxHashMap<u32, Box<Position>>,
    steps: Vec<Step>,
    /// How many positions have had each pair of progress and place.
    niches: FxHashMap<(i64, u64), u32>,
    waiting_bytes: usize,
    busy: usize,
    dropped: bool,
    rolled: bool,
    ending: Option<Ending>,
}

/// All that the threads of one pass share.
pub struct Search {
    pub plan: Plan,
    pub seed: u64,
    met: Vec<Mutex<FxHashSet<u64>>>,
    frontier: Mutex<Frontier>,
    changed: Condvar,
    bytes: usize,
    deadline: Instant,
    gauge: Arc<Gauge>,
}

impl Frontier {
    fn push(&mut self, position: Position) {
        let number = self.steps.len() as u32;
        let progress = position.progress.unwrap_or(0);
        let visits = self.niches.entry((progress, position.place)).or_default();
        *visits += 1;
        self.queue.push(((Reverse(visits.ilog2()), progress, Reverse(number)), number));
        self.steps.push(position.step);
        self.waiting_bytes += position.bytes;
        self.waiting.insert(number, Box::new(position));
    }

    fn take(&mut self, number: u32) -> Option<Box<Position>> {
        self.waiting.remove(&number).inspect(|position| self.waiting_bytes -= position.bytes)
    }

    fn drop_worse_half(&mut self) {
        let mut ranked = std::mem::take(&mut self.queue).into_sorted_vec();
        for (_, number) in ranked.drain(..ranked.len().div_ceil(2)) {
            self.take(number);
        }
        self.queue = ranked.into();
        self.dropped = true;
    }
}

impl Search {
    pub fn new(plan: Plan, start: &Run, bytes: usize, deadline: Instant, gauge: Arc<Gauge>) -> Self {
        let mut frontier = Frontier::default();
        let step = Step { from: None, input: None, ticks: 0 };
        frontier.push(Position { world: start.world().clone(), step, progress: None, place: 0, bytes: 0 });
        let met = (0..SHARDS).map(|_| Mutex::default()).collect();
        Self {
            plan,
            seed: start.seed,
            met,
            frontier: Mutex::new(frontier),
            changed: Condvar::new(),
            bytes,
            deadline,
            gauge,
        }
    }

    pub fn is_new(&self, key: u64) -> bool {
        self.met[(key >> 20) as usize % SHARDS].lock().insert(key)
    }

    /// Why the search must stop now, if it must.
    pub fn interruption(&self) -> Option<Ending> {
        let cancelled = self.gauge.cancelled.load(Relaxed).then_some(Ending::Cancelled);
        cancelled.or_else(|| (Instant::now() >= self.deadline).then_some(Ending::OutOfTime))
    }

    /// The best positions, with their numbers; none once the search has ended. Answer each batch with `give`.
    pub fn take(&self, most: usize) -> Vec<(u32, Box<Position>)> {
        let mut frontier = self.frontier.lock();
        while frontier.ending.is_none() && frontier.queue.is_empty() && frontier.busy > 0 {
            self.changed.wait_for(&mut frontier, Duration::from_millis(20));
        }
        let dry = if frontier.dropped { Ending::OutOfMemory } else { Ending::Exhausted { rolled: frontier.rolled } };
        frontier.ending =
            frontier.ending.take().or(frontier.queue.is_empty().then_some(dry)).or_else(|| self.interruption());
        if frontier.ending.is_some() {
            return Vec::new();
        }
        frontier.busy += 1;
        let count = most.min(frontier.queue.len().div_ceil(8));
        let best = |_| frontier.queue.pop().and_then(|(_, number)| Some((number, frontier.take(number)?)));
        (0..count).filter_map(best).collect()
    }

    pub fn give(&self, found: Vec<Position>, rolled: bool, ending: Option<Ending>) {
        let mut frontier = self.frontier.lock();
        self.gauge.positions.fetch_add(found.len() as u64, Relaxed);
        for position in found {
            frontier.push(position);
        }
        let kept = (frontier.steps.len() + frontier.niches.len()) * BYTES_KEPT;
        while kept + frontier.waiting_bytes > self.bytes && !frontier.queue.is_empty() {
            frontier.drop_worse_half();
        }
        self.gauge.bytes.store((kept + frontier.waiting_bytes) as u64, Relaxed);
        frontier.busy -= 1;
        frontier.rolled |= rolled;
        frontier.ending = frontier.ending.take().or(ending);
        self.changed.notify_all();
    }

    /// The inputs from the start to the end of a step.
    pub fn inputs(&self, last: Step) -> Vec<Input> {
        let frontier = self.frontier.lock();
        let steps: Vec<Step> =
            std::iter::successors(Some(last), |step| Some(frontier.steps[step.from? as usize])).collect();
        let input = |step: &Step| step.input.map_or_else(Input::default, |index| self.plan.input(index));
        steps.iter().rev().flat_map(|step| std::iter::repeat_n(input(step), step.ticks.into())).collect()
    }

    pub fn ending(&self) -> Ending {
        self.frontier.lock().ending.clone().unwrap_or(Ending::Cancelled)
    }
}
