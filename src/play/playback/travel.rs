//! Moving a playback in time: seeking, rewinding, looping, taking over, and changing the past.

use super::{Job, Playback, Timeline, Update};
use crate::engine::problem::Problem;
use crate::engine::run::change::LayerCell;
use crate::engine::run::{Run, Setup, Solution};
use crate::engine::world::Tick;
use std::time::Duration;

/// Rewinding is this much faster than playing, and shows at most a frame in `REWIND_FRAME`.
const REWIND_PACE: f64 = 2.0;
const REWIND_FRAME: Duration = Duration::from_millis(33);
const LONGEST_REWIND_STEP: Duration = Duration::from_millis(250);

/// How one run is being moved in time.
#[derive(Default)]
pub(super) struct Travel {
    pub rewinding: bool,
    pub slowed: bool,
    pub computer_has_played: bool,
    pub person_has_played: bool,
    pub looped: Option<[Tick; 2]>,
    /// The past was changed, and the inputs that followed are still there.
    pub altered: bool,
    /// The newest rules and level, which the past does not have.
    pub latest: Option<Setup>,
}

impl Travel {
    pub fn under(setup: Setup) -> Self {
        Self { latest: Some(setup), ..Self::default() }
    }

    pub fn timeline(&self, run: &Run, earlier_levels: usize) -> Timeline {
        Timeline {
            first: run.journal.earliest_tick(),
            last: run.journal.last_tick(),
            earlier_levels,
            marks: run.journal.marks.clone(),
            looped: self.looped,
            altered: self.altered,
            rewound: run.rewound,
            slowed: self.slowed,
            only_watched: self.computer_has_played && !self.person_has_played,
            ticks_per_second: run.machine.ticks_per_second,
        }
    }
}

impl Playback {
    pub(super) fn tick(&self) -> Tick {
        self.run.as_ref().map_or(0, |run| run.world().tick)
    }

    pub(super) fn seek(&mut self, tick: Tick) {
        if let Some(run) = &mut self.run {
            run.rewind(tick);
        }
        self.controls.forget_taps();
        self.orders.clear();
        self.note_jump();
        self.stall(None);
    }

    /// Only a run that has been through its edits has them in its journal.
    pub(super) fn show_edited(&mut self, solution: &Solution, tick: Tick) -> Result<(), Problem> {
        let mut journey = solution.journey()?;
        solution.inputs.iter().try_for_each(|input| journey.play(input))?;
        self.run = Some(journey.run);
        self.seek(tick);
        Ok(())
    }

    pub(super) fn rewind_step(&mut self) {
        let length = self.tick_length().div_f64(REWIND_PACE);
        let ticks = REWIND_FRAME.div_duration_f64(length).ceil().max(1.0);
        self.due = self.now + length.mul_f64(ticks).min(LONGEST_REWIND_STEP);
        self.seek(self.tick().saturating_sub(ticks as Tick));
    }

    pub(super) fn set_loop(&mut self, stretch: Option<[Tick; 2]>) {
        self.travel.looped = stretch.filter(|[from, to]| from < to);
        self.needs_frame = true;
        if let Some([from, to]) = self.travel.looped
            && !(from..to).contains(&self.tick())
        {
            self.seek(from);
        }
    }

    /// The start of the loop, when the run has come to its end.
    pub(super) fn loop_start(&self) -> Option<Tick> {
        let run = self.run.as_ref()?;
        let [from, to] = self.travel.looped?;
        (run.world().tick >= to || run.is_over() || !run.has_future()).then_some(from)
    }

    pub(super) fn take_over(&mut self) -> Result<(), Problem> {
        self.travel.looped = None;
        self.travel.altered = false;
        self.needs_frame = true;
        match (&mut self.run, &self.travel.latest) {
            (Some(run), Some(latest)) => run.take_over(latest),
            _ => Ok(()),
        }
    }

    pub(super) fn take_back(&mut self) -> Result<(), Problem> {
        let Some(run) = &mut self.run else { return Ok(()) };
        if !run.take_back()? {
            self.updates.push(Update::Notice(
                "There is nothing to take back since the dice were last rolled. The timeline goes further.",
            ));
        }
        self.travel.altered &= run.has_future();
        self.note_jump();
        self.has_thought = true;
        self.needs_frame = true;
        Ok(())
    }

    /// In a loop the change is made at its start, so that all of the stretch shows it.
    pub(super) fn change(&mut self, setup: Setup, repainted: &[LayerCell]) -> Result<(), Problem> {
        let present = self.tick();
        let Some(run) = &mut self.run else { return Ok(()) };
        if let Some([from, _]) = self.travel.looped {
            run.seek(from.min(present));
        }
        let changed = run.change(setup.clone(), repainted);
        if changed.is_ok() {
            self.travel.latest = Some(setup);
            self.forecast();
        }
        if let Some(run) = self.run.as_mut().filter(|run| run.world().tick < present) {
            run.seek(present);
        }
        changed?;
        self.note_jump();
        self.stall(None);
        Ok(())
    }

    pub(super) fn forecast(&mut self) {
        let run = self.run.as_ref().filter(|run| run.has_future());
        self.travel.altered = run.is_some();
        if let Some(run) = run {
            self.jobs.push(Job::Forecast { number: self.number, fork: run.fork() });
        }
    }
}
