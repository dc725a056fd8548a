//! The thread that runs scripts, so that none can freeze the window.

use super::Wake;
use crate::content::grid::CellPos;
use crate::content::input::{Input, Press};
use crate::content::value::{ActorId, Value};
use crate::draw::Motion;
use crate::problem::Problem;
use crate::script::output::{Event, Point};
use crate::script::{self, Hook};
use crate::sim::controls::Controls;
use crate::sim::{Review, Run, Screen, Setup};
use crate::world::World;
use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

/// In a game that ticks on orders: how long a move is shown, the pause before a held key repeats, and the computer's pace.
const ORDER: Duration = Duration::from_millis(110);
const FIRST_REPEAT: Duration = Duration::from_millis(260);
const COMPUTER_ORDER: Duration = Duration::from_millis(280);

pub enum Request {
    /// Starts a run under a new number, from its level or from a saved world.
    Start {
        number: u64,
        setup: Setup,
        seed: u64,
        saved: Option<World>,
    },
    Stop,
    /// New rules or a new level, with cells to take from the level even where it did not change.
    Change(Setup, Vec<(usize, CellPos)>),
    /// Begins the run again from another layout of its level.
    Rebase(Setup),
    /// Whether a resumed run had been edited before it was saved.
    MarkEdited(bool),
    Review(Setup),
    Pause(bool),
    /// One tick while paused.
    Step,
    Press(Press),
    Release(Press),
    Tap(Press),
    /// An action that follows the pointer.
    Track(Press),
    Pointer(Option<Point>),
    Hook(Hook, Vec<Value>),
    /// Calls `fire` in an actor's script, as a live edit.
    Fire(ActorId, Value),
    TakeBack,
    /// Starts measuring afresh, or stops.
    Profile(bool),
}

/// A run at one moment, with all that it takes to draw it.
pub struct Frame {
    pub number: u64,
    pub setup: Setup,
    pub world: World,
    pub seed: u64,
    pub screen: Screen,
    pub motion: Motion,
    pub ticked_at: Instant,
    pub tick_length: Duration,
    /// The cells that the camera follows, by layer.
    pub followed: Vec<(u8, CellPos)>,
    pub turn_based: bool,
    pub edited: bool,
    /// `None` unless the run is being measured.
    pub profile: Option<Vec<script::profile::Row>>,
}

pub enum Update {
    Frame(Box<Frame>),
    Events(Vec<Event>),
    Review(Setup, Review),
    /// The script error that holds the run up, or `None` once it is gone.
    Stalled(Option<Problem>),
    Notice(&'static str),
}

struct Simulation {
    updates: Sender<Update>,
    run: Option<Run>,
    number: u64,
    /// What to start once its `start` hook has been mended.
    failed_seed: Option<u64>,
    controls: Controls,
    orders: VecDeque<Input>,
    paused: bool,
    stalled: bool,
    /// The theme's `think` had no order for this position.
    thought: bool,
    due: Instant,
    ticked_at: Instant,
    motion: Motion,
    stale: bool,
}

pub fn start(wake: Wake) -> (Sender<Request>, Receiver<Update>) {
    let ((requests, inbox), (updates, outbox)) = (mpsc::channel(), mpsc::channel());
    script::spawn("simulation", move || {
        let (controls, orders, motion, now) = (Controls::default(), VecDeque::new(), Motion::default(), Instant::now());
        let (paused, stalled, thought, stale) = (true, false, false, false);
        Simulation {
            updates,
            run: None,
            number: 0,
            failed_seed: None,
            controls,
            orders,
            paused,
            stalled,
            thought,
            due: now,
            ticked_at: now,
            motion,
            stale,
        }
        .serve(&inbox, &wake);
    });
    (requests, outbox)
}

impl Simulation {
    fn serve(mut self, inbox: &Receiver<Request>, wake: &Wake) {
        loop {
            let wait =
                self.next_tick().map_or(Duration::from_secs(3600), |due| due.saturating_duration_since(Instant::now()));
            let first = match inbox.recv_timeout(wait) {
                Err(RecvTimeoutError::Disconnected) => return,
                received => received.ok(),
            };
            // Of a burst of versions, only the last is worth reviewing.
            let mut review = None;
            for request in first.into_iter().chain(inbox.try_iter()) {
                match request {
                    Request::Review(setup) => review = Some(setup),
                    other => self.handle(other).unwrap_or_else(|problem| self.stall(Some(problem))),
                }
            }
            if self.next_tick().is_some_and(|due| due <= Instant::now()) {
                self.tick().unwrap_or_else(|problem| self.stall(Some(problem)));
            }
            if std::mem::take(&mut self.stale) {
                self.publish();
                wake();
            }
            if let Some(setup) = review {
                self.send(Update::Review(setup.clone(), Review::of(&setup)));
                wake();
            }
        }
    }

    fn send(&self, update: Update) {
        // Nobody listens once the window has closed, and then this thread ends too.
        let _ = self.updates.send(update);
    }

    fn stall(&mut self, problem: Option<Problem>) {
        (self.stalled, self.stale) = (problem.is_some(), true);
        self.send(Update::Stalled(problem));
    }

    fn is_turn_based(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.machine.ticks_per_second == 0.0)
    }

    fn tick_length(&self) -> Duration {
        let rate = self.run.as_ref().map(|run| run.machine.ticks_per_second).filter(|&rate| rate > 0.0);
        rate.map_or(ORDER, |rate| Duration::from_secs_f64((1.0 / rate).min(3600.0)))
    }

    fn next_tick(&self) -> Option<Instant> {
        self.run.as_ref().filter(|run| !run.is_over() && !self.paused && !self.stalled)?;
        if self.is_turn_based() && (self.controls.has_taps() || !self.orders.is_empty()) {
            return Some(self.ticked_at);
        }
        (!self.is_turn_based() || self.controls.is_holding() || !self.thought).then_some(self.due)
    }

