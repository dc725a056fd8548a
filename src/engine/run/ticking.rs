//! A run: a start state and a journal of inputs, live edits and versions of the rules.

use super::journal::{Journal, Moment};
use super::{Recording, Setup};

use super::change::{Change, Difference, LayerCell};
use crate::engine::content::input::Input;
use crate::engine::content::value::{ActorId, Value};
use crate::engine::platform;
use crate::engine::problem::Problem;
use crate::engine::script::output::{Event, Fault};
use crate::engine::script::{self, Hook, Interface, Machine};
use crate::engine::world::{Dice, Outcome, World};
use std::sync::Arc;

/// One play of a level, at some tick of its journal.
pub struct Run {
    pub machine: Machine,
    pub setup: Setup,
    pub seed: u64,
    /// The rules or the level changed after the first tick.
    pub edited: bool,
    /// The player went back in time.
    pub rewound: bool,
    pub journal: Journal,
    /// The journal begins with the level as `start` leaves it.
    pub(super) pristine: bool,
}

impl Run {
    pub fn new(setup: Setup, seed: u64) -> Result<Self, Problem> {
        let mut run = Self::unstarted(setup, seed);
        let mut hook = Hook::Start;
        if !run.setup.arrival.is_empty() {
            let remembered = run.setup.remembered_world().inspect(|_| hook = Hook::Returned);
            let mut world = remembered.unwrap_or_else(|| run.world().clone());
            run.setup.arrive(&mut world)?;
            run.machine.load(world);
        }
        run.guarded(|machine| machine.hook(hook, &[]))?;
        run.keep();
        Ok(run)
    }

    /// The level as it is written, for level checks and the editor.
    pub fn unstarted(setup: Setup, seed: u64) -> Self {
        let world = World { dice: Dice::new(seed), ..setup.start.world.clone() };
        let machine = Machine::new(setup.rules.clone(), world);
        let mut run =
            Self { machine, setup, seed, edited: false, rewound: false, journal: Journal::default(), pristine: true };
        run.set_pace();
        run
    }

