//! The timeline's part of the simulation: seeking, playing back, looping, and the questions put to other threads.

use super::{Simulation, Timeline, Travel, Update};
use crate::content::grid::CellPos;
use crate::draw::Motion;
use crate::problem::Problem;
use crate::script::trace::Target;
use crate::sim::{Recording, Run, Setup};
use crate::workspace::latest::Latest;
use crate::world::Tick;
use std::time::{Duration, Instant};

/// Rewinding is this much faster than playing, and shows at most a frame in `REWIND_FRAME`.
const REWIND_PACE: f64 = 2.0;
const REWIND_FRAME: Duration = Duration::from_millis(33);
/// A loop rests this long on its last tick.
pub(super) const LOOP_REST: Duration = Duration::from_millis(450);
/// A forecast runs this long even when a newer change is waiting, so that a moving slider still shows trails.
const FORECAST_SLICE: Duration = Duration::from_millis(100);

/// What belongs to one run.
#[derive(Default)]
pub(super) struct Time {
    pub rewinding: bool,
    pub looped: Option<[Tick; 2]>,
    /// The past was changed, and the inputs that followed are still there.
    pub altered: bool,
    /// The newest rules and level, which the past does not have.
    pub latest: Option<Setup>,
}

pub(super) struct Helpers {
    forecast: Latest,
    why: Latest,
    record: Latest,
}

impl Default for Helpers {
    fn default() -> Self {
        Self { forecast: Latest::new("forecast"), why: Latest::new("why"), record: Latest::new("recording") }
    }
}

impl Simulation {
    pub(super) fn timeline(&self, run: &Run) -> Timeline {
        Timeline {
            first: run.journal.first_tick(),
            last: run.journal.last_tick(),
            marks: run.journal.marks.clone(),
            looped: self.time.looped,
            altered: self.time.altered,
            rewound: run.rewound,
            ticks_per_second: run.machine.ticks_per_second,
        }
    }

    pub(super) fn travel(&mut self, travel: Travel) -> Result<(), Problem> {
        let reply = self.replier();
        let Some(run) = &mut self.run else { return Ok(()) };
        let now = run.world().tick;
        match travel {
            Travel::Seek(tick) => self.seek(tick),
            Travel::Back => self.seek(now.saturating_sub(1)),
            Travel::Rewind(on) => (self.time.rewinding, self.due) = (on, Instant::now()),
            Travel::TakeOver => self.take_over()?,
            Travel::Loop(stretch) => {
                (self.time.looped, self.stale) = (stretch.filter(|[from, to]| from < to), true);
                if let Some([from, _]) = self.time.looped.filter(|[from, to]| !(*from..*to).contains(&now)) {
                    self.seek(from);
                }
            }
            Travel::Show(inputs, tick) => {
                run.foresee(&inputs);
                run.rewound = true;
                self.forecast();
                self.seek(tick);
            }
            Travel::Adopt(number, journal) if number == self.number => {
                run.journal.adopt(&journal);
                self.stale = true;
            }
            Travel::Adopt(..) => {}
            Travel::Why(target) => {
                let (fork, number) = (run.fork(), self.number);
                self.helpers.why.submit(move |(), _| reply(Update::Why(number, fork.why(&target))));
            }
            Travel::Record(purpose) => {
                let (setup, seed, inputs) =
                    (self.time.latest.clone().unwrap_or(run.setup.clone()), run.seed, run.inputs());
                let record = move || Recording::of(setup, seed, &inputs).map(Box::new);
                self.helpers.record.submit(move |(), _| reply(Update::Recorded(purpose, record())));
            }
        }
        Ok(())
    }

    fn replier(&self) -> impl Fn(Update) + Send + use<> {
        let (updates, wake) = (self.updates.clone(), self.wake.clone());
        move |update| updates.send(update).into_iter().for_each(|()| wake())
    }

    pub(super) fn seek(&mut self, tick: Tick) {
        self.run.iter_mut().for_each(|run| run.rewind(tick));
        self.controls.forget_taps();
        self.orders.clear();
        (self.motion, self.thought) = (Motion::default(), false);
        self.stall(None);
    }

    pub(super) fn rewind_step(&mut self) {
        let length = self.tick_length().div_f64(REWIND_PACE);
        let ticks = REWIND_FRAME.div_duration_f64(length).ceil().max(1.0);
        self.due = Instant::now() + length.mul_f64(ticks).min(Duration::from_millis(250));
        self.seek(self.run.as_ref().map_or(0, |run| run.world().tick.saturating_sub(ticks as Tick)));
    }

    /// The start of the loop, when the run has come to its end.
    pub(super) fn loop_start(&self) -> Option<Tick> {
        let (run, [from, to]) = self.run.as_ref().zip(self.time.looped)?;
        (run.world().tick >= to || run.is_over() || !run.has_future()).then_some(from)
    }

    pub(super) fn take_over(&mut self) -> Result<(), Problem> {
        (self.time.looped, self.time.altered, self.stale) = (None, false, true);
        self.run.as_mut().zip(self.time.latest.as_ref()).map_or(Ok(()), |(run, latest)| run.take_over(latest))
    }

    /// In a loop the change is made at its start, so that all of the stretch shows it.
    pub(super) fn change(&mut self, setup: Setup, repainted: &[(usize, CellPos)]) -> Result<(), Problem> {
        let Some(run) = &mut self.run else { return Ok(()) };
        let now = run.world().tick;
        self.time.looped.iter().for_each(|&[from, _]| run.seek(from.min(now)));
        let changed = run.change(setup.clone(), repainted);
        if changed.is_ok() {
            self.time.latest = Some(setup);
            self.forecast();
        }
        self.run.iter_mut().filter(|run| run.world().tick < now).for_each(|run| run.seek(now));
        changed
    }

    pub(super) fn forecast(&mut self) {
        self.time.altered = self.run.as_ref().is_some_and(Run::has_future);
        let Some(fork) = self.run.as_ref().filter(|_| self.time.altered).map(Run::fork) else { return };
        let (reply, number) = (self.replier(), self.number);
        self.helpers.forecast.submit(move |(), wanted| {
            let (mut run, began) = (fork.into_run(), Instant::now());
            let forecast = run.forecast(|| wanted() || began.elapsed() < FORECAST_SLICE);
            reply(Update::Forecast(number, forecast, Box::new(run.journal)));
        });
    }

    /// Does `step`, and pauses if that changes something that is being watched.
    pub(super) fn watching<T>(&mut self, step: impl FnOnce(&mut Run) -> Result<T, Problem>) -> Result<(), Problem> {
        let Some(run) = &mut self.run else { return Ok(()) };
        let before: Vec<_> = self.watched.iter().map(|target| run.machine.sight(target)).collect();
        step(run)?;
        let changed = |(target, before): &(&Target, _)| run.machine.sight(target) != *before;
        if let Some((target, _)) = self.watched.iter().zip(before).find(changed) {
            self.paused = true;
            self.send(Update::Halted(Some(target.clone())));
        }
        Ok(())
    }
}