    fn begin(&mut self, setup: Setup, seed: u64, saved: Option<World>) -> Result<(), Problem> {
        (self.run, self.failed_seed, self.motion, self.thought) = (None, Some(seed), Motion::default(), false);
        self.stall(None);
        self.controls.forget_taps();
        self.orders.clear();
        self.run = Some(match saved {
            Some(world) => Run::resume(setup, seed, world),
            None => Run::new(setup, seed)?,
        });
        (self.failed_seed, self.due) = (None, Instant::now());
        Ok(())
    }

    fn handle(&mut self, request: Request) -> Result<(), Problem> {
        match (request, &mut self.run) {
            (Request::Start { number, setup, seed, saved }, _) => {
                self.number = number;
                self.begin(setup, seed, saved)?;
            }
            (Request::Stop, _) => (self.run, self.failed_seed, self.controls) = (None, None, Controls::default()),
            (Request::Pause(paused), _) => (self.paused, self.due) = (paused, Instant::now()),
            (Request::Release(press), _) => self.controls.release(&press),
            (Request::Change(setup, _), None) => {
                self.failed_seed.map_or(Ok(()), |seed| self.begin(setup, seed, None))?
            }
            (_, None) | (Request::Review(_), _) => {}
            (Request::Change(setup, repainted), Some(run)) => {
                run.change(setup, &repainted)?;
                (self.thought, self.motion) = (false, Motion::default());
                self.stall(None);
            }
            (Request::Rebase(layout), Some(run)) => run.begin_from(layout)?,
            (Request::MarkEdited(edited), Some(run)) => run.edited = edited,
            (Request::Profile(on), Some(run)) => (run.machine.profile, self.stale) = (on.then(Box::default), true),
            (Request::Step, Some(_)) => self.tick()?,
            (Request::Press(press), Some(run)) => self.controls.press(press, run.setup.theme()),
            (Request::Tap(press), Some(run)) => self.controls.tap(press, run.setup.theme()),
            (Request::Track(press), Some(_)) => self.controls.update(press),
            (Request::Pointer(pointer), Some(run)) => {
                run.machine.interface.pointer = pointer;
                self.stale |= run.machine.ticks_per_second == 0.0;
            }
            (Request::Hook(hook, args), Some(run)) => {
                run.guarded(|machine| machine.hook(hook, &args))?;
                self.orders.extend(run.take_orders());
                (self.stale, self.thought) = (true, false);
            }
            (Request::Fire(actor, event), Some(run)) => {
                run.fire(actor, &event)?;
                self.stale = true;
            }
            (Request::TakeBack, Some(run)) => {
                if !run.take_back()? {
                    self.send(Update::Notice("There is nothing to take back since the dice were last rolled."));
                }
                (self.stale, self.thought, self.motion) = (true, true, Motion::default());
            }
        }
        Ok(())
    }

    fn tick(&mut self) -> Result<(), Problem> {
        let (turn_based, length, tapped) = (self.is_turn_based(), self.tick_length(), self.controls.has_taps());
        let Some(run) = &mut self.run else { return Ok(()) };
        let before: Vec<(ActorId, Point)> =
            run.world().actors.iter().map(|actor| (actor.id, [actor.x, actor.y])).collect();
        let given = self.orders.pop_front().unwrap_or_else(|| self.controls.take(run.setup.theme()));
        // A key that only changes what the others do, such as Shift, is no order by itself.
        let given =
            if turn_based && Controls::only_modifies(&given, run.setup.theme()) { Input::default() } else { given };
        self.due = self.due.max(if turn_based { Instant::now() + ORDER } else { self.due });
        let thought = if given.is_empty() { run.think()? } else { None };
        let automatic = thought.is_some();
        self.thought = given.is_empty() && !automatic;
        if turn_based && self.thought {
            self.stale |= !run.machine.output.events.is_empty();
            return Ok(());
        }
        run.step_with(thought.unwrap_or(given), automatic)?;
        self.motion = Motion::new(&run.machine.output.moves, &before, run.world(), run.setup.theme());
        (self.ticked_at, self.stale) = (Instant::now(), true);
        self.due = match (turn_based, self.controls.is_holding()) {
            // After a hold-up the game goes on at its pace rather than racing to catch up.
            (false, _) => (self.due + length).max(self.ticked_at.checked_sub(length).unwrap_or(self.due)),
            (true, true) if !automatic => self.ticked_at + if tapped { FIRST_REPEAT } else { ORDER },
            (true, _) => self.ticked_at + COMPUTER_ORDER,
        };
        Ok(())
    }

    fn publish(&mut self) {
        let (turn_based, tick_length) = (self.is_turn_based(), self.tick_length());
        let Some(run) = &mut self.run else { return };
        let (screen, followed) = (run.screen(), run.machine.followed_cells());
        let frame = Frame {
            number: self.number,
            setup: run.setup.clone(),
            world: run.world().clone(),
            seed: run.seed,
            screen: screen.clone().unwrap_or_default(),
            motion: self.motion.clone(),
            ticked_at: self.ticked_at,
            tick_length,
            followed,
            turn_based,
            edited: run.edited,
            profile: run.machine.profile.as_ref().map(|_| run.machine.profile_rows()),
        };
        let events = std::mem::take(&mut run.machine.output.events);
        self.send(Update::Frame(Box::new(frame)));
        self.send(Update::Events(events));
        if let Some(problem) = screen.err().filter(|_| !self.stalled) {
            self.stalled = true;
            self.send(Update::Stalled(Some(problem)));
        }
    }
}
