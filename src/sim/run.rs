//! A run: a start state and a journal of inputs, live edits and versions of the rules.

use super::Setup;
use crate::content::grid::CellPos;
use crate::content::input::{self, Input};
use crate::content::replay::{Digest, Replay};
use crate::content::value::{ActorId, Value};
use crate::problem::Problem;
use crate::script::output::{Event, Fault};
use crate::script::{Hook, Machine};
use crate::world::{Dice, Outcome, Tick, World};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A snapshot is kept after this much work, so going back never replays for long. It has no bearing on results.
const KEYFRAME_WORK: Duration = Duration::from_millis(15);
const KEYFRAME_BYTES: usize = 128 << 20;

struct Keyframe {
    world: World,
    setup: Setup,
    /// The start, an edit or a reload: replaying inputs alone would not lead here.
    essential: bool,
    bytes: usize,
}

struct Entry {
    input: Input,
    /// The theme's `think` gave this input.
    automatic: bool,
}

pub struct Run {
    pub machine: Machine,
    pub setup: Setup,
    pub seed: u64,
    /// The rules or the level changed after the first tick.
    pub edited: bool,
    entries: Vec<Entry>,
    keyframes: Vec<Keyframe>,
    work: Duration,
}

impl Run {
    pub fn new(setup: Setup, seed: u64) -> Result<Self, Problem> {
        let mut run = Self::unstarted(setup, seed);
        run.guarded(|machine| machine.hook(Hook::Start, &[]))?;
        run.keep(true);
        Ok(run)
    }

    /// The level as it is written, for level checks and the editor.
    pub(super) fn unstarted(setup: Setup, seed: u64) -> Self {
        let world = World { dice: Dice::new(seed), ..setup.start.world.clone() };
        let machine = Machine::new(setup.rules.clone(), world);
        let mut run = Self {
            machine,
            setup,
            seed,
            edited: false,
            entries: Vec::new(),
            keyframes: Vec::new(),
            work: Duration::ZERO,
        };
        run.set_pace();
        run
    }

    /// Goes on from a saved world.
    pub fn resume(setup: Setup, seed: u64, world: World) -> Self {
        let mut run = Self::unstarted(setup.clone(), seed);
        run.install(setup, world);
        run.keep(true);
        run
    }

    pub fn world(&self) -> &World {
        &self.machine.world
    }

    pub fn hash(&self) -> u64 {
        self.world().hash(self.setup.theme())
    }

    pub fn is_over(&self) -> bool {
        self.world().outcome != Outcome::Playing
    }

    fn first_tick(&self) -> Tick {
        self.keyframes.first().map_or(0, |keyframe| keyframe.world.tick)
    }

    fn entries_done(&self) -> usize {
        (self.world().tick - self.first_tick()) as usize
    }

    pub fn inputs(&self) -> Vec<Input> {
        self.entries[..self.entries_done()].iter().map(|entry| entry.input.clone()).collect()
    }

    /// Runs hooks; a failure leaves the world as it was.
    pub fn guarded<T>(&mut self, work: impl Fn(&mut Machine) -> Result<T, Fault>) -> Result<T, Problem> {
        let before = self.machine.world.clone();
        work(&mut self.machine).map_err(|fault| {
            self.machine.load(before);
            self.machine.locate(fault, &work)
        })
    }

    fn install(&mut self, setup: Setup, world: World) {
        if Arc::ptr_eq(&setup.rules, &self.machine.rules) {
            self.machine.load(world);
        } else {
            let mut machine = Machine::new(setup.rules.clone(), world);
            (machine.plain, machine.interface) = (self.machine.plain, std::mem::take(&mut self.machine.interface));
            machine.profile = self.machine.profile.as_ref().map(|_| Box::default());
            self.machine = machine;
        }
        self.setup = setup;
        self.set_pace();
    }

    fn set_pace(&mut self) {
        self.machine.level_name = self.setup.level.name.as_str().into();
        self.machine.ticks_per_second =
            self.setup.level.ticks_per_second.unwrap_or(self.setup.theme().ticks_per_second);
        // A `pace` that fails is reported with the level checks, which call it too.
        let asked = self.machine.hook(Hook::Pace, &[]).ok().as_ref().and_then(Value::as_number);
        if let Some(rate) = asked.filter(|rate| rate.is_finite() && self.setup.level.ticks_per_second.is_none()) {
            self.machine.ticks_per_second = rate.clamp(0.0, 1000.0);
        }
    }

    fn keep(&mut self, essential: bool) {
        let world = self.world().clone();
        let replaced = self.keyframes.pop_if(|last| last.world.tick == world.tick);
        let essential = essential || replaced.is_some_and(|keyframe| keyframe.essential);
        let shared = self
            .keyframes
            .last()
            .map(|last| world.layers.iter().zip(&last.world.layers).map(|(a, b)| a.bytes_beyond(b)).sum());
        let bytes = 512 + shared.unwrap_or(0) + world.actors.len() * 256;
        self.keyframes.push(Keyframe { world, setup: self.setup.clone(), essential, bytes });
        self.work = Duration::ZERO;
        if self.keyframes.iter().filter(|keyframe| !keyframe.essential).map(|keyframe| keyframe.bytes).sum::<usize>()
            > KEYFRAME_BYTES
        {
            let mut left = self.keyframes.len();
            self.keyframes.retain(|keyframe| {
                left -= 1;
                keyframe.essential || left.is_multiple_of(2)
            });
        }
    }

    /// The order that the theme's `think` gives for the next tick, if any.
    pub fn think(&mut self) -> Result<Option<Input>, Problem> {
        if !self.setup.rules.has(Hook::Think) || self.is_over() {
            return Ok(None);
        }
        self.guarded(|machine| machine.hook(Hook::Think, &[]))?;
        Ok(self.take_orders().into_iter().next())
    }

