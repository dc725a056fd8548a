//! A run, played at its own pace: forwards by the players' input, along its journal, backwards, or in a loop.
//!
//! This is the half of `play` that calls scripts. It shares nothing with the other half but messages, so that a host
//! can put it on a thread of its own, where no script can freeze the window.

mod aftermath;
mod driver;
mod guessing;
mod job;
mod levels;
mod messages;
mod pacing;
mod probing;
mod steering;
mod travel;

pub use driver::{Driver, InlineDriver, Pacer};
pub use job::Job;
pub use messages::{Frame, Instruction, Purpose, Resumed, RunNumber, Timeline, Update};
pub(super) use pacing::COMPUTER_ORDER;
pub use probing::{LineStop, Lines, Probe};

use super::controls::Controls;
use crate::engine::content::input::Input;
use crate::engine::draw::Motion;
use crate::engine::platform::Time;
use crate::engine::problem::Problem;
use crate::engine::run::{Fork, Run, Setup};
use crate::engine::script::trace::Target;
use crate::engine::world::plane::Area;
use std::collections::VecDeque;

/// Takes instructions and the time, and gives updates and jobs.
pub struct Playback {
    run: Option<Run>,
    number: RunNumber,
    /// The seed of a run to start once its `start` hook has been fixed.
    failed_seed: Option<u64>,
    controls: Controls,
    /// Inputs that the theme's interface has given.
    orders: VecDeque<Input>,
    /// As `Play` last said, or since this has halted by itself.
    paused: bool,
    stalled: bool,
    /// Why it has stalled, until a guest has passed that on to its host.
    untold_failure: Option<Problem>,
    /// The theme's `think` had no order for this position.
    has_thought: bool,
    speed: f64,
    /// The ticks a second that the theme last asked for.
    pace: Option<f64>,
    watched: Vec<Target>,
    probing: probing::Probing,
    travel: travel::Travel,
    earlier: levels::EarlierLevels,
    aftermath: Option<aftermath::Aftermath>,
    guessing: guessing::Guessing,
    /// How many of the run's inputs `Play` has been told of.
    inputs_sent: usize,
    /// What the window's camera shows.
    view: Option<Area>,
    now: Time,
    due: Time,
    ticked_at: Time,
    published_at: Time,
    motion: Motion,
    /// The run has changed since the last frame.
    needs_frame: bool,
    updates: Vec<Update>,
    jobs: Vec<Job>,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            run: None,
            number: 0,
            failed_seed: None,
            controls: Controls::default(),
            orders: VecDeque::new(),
            paused: true,
            stalled: false,
            untold_failure: None,
            has_thought: false,
            speed: 1.0,
            pace: None,
            watched: Vec::new(),
            probing: probing::Probing::default(),
            travel: travel::Travel::default(),
            earlier: levels::EarlierLevels::default(),
            aftermath: None,
            guessing: guessing::Guessing::default(),
            inputs_sent: 0,
            view: None,
            now: Time::ZERO,
            due: Time::ZERO,
            ticked_at: Time::ZERO,
            published_at: Time::ZERO,
            motion: Motion::default(),
            needs_frame: false,
            updates: Vec::new(),
            jobs: Vec::new(),
        }
    }
}

impl Playback {
    pub fn take_updates(&mut self) -> Vec<Update> {
        std::mem::take(&mut self.updates)
    }

    pub fn take_jobs(&mut self) -> Vec<Job> {
        std::mem::take(&mut self.jobs)
    }

    pub fn handle(&mut self, instruction: Instruction, now: Time) {
        self.now = now;
        if let Err(problem) = self.obey(instruction) {
            self.stall(Some(problem));
        }
    }

    /// The latest failure was an interrupt, which nobody need hear of. The run still waits for new content.
    pub fn forget_failure(&mut self) {
        self.updates.retain(|update| !matches!(update, Update::Stalled(Some(_))));
    }

    fn stall(&mut self, problem: Option<Problem>) {
        self.stalled = problem.is_some();
        self.untold_failure.clone_from(&problem);
        self.needs_frame = true;
        self.updates.push(Update::Stalled(problem));
    }

    /// The world has changed without a tick, so nothing is on its way anywhere.
    fn note_jump(&mut self) {
        self.motion = Motion::default();
        self.probing.forget_lines();
        self.has_thought = false;
        self.pace = None;
        self.aftermath = None;
        self.guessing.doubt();
        let left = self.run.as_ref().map_or(0, |run| run.world().tick.saturating_sub(run.journal.first_tick()));
        self.inputs_sent = self.inputs_sent.min(left as usize);
    }

