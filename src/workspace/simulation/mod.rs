//! The thread that runs scripts, so that none can freeze the window.

mod messages;
mod time;

pub use messages::{Frame, Purpose, Request, Timeline, Travel, Update};

use super::Wake;
use crate::content::input::Input;
use crate::content::value::ActorId;
use crate::draw::Motion;
use crate::problem::Problem;
use crate::script;
use crate::script::output::Point;
use crate::script::trace::Target;
use crate::sim::controls::Controls;
use crate::sim::{Review, Run, Setup};
use crate::world::World;
use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

/// In a game that ticks on orders: how long a move is shown, the pause before a held key repeats, and the computer's pace.
const ORDER: Duration = Duration::from_millis(110);
const FIRST_REPEAT: Duration = Duration::from_millis(260);
const COMPUTER_ORDER: Duration = Duration::from_millis(280);
/// Ticks that follow each other faster than this share a frame.
const FRAME: Duration = Duration::from_millis(12);

struct Simulation {
    updates: Sender<Update>,
    wake: Wake,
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
    speed: f64,
    watched: Vec<Target>,
    time: time::Time,
    helpers: time::Helpers,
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
            wake,
            speed: 1.0,
            watched: Vec::new(),
            time: Default::default(),
            helpers: Default::default(),
        }
        .serve(&inbox);
    });
    (requests, outbox)
}

impl Simulation {
    fn serve(mut self, inbox: &Receiver<Request>) {
        let mut published = Instant::now();
        loop {
            let wait =
                self.next_tick().map_or(Duration::from_secs(3600), |due| due.saturating_duration_since(Instant::now()));
            let first = match inbox.recv_timeout(wait) {
                Err(RecvTimeoutError::Disconnected) => return,
                received => received.ok(),
            };
            // Of a burst of versions, only the last is worth reviewing.
            let mut review = None;
            let mut burst = first.into_iter().chain(inbox.try_iter()).peekable();
            while let Some(request) = burst.next() {
                match request {
                    Request::Travel(Travel::Seek(_))
                        if matches!(burst.peek(), Some(Request::Travel(Travel::Seek(_)))) => {}
                    Request::Review(setup) => review = Some(setup),
                    other => self.handle(other).unwrap_or_else(|problem| self.stall(Some(problem))),
                }
            }
            if self.next_tick().is_some_and(|due| due <= Instant::now()) {
                self.advance().unwrap_or_else(|problem| self.stall(Some(problem)));
            }
            if self.stale && self.next_tick().is_none_or(|due| due.max(Instant::now()) >= published + FRAME) {
                (self.stale, published) = (false, Instant::now());
                self.publish();
                (self.wake)();
            }
            if let Some(setup) = review {
                self.send(Update::Review(setup.clone(), Review::of(&setup)));
                (self.wake)();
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
        rate.map_or(ORDER, |rate| Duration::from_secs_f64((1.0 / rate).min(3600.0))).div_f64(self.speed)
    }

    fn next_tick(&self) -> Option<Instant> {
        let run = self.run.as_ref()?;
        if self.time.rewinding {
            return (run.world().tick > run.journal.first_tick()).then_some(self.due);
        }
        if self.paused || self.stalled || (run.is_over() && self.time.looped.is_none()) {
            return None;
        }
        if self.is_turn_based() && (self.controls.has_taps() || !self.orders.is_empty()) {
            return Some(self.ticked_at);
        }
        (!self.is_turn_based()
            || self.controls.is_holding()
            || !self.thought
            || run.has_future()
            || self.time.looped.is_some())
        .then_some(self.due)
    }

    fn begin(&mut self, setup: Setup, seed: u64, saved: Option<World>) -> Result<(), Problem> {
        (self.run, self.failed_seed, self.motion, self.thought) = (None, Some(seed), Motion::default(), false);
        self.stall(None);
        self.controls.forget_taps();
        self.orders.clear();
        self.time = time::Time { latest: Some(setup.clone()), ..Default::default() };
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
            (Request::Speed(speed), _) => (self.speed, self.due) = (speed, self.due.min(Instant::now() + ORDER)),
            (Request::Watch(targets), _) => self.watched = targets,
            (Request::Release(press), _) => self.controls.release(&press),
            (Request::Change(setup, _), None) => {
                self.failed_seed.map_or(Ok(()), |seed| self.begin(setup, seed, None))?
            }
            (_, None) | (Request::Review(_), _) => {}
            (Request::Travel(travel), Some(_)) => self.travel(travel)?,
            (Request::Change(setup, repainted), Some(_)) => {
                self.change(setup, &repainted)?;
                (self.thought, self.motion) = (false, Motion::default());
                self.stall(None);
            }
            (Request::Rebase(layout), Some(run)) => run.begin_from(layout)?,
            (Request::MarkEdited(edited), Some(run)) => run.edited = edited,
            (Request::Profile(on), Some(run)) => (run.machine.profile, self.stale) = (on.then(Box::default), true),
            (Request::Step, Some(_)) => self.advance()?,
            (Request::Press(press), Some(run)) => self.controls.press(press, run.setup.theme()),
            (Request::Tap(press), Some(run)) => self.controls.tap(press, run.setup.theme()),
            (Request::Track(_), Some(run)) if run.has_future() || self.time.looped.is_some() => {}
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
                self.forecast();
                self.stale = true;
            }
            (Request::TakeBack, Some(run)) => {
                if !run.take_back()? {
                    self.send(Update::Notice("There is nothing to take back since the dice were last rolled."));
                }
                (self.stale, self.thought, self.motion) = (true, true, Motion::default());
                self.time.altered &= self.run.as_ref().is_some_and(Run::has_future);
            }
        }
        Ok(())
    }