    /// The orders that the interface's hooks have given.
    pub fn take_orders(&mut self) -> Vec<Input> {
        let orders = self.machine.output.events.extract_if(.., |event| matches!(event, Event::Order(_)));
        orders.filter_map(|event| if let Event::Order(input) = event { Some(input) } else { None }).collect()
    }

    /// One tick, with the computer's order when there is no input. A tick that fails is rolled back whole.
    pub fn step(&mut self, input: &Input) -> Result<(), Problem> {
        match if input.is_empty() { self.think()? } else { None } {
            Some(order) => self.step_with(order, true),
            None => self.step_with(input.clone(), false),
        }
    }

    pub fn step_with(&mut self, input: Input, automatic: bool) -> Result<(), Problem> {
        if self.is_over() {
            return Ok(());
        }
        let (tick, began) = (self.world().tick, Instant::now());
        self.forget_future();
        if let Err(fault) = self.machine.tick(&input) {
            self.seek(tick);
            return Err(self.machine.locate(fault, |machine| machine.tick(&input)));
        }
        self.entries.push(Entry { input, automatic });
        self.work += began.elapsed();
        if self.work >= KEYFRAME_WORK {
            self.keep(false);
        }
        Ok(())
    }

    /// Plays inputs until they or the run end, keeping no feedback.
    pub fn play(&mut self, inputs: &[Input]) -> Result<(), Problem> {
        for input in inputs {
            self.machine.output.events.clear();
            self.step(input)?;
        }
        Ok(())
    }

    fn forget_future(&mut self) {
        let tick = self.world().tick;
        self.entries.truncate(self.entries_done());
        while self.keyframes.pop_if(|keyframe| keyframe.world.tick > tick).is_some() {}
    }

    /// Goes to any tick of the journal, with the rules and the level as they were then.
    pub fn seek(&mut self, tick: Tick) {
        let first = self.first_tick();
        let tick = tick.clamp(first, first + self.entries.len() as Tick);
        let Some(keyframe) = self.keyframes.iter().rfind(|keyframe| keyframe.world.tick <= tick) else { return };
        self.install(keyframe.setup.clone(), keyframe.world.clone());
        // Each of these ticks has succeeded before, from this very state.
        while self.world().tick < tick && self.machine.tick(&self.entries[self.entries_done()].input).is_ok() {
            self.machine.output.events.clear();
        }
        self.machine.output = Default::default();
    }

    /// Undoes the last order that a person gave, unless dice have been rolled since.
    pub fn take_back(&mut self) -> Result<bool, Problem> {
        let (now, dice, setup) = (self.world().tick, self.world().dice, self.setup.clone());
        let Some(last) = self.entries[..self.entries_done()].iter().rposition(|entry| !entry.automatic) else {
            return Ok(false);
        };
        self.seek(self.first_tick() + last as Tick);
        if self.world().dice != dice {
            self.seek(now);
            return Ok(false);
        }
        self.machine.interface.memory.clear();
        if !self.setup.same(&setup) {
            self.change(setup, &[])?;
        }
        Ok(true)
    }

    /// Swaps the rules or the level under the run, keeping its state. A failure changes nothing.
    /// `repainted` cells are taken from the level even where it has not changed.
    pub fn change(&mut self, setup: Setup, repainted: &[(usize, CellPos)]) -> Result<(), Problem> {
        if self.world().tick == 0 && !self.edited {
            let mut fresh = Self::new(setup, self.seed)?;
            fresh.machine.plain = self.machine.plain;
            fresh.machine.output.events.clear();
            *self = fresh;
            return Ok(());
        }
        let (old_setup, old_world) = (self.setup.clone(), self.world().clone());
        let mut world = old_world.clone();
        world.change(old_setup.theme(), &old_setup.start, setup.theme(), &setup.start, repainted);
        self.install(setup, world);
        if let Err(problem) = self.guarded(|machine| machine.hook(Hook::Edited, &[])) {
            self.install(old_setup, old_world);
            return Err(problem);
        }
        self.machine.output.moves.clear();
        self.edited = true;
        self.forget_future();
        self.keep(true);
        Ok(())
    }

    /// Calls `fire` in an actor's script between ticks, as a live edit.
    pub fn fire(&mut self, actor: ActorId, event: &Value) -> Result<(), Problem> {
        self.guarded(|machine| machine.fire(actor, event))?;
        self.edited = true;
        self.forget_future();
        self.keep(true);
        Ok(())
    }

    /// Begins again from another layout of the same level; edits go on being measured against the level itself.
    pub fn begin_from(&mut self, layout: Setup) -> Result<(), Problem> {
        *self = Self {
            edited: true,
            ..Self::resume(self.setup.clone(), self.seed, Self::new(layout, self.seed)?.machine.world)
        };
        Ok(())
    }

    /// The inputs so far, played again from the start under the present rules and level, with the outcome.
    pub fn record(&self) -> Result<(Replay, Outcome), Problem> {
        let inputs = self.inputs();
        let mut again = Self::new(self.setup.clone(), self.seed)?;
        let mut digests = vec![Digest::of(again.hash())];
        for input in &inputs {
            again.play(std::slice::from_ref(input))?;
            digests.push(Digest::of(again.hash()));
        }
        let (theme, overrides) = (Some(self.setup.theme().id.clone()), self.setup.overrides.clone());
        let replay =
            Replay { seed: self.seed, theme, overrides, input: input::to_lines(&inputs), digests, ..Replay::default() };
        Ok((replay, again.world().outcome))
    }
}
