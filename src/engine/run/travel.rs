//! Moving along a run's journal: to any tick, forwards by its own inputs, and back by one order.

use super::journal::{Entry, Journal};
use super::{Run, Setup};
use crate::engine::content::input::Input;
use crate::engine::problem::Problem;
use crate::engine::script;
use crate::engine::world::{Tick, World};

/// A run at one tick, in a form that another thread can go on with.
#[derive(Clone)]
pub struct Fork {
    setup: Setup,
    seed: u64,
    world: World,
    journal: Journal,
    plain: bool,
    pristine: bool,
}

impl Fork {
    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        self.journal.snapshot_bytes() + self.journal.entries.len() * size_of::<Entry>()
    }

    /// Those that have led to it.
    pub fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.journal.split_at(self.world.tick).0.iter().map(|entry| &entry.input)
    }

    pub fn into_run(self) -> Run {
        let mut run = Run::unstarted(self.setup.clone(), self.seed);
        run.install(self.setup, self.world);
        run.journal = self.journal;
        run.machine.plain = self.plain;
        run.pristine = self.pristine;
        run
    }
}

impl Run {
    pub fn fork(&self) -> Fork {
        let setup = self.setup.clone();
        let world = self.world().clone();
        let journal = self.journal.clone();
        Fork { setup, seed: self.seed, world, journal, plain: self.machine.plain, pristine: self.pristine }
    }

    /// Whether the journal has inputs for ticks to come.
    pub fn has_future(&self) -> bool {
        self.world().tick < self.journal.last_tick()
    }

    /// Gives the run inputs to play later, in place of any that it has.
    pub fn foresee(&mut self, inputs: &[Input]) {
        self.journal.forget_after(self.world().tick);
        for input in inputs.iter() {
            self.journal.push(input.clone(), false);
        }
    }

    /// Those of the ticks to come.
    pub fn future_inputs(&self) -> Vec<Input> {
        self.journal.split_at(self.world().tick).1.iter().map(|entry| entry.input.clone()).collect()
    }

    /// Plays the journal's next input, without the edit that may follow it. False when there is none to play.
    pub(super) fn replay_input(&mut self) -> Result<bool, Problem> {
        match self.journal.split_at(self.world().tick).1.first().filter(|_| !self.is_over()) {
            Some(entry) => self.tick(&entry.input.clone()).map(|()| true),
            None => Ok(false),
        }
    }

    /// Makes the edit or reload that the journal has for this tick. False when it has none.
    pub(super) fn replay_edit(&mut self) -> bool {
        let tick = self.world().tick;
        let edit = self.journal.keyframe(tick).filter(|keyframe| keyframe.essential && keyframe.world.tick == tick);
        edit.cloned().map(|edit| self.install(edit.setup.clone(), edit.world.clone())).is_some()
    }

    /// Goes one tick along the journal. False when it has no more, or the run is over.
    pub fn replay_tick(&mut self) -> Result<bool, Problem> {
        let played = self.replay_input()?;
        if played && self.replay_edit() {
            self.machine.output.moves.clear();
        }
        Ok(played)
    }

    /// Goes to any tick of the journal, with the rules and the level as they were then. After a change to the past it
    /// stops early where the run now ends, or where a script fails.
    pub fn seek(&mut self, tick: Tick) {
        let now = self.world().tick;
        let tick = tick.clamp(self.journal.earliest_tick(), self.journal.last_tick());
        if tick < now || self.journal.keyframe(tick).is_some_and(|keyframe| keyframe.world.tick > now) {
            self.restore(tick);
        }
        self.replay_until(tick);
    }

    /// Goes to the latest snapshot at or before a tick.
    pub(super) fn restore(&mut self, tick: Tick) {
        if let Some(keyframe) = self.journal.keyframe(tick).cloned() {
            self.install(keyframe.setup.clone(), keyframe.world.clone());
        }
    }

    pub(super) fn replay_until(&mut self, tick: Tick) {
        // An interrupt would leave the run at another tick than was asked for.
        script::interruptible(None, || {
            while self.world().tick < tick && self.replay_tick().unwrap_or(false) {
                self.machine.output.events.clear();
            }
        });
        self.machine.output = Default::default();
    }

    /// A seek that the player asked for, which rules out a high score.
    pub fn rewind(&mut self, tick: Tick) {
        self.rewound |= tick.max(self.journal.earliest_tick()) < self.world().tick;
        self.seek(tick);
        self.machine.interface.forget();
    }

    /// Drops the future, and goes on under the `latest` rules and level.
    pub fn take_over(&mut self, latest: &Setup) -> Result<(), Problem> {
        self.journal.forget_after(self.world().tick);
        if self.setup.same(latest) { Ok(()) } else { self.change(latest.clone(), &[]) }
    }

    /// Undoes the last order that a person gave, unless dice have been rolled since.
    pub fn take_back(&mut self) -> Result<bool, Problem> {
        let now = self.world().tick;
        let dice = self.world().dice;
        let setup = self.setup.clone();
        let Some(last) = self.journal.split_at(now).0.iter().rposition(|entry| !entry.automatic) else {
            return Ok(false);
        };
        let before = self.journal.first_tick() + last as Tick;
        self.seek(before);
        if self.world().dice != dice || self.world().tick != before {
            self.seek(now);
            return Ok(false);
        }
        self.machine.interface.forget();
        self.take_over(&setup).map(|()| true)
    }
}