    fn begin(&mut self, setup: Setup, seed: u64, resumed: Option<Resumed>) -> Result<(), Problem> {
        self.run = None;
        self.failed_seed = Some(seed);
        self.note_jump();
        self.stall(None);
        self.controls.forget_taps();
        self.orders.clear();
        self.travel = travel::Travel::under(setup.clone());
        self.view = None;
        let mut run = match resumed {
            Some(Resumed { world, edited }) => {
                let mut run = Run::resume(setup, seed, world);
                run.edited = edited;
                run
            }
            None => Run::new(setup, seed)?,
        };
        run.foresee(&std::mem::take(&mut self.earlier.handed_on));
        self.run = Some(run);
        self.failed_seed = None;
        self.probing.begin_run();
        self.follow_lines();
        // The key that led here is no order for this level until it repeats.
        let waits = self.is_turn_based() && self.controls.is_holding();
        self.due = if waits { self.now + pacing::FIRST_REPEAT } else { self.now };
        Ok(())
    }

    fn obey(&mut self, instruction: Instruction) -> Result<(), Problem> {
        if let Instruction::Hook(hook, args) = &instruction {
            self.follow_hook(*hook, args);
        }
        match (instruction, &mut self.run) {
            (Instruction::Start { number, setup, seed, resumed }, _) => {
                self.number = number;
                self.begin(setup, seed, resumed.map(|resumed| *resumed))?;
            }
            (Instruction::Stop, _) => {
                self.run = None;
                self.failed_seed = None;
                self.controls = Controls::default();
                self.earlier = levels::EarlierLevels::default();
            }
            (Instruction::LeaveOnwards { hands_on }, _) => self.leave_onwards(hands_on),
            (Instruction::LeaveBackwards, _) => self.leave_backwards(),
            (Instruction::Return { number, latest }, _) => self.take_up_earlier(number, latest),
            (Instruction::Review(setup), _) => {
                // Of a burst of versions, only the last is worth reviewing.
                self.jobs.retain(|job| !matches!(job, Job::Review(_)));
                self.jobs.push(Job::Review(setup));
            }
            (Instruction::Pause(paused), _) => {
                self.paused = paused;
                self.due = self.now;
            }
            (Instruction::Speed(speed), _) => self.set_speed(speed),
            (Instruction::Watch(targets), _) => self.watched = targets,
            (Instruction::Probe(probe), _) => {
                self.probing.probe = probe;
                self.needs_frame = true;
            }
            (Instruction::Release(press), _) => self.controls.release(&press),
            (Instruction::Change(setup, _) | Instruction::Restyle(setup), None) => {
                if let Some(seed) = self.failed_seed {
                    self.begin(setup, seed, None)?;
                }
            }
            (_, None) | (Instruction::Network(_), _) => {}
            (Instruction::Change(setup, repainted), Some(_)) => self.change(setup, &repainted)?,
            (Instruction::Restyle(setup), Some(run)) => {
                let was_edited = run.edited;
                self.change(setup, &[])?;
                if let Some(run) = &mut self.run {
                    run.edited = was_edited;
                }
            }
            (Instruction::GiveUp, Some(run)) => {
                run.give_up();
                self.needs_frame = true;
            }
            (Instruction::Foresee(inputs), Some(run)) => {
                run.foresee(&inputs);
                run.rewound = true;
                self.needs_frame = true;
            }
            (Instruction::BeginFrom(layout), Some(run)) => run.begin_from(layout)?,
            (Instruction::Profile(on), Some(run)) => {
                run.machine.profile = on.then(Box::default);
                self.needs_frame = true;
            }
            (Instruction::ChooseObject(object), Some(run)) => {
                self.probing.choose(object, run.world().tick);
                self.needs_frame = true;
            }
            (Instruction::Step, Some(_)) => {
                self.travel.slowed |= !self.is_turn_based();
                self.step()?
            }
            (Instruction::Press(press), Some(run)) => self.controls.press(press, run.setup.theme()),
            (Instruction::Tap(press), Some(run)) => self.controls.tap(press, run.setup.theme()),
            // Moving the pointer is no reason to take over.
            (Instruction::Track(_), Some(run)) if run.has_future() || self.travel.looped.is_some() => {}
            (Instruction::Track(press), Some(_)) => self.controls.update(press),
            (Instruction::Pointer(pointer), Some(run)) => {
                run.machine.interface.pointer = pointer;
                self.needs_frame |= self.is_turn_based();
            }
            (Instruction::View(view), Some(_)) => {
                self.view = Some(view);
                self.needs_frame = true;
            }
            (Instruction::Choose(tick, choice), Some(run)) => {
                if tick == run.world().tick && self.orders.is_empty() {
                    self.orders.push_back(Input::choosing(choice));
                }
            }
            (Instruction::Hook(hook, args), Some(run)) => {
                run.ask(|machine| machine.hook(hook, &args))?;
                self.orders.extend(run.take_orders());
                self.needs_frame = true;
                self.has_thought = false;
            }
            (Instruction::Fire(actor, event), Some(run)) => {
                run.fire(actor, &event)?;
                self.forecast();
                self.needs_frame = true;
            }
            (Instruction::TakeBack, Some(_)) => self.take_back()?,
            (Instruction::Seek(tick), Some(_)) => self.seek(tick),
            (Instruction::StepBack, Some(_)) => self.seek(self.tick().saturating_sub(1)),
            (Instruction::Rewind(on), Some(_)) => {
                self.travel.rewinding = on;
                self.due = self.now;
            }
            (Instruction::TakeOver, Some(_)) => self.take_over()?,
            (Instruction::Loop(stretch), Some(_)) => self.set_loop(stretch),
            (Instruction::Show(inputs, tick), Some(run)) => {
                let first = run.world().tick;
                run.foresee(&inputs);
                run.rewound = true;
                self.forecast();
                self.seek(first + tick);
            }
            (Instruction::ShowEdited(solution, tick), Some(_)) => self.show_edited(&solution, tick)?,
            (Instruction::Adopt(number, _), Some(_)) if number != self.number => {}
            (Instruction::Adopt(_, journal), Some(run)) => {
                run.journal.adopt(&journal);
                self.needs_frame = true;
            }
            (Instruction::Why(target), Some(run)) => {
                self.jobs.push(Job::Why { number: self.number, fork: run.fork(), target })
            }
            (Instruction::Record(purpose), Some(run)) => {
                let setup = self.travel.latest.as_ref().unwrap_or(&run.setup).clone();
                self.jobs.push(Job::Record { purpose, route: None, setup, seed: run.seed, inputs: run.inputs() });
            }
            (Instruction::RecordJourney { route, setup, with_present }, Some(run)) => {
                let mut inputs: Vec<Input> = self.earlier.runs.iter().flat_map(Fork::inputs).cloned().collect();
                inputs.extend(run.inputs().into_iter().filter(|_| with_present));
                let purpose = Purpose::WholeSolution;
                self.jobs.push(Job::Record { purpose, route: Some(route), setup, seed: run.seed, inputs });
            }
        }
        Ok(())
    }