    /// One step backwards, along the journal, or into the unknown. Any input takes over.
    fn advance(&mut self) -> Result<(), Problem> {
        if self.time.rewinding {
            self.rewind_step();
            return Ok(());
        }
        let (turn_based, length, tapped) = (self.is_turn_based(), self.tick_length(), self.controls.has_taps());
        let Some(run) = &self.run else { return Ok(()) };
        let given = self.orders.pop_front().unwrap_or_else(|| self.controls.take(run.setup.theme()));
        // A key that only changes what the others do, such as Shift, is no order by itself.
        let idle = Controls::only_modifies(&given, run.setup.theme());
        let replays = idle && run.has_future();
        if let Some(start) = self.loop_start().filter(|_| idle || run.is_over()) {
            self.seek(start);
            self.due = Instant::now() + length;
            return Ok(());
        }
        if !replays && (run.has_future() || self.time.altered || self.time.looped.is_some()) {
            self.take_over()?;
        }
        let Some(run) = &mut self.run else { return Ok(()) };
        let before: Vec<(ActorId, Point)> =
            run.world().actors.iter().map(|actor| (actor.id, [actor.x, actor.y])).collect();
        let given = if turn_based && idle { Input::default() } else { given };
        self.due = self.due.max(if turn_based { Instant::now() + ORDER } else { self.due });
        let thought = if given.is_empty() && !replays { run.think()? } else { None };
        let automatic = thought.is_some() || replays;
        self.thought = given.is_empty() && !automatic;
        if turn_based && self.thought {
            self.stale |= !run.machine.output.events.is_empty();
            return Ok(());
        }
        self.watching(|run| {
            if replays { run.replay_tick().map(drop) } else { run.step_with(thought.unwrap_or(given), automatic) }
        })?;
        let Some(run) = &self.run else { return Ok(()) };
        self.motion = Motion::new(&run.machine.output.moves, &before, run.world(), run.setup.theme());
        (self.ticked_at, self.stale) = (Instant::now(), true);
        self.due = match (turn_based, self.controls.is_holding()) {
            _ if self.loop_start().is_some() => self.ticked_at + time::LOOP_REST,
            // After a hold-up the game goes on at its pace rather than racing to catch up.
            (false, _) => (self.due + length).max(self.ticked_at.checked_sub(length.max(FRAME)).unwrap_or(self.due)),
            (true, true) if !automatic => self.ticked_at + if tapped { FIRST_REPEAT } else { ORDER },
            (true, _) => self.ticked_at + COMPUTER_ORDER.div_f64(self.speed),
        };
        // Playing back stops where the inputs do, so that the player is not thrown into the game unawares.
        if replays && !run.has_future() && !run.is_over() && !turn_based && self.time.looped.is_none() {
            self.paused = true;
            self.send(Update::Halted(None));
        }
        Ok(())
    }

    fn publish(&mut self) {
        let (turn_based, tick_length) = (self.is_turn_based(), self.tick_length());
        let timeline = self.run.as_ref().map(|run| self.timeline(run));
        let Some((run, timeline)) = self.run.as_mut().zip(timeline) else { return };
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
            timeline,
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