    /// Goes on from a saved world.
    pub fn resume(setup: Setup, seed: u64, world: World) -> Self {
        let mut run = Self::unstarted(setup.clone(), seed);
        run.install(setup, world);
        run.pristine = false;
        run.keep();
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

    pub fn inputs(&self) -> Vec<Input> {
        self.inputs_from(0)
    }

    /// The same without the first so many.
    pub fn inputs_from(&self, first: usize) -> Vec<Input> {
        self.journal.split_at(self.world().tick).0.iter().skip(first).map(|entry| entry.input.clone()).collect()
    }

    /// Runs hooks that may change the world; a failure leaves it as it was.
    fn guarded<T>(&mut self, work: impl FnOnce(&mut Machine) -> Result<T, Fault>) -> Result<T, Problem> {
        let before = self.machine.world.clone();
        let result = self.ask(work).inspect_err(|_| self.machine.load(before))?;
        self.machine.world.end_after_questions();
        Ok(result)
    }

    /// Runs hooks that only look at the world.
    pub fn ask<T>(&mut self, work: impl FnOnce(&mut Machine) -> Result<T, Fault>) -> Result<T, Problem> {
        work(&mut self.machine).map_err(|fault| self.machine.problem(&fault))
    }

    pub(super) fn install(&mut self, setup: Setup, world: World) {
        let is_same = self.setup.same(&setup);
        if Arc::ptr_eq(&setup.rules, &self.machine.rules) {
            self.machine.load(world);
        } else {
            let mut machine = Machine::new(setup.rules.clone(), world);
            machine.plain = self.machine.plain;
            machine.interface = std::mem::take(&mut self.machine.interface);
            machine.profile = self.machine.profile.as_ref().map(|_| Box::default());
            self.machine = machine;
        }
        self.setup = setup;
        if !is_same {
            let world = self.machine.world.clone();
            self.machine.load(World { dice: Dice::new(self.seed), ..self.setup.start.world.clone() });
            self.set_pace();
            self.machine.load(world);
            self.machine.wake_all();
        }
    }

    /// Sets the rate that the rules go by. The machine must hold the level as it is before `start`.
    fn set_pace(&mut self) {
        self.machine.level_name = self.setup.level.name.as_str().into();
        self.machine.ticks_per_second =
            self.setup.level.ticks_per_second.unwrap_or(self.setup.theme().ticks_per_second);
        let mut neutral = Interface::default();
        neutral.neutral = true;
        let interface = std::mem::replace(&mut self.machine.interface, neutral);
        self.machine.ticks_per_second = script::interruptible(None, || self.speed());
        self.machine.interface = interface;
    }

    /// How many ticks a second the window should play now. The rules go by what this was before `start`.
    pub fn speed(&mut self) -> f64 {
        let heard = self.machine.output.events.len();
        // A `pace` that fails is reported with the level checks, which call it too.
        let asked =
            self.setup.level.ticks_per_second.is_none().then(|| self.machine.hook(Hook::Pace, &[]).ok()).flatten();
        self.machine.output.events.truncate(heard);
        let rate = asked.as_ref().and_then(Value::as_number).filter(|rate| rate.is_finite());
        rate.map_or(self.machine.ticks_per_second, |rate| rate.clamp(0.0, 1000.0))
    }

    /// Notes a state that the inputs alone would not lead to.
    fn keep(&mut self) {
        self.journal.keep(&self.machine.world, &self.setup, true);
    }

    /// Notes an edit. The inputs that follow it stay, to be played again.
    fn keep_edit(&mut self, change: Change, moment: Moment, text: &str) {
        let tick = self.world().tick;
        self.edited = true;
        self.pristine &= tick > self.journal.first_tick();
        self.journal.doubt_after(tick);
        self.journal.note_change(tick, change);
        self.journal.mark(tick, moment, text);
        self.keep();
    }

    /// The order that the theme's `think` gives for the next tick, if any.
    pub fn think(&mut self) -> Result<Option<Input>, Problem> {
        if !self.setup.rules.has(Hook::Think) || self.is_over() {
            return Ok(None);
        }
        self.ask(|machine| machine.hook(Hook::Think, &[]))?;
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
        self.journal.forget_after(self.world().tick);
        self.tick(&input)?;
        self.journal.push(input, automatic);
        Ok(())
    }

    /// One tick, with its marks if it is new to the journal.
    pub(super) fn tick(&mut self, input: &Input) -> Result<(), Problem> {
        let tick = self.world().tick;
        let heard = self.machine.output.events.len();
        let points =
            |run: &Self| run.setup.theme().score_var.and_then(|var| run.world().vars[var].as_int()).unwrap_or(0);
        let first_time = (tick >= self.journal.known).then(|| (platform::now(), points(self)));
        if let Err(fault) = self.machine.tick(input) {
            let problem = self.machine.problem(&fault);
            self.restore(tick);
            self.replay_until(tick);
            return Err(problem);
        }
        let Some((began, before)) = first_time else { return Ok(()) };
        let gained = points(self).saturating_sub(before);
        let world = &self.machine.world;
        if gained > 0 {
            self.journal.mark(world.tick, Moment::Pickup, format!("Score +{gained}"));
        }
        for event in &self.machine.output.events[heard..] {
            if let Event::Mark(text, loss) = event {
                self.journal.mark(world.tick, if *loss { Moment::Death } else { Moment::Pickup }, text);
            }
        }
        if world.outcome != Outcome::Playing {
            let (moment, word) =
                if world.outcome == Outcome::Won { (Moment::Win, "Won") } else { (Moment::Death, "Lost") };
            let way_out = world.exit.as_ref().map(|exit| format!("On to {}", exit.level));
            let text = way_out.as_deref().unwrap_or(if world.reason.is_empty() { word } else { &world.reason });
            self.journal.mark(world.tick, moment, text);
        }
        self.journal.played(world, &self.setup, platform::time_since(began));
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

    /// Swaps the rules or the level under the run, keeping its state and the inputs to come. A failure changes nothing.
    /// `repainted` cells are taken from the level even where it has not changed.
    pub fn change(&mut self, setup: Setup, repainted: &[LayerCell]) -> Result<(), Problem> {
        let reloaded = !Arc::ptr_eq(&setup.rules, &self.setup.rules);
        let (moment, text) =
            if reloaded { (Moment::Reload, "The rules changed") } else { (Moment::Edit, "The level was edited") };
        if self.is_at_its_start() {
            let mut fresh = Self::new(setup, self.seed)?;
            fresh.machine.plain = self.machine.plain;
            fresh.machine.interface.view = self.machine.interface.view;
            fresh.machine.output.events.clear();
            fresh.journal.entries = std::mem::take(&mut self.journal.entries);
            fresh.journal.version = self.journal.version + 1;
            fresh.rewound = self.rewound;
            if fresh.has_future() {
                fresh.journal.mark(fresh.world().tick, moment, text);
            }
            *self = fresh;
            return Ok(());
        }
        let old_setup = self.setup.clone();
        let old_world = self.world().clone();
        let mut world = old_world.clone();
        world.change(old_setup.theme(), &old_setup.start, setup.theme(), &setup.start, repainted);
        self.install(setup, world);
        if let Err(problem) = self.guarded(|machine| machine.hook(Hook::Edited, &[])) {
            self.install(old_setup, old_world);
            return Err(problem);
        }
        self.machine.output.moves.clear();
        let difference = Difference::between(Some(&old_setup), &self.setup, repainted);
        self.keep_edit(Change::Content(difference), moment, text);
        Ok(())
    }

    /// Loses the run between two ticks. Going back in time undoes it.
    pub fn give_up(&mut self) {
        if !self.is_over() {
            self.machine.world.outcome = Outcome::Lost;
            self.machine.world.reason = "You gave up.".into();
        }
    }

    /// Calls `fire` in an actor's script between ticks, as a live edit.
    pub fn fire(&mut self, actor: ActorId, event: &Value) -> Result<(), Problem> {
        self.guarded(|machine| machine.fire(actor, event))?;
        self.keep_edit(Change::Fire { actor: actor.0, event: event.to_json() }, Moment::Edit, "An object was fired");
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

    /// The inputs so far, played again from the start under the present rules and level.
    pub fn record(&self) -> Result<Recording, Problem> {
        Recording::of(self.setup.clone(), self.seed, &self.inputs())
    }
}