    fn send_frame(&mut self) {
        let turn_based = self.is_turn_based();
        let tick_length = self.tick_length();
        let lines = self.lines_for_frame();
        let Some(run) = &mut self.run else { return };
        run.machine.interface.view = self.view;
        let (from, inputs) = (self.inputs_sent, run.inputs_from(self.inputs_sent));
        self.inputs_sent += inputs.len();
        self.updates.push(Update::Inputs(self.number, from, inputs));
        let mut guessed = self.guessing.shown();
        let mut screen = match &mut guessed {
            Some(guessed) => {
                std::mem::swap(&mut guessed.machine.interface, &mut run.machine.interface);
                let screen = guessed.screen().ok();
                std::mem::swap(&mut guessed.machine.interface, &mut run.machine.interface);
                screen.map_or_else(|| run.screen(), Ok)
            }
            None => run.screen(),
        };
        if let Some(aftermath) = &mut self.aftermath {
            aftermath.run.machine.interface.view = self.view;
            if let (Ok(screen), Ok(later)) = (&mut screen, aftermath.run.screen()) {
                (screen.shapes, screen.aim) = (later.shapes, later.aim);
            }
        }
        let later = self.aftermath.as_mut().map(|aftermath| &mut aftermath.run).or(guessed);
        let later_world = later.as_ref().map(|later| later.world().clone());
        let followed = later.unwrap_or(run).machine.followed_cells();
        self.updates.push(Update::Frame(Box::new(Frame {
            number: self.number,
            setup: run.setup.clone(),
            world: run.world().clone(),
            seed: run.seed,
            screen: screen.clone().unwrap_or_default(),
            motion: self.motion.clone(),
            ticked_at: self.ticked_at,
            tick_length,
            followed,
            later_world,
            turn_based,
            edited: run.edited,
            timeline: self.travel.timeline(run, self.earlier.runs.len()),
            profile: run.machine.profile.is_some().then(|| run.machine.profile_rows()),
            lines,
        })));
        self.updates.push(Update::Events(std::mem::take(&mut run.machine.output.events)));
        if let Some(problem) = screen.err().filter(|_| !self.stalled) {
            self.stalled = true;
            self.untold_failure = Some(problem.clone());
            self.updates.push(Update::Stalled(Some(problem)));
        }
    }
}
