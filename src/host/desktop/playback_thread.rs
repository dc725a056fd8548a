//! Runs a `Playback` on a thread of its own, so that no script can freeze the window, and its jobs on others.

use super::latest::Latest;
use super::system::{self, Wake};
use crate::engine::platform::Time;
use crate::engine::script::{self, Interrupt};
use crate::play::playback::{Driver, Instruction, Job, Pacer, Playback, Update};
use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::time::Duration;

/// A forecast runs this long even when a newer change is waiting, so that a moving slider still shows trails.
const FORECAST_SLICE: Duration = Duration::from_millis(100);
/// Scripts that have been at one piece of work for this long are stopped for new content. Shorter work is left to end, so
/// that a game runs on under a moving slider.
const PATIENCE: Duration = Duration::from_millis(100);

/// The way to a thread that has yet to start. `None` ends the thread.
pub struct Mailbox {
    pub sender: Sender<Option<Instruction>>,
    pub inbox: Receiver<Option<Instruction>>,
}

impl Default for Mailbox {
    fn default() -> Self {
        let (sender, inbox) = mpsc::channel();
        Self { sender, inbox }
    }
}

/// The window's end of the thread, which ends when this is dropped.
pub struct PlaybackThread {
    instructions: Sender<Option<Instruction>>,
    updates: Receiver<Update>,
    /// How many instructions are on their way that make the running scripts pointless.
    replacements: Arc<AtomicUsize>,
    wake: Wake,
}

fn replaces_content(instruction: &Instruction) -> bool {
    matches!(
        instruction,
        Instruction::Start { .. } | Instruction::Stop | Instruction::Change(..) | Instruction::Return { .. }
    )
}

impl PlaybackThread {
    pub fn start(wake: Wake) -> Self {
        Self::with(Mailbox::default(), wake, Playback::default)
    }

    /// The same for any pacer, which is made on the thread.
    pub fn with<P: Pacer>(mailbox: Mailbox, wake: Wake, pacer: impl FnOnce() -> P + Send + 'static) -> Self {
        let Mailbox { sender: instructions, inbox } = mailbox;
        let (sender, updates) = mpsc::channel();
        let outbox = Outbox { sender, wake: wake.clone() };
        let replacements = Arc::<AtomicUsize>::default();
        let waiting = replacements.clone();
        system::spawn("playback", move || serve(&mut pacer(), &inbox, &outbox, &waiting));
        Self { instructions, updates, replacements, wake }
    }
}

impl Driver for PlaybackThread {
    fn send(&mut self, instruction: Instruction, _now: Time) {
        self.replacements.fetch_add(replaces_content(&instruction).into(), Relaxed);
        // A thread that has died is noticed, and replaced, in `receive`.
        let _ = self.instructions.send(Some(instruction));
    }

    fn receive(&mut self, _now: Time) -> Vec<Update> {
        let mut updates = Vec::new();
        loop {
            match self.updates.try_recv() {
                Ok(update) => updates.push(update),
                Err(TryRecvError::Empty) => return updates,
                Err(TryRecvError::Disconnected) => {
                    *self = Self::start(self.wake.clone());
                    let notice =
                        "The run stopped because of a fault in Rockery. Your edits are safe; R starts it again.";
                    updates.push(Update::Notice(notice));
                }
            }
        }
    }
}

impl Drop for PlaybackThread {
    fn drop(&mut self) {
        self.replacements.fetch_add(1, Relaxed);
        let _ = self.instructions.send(None);
    }
}

#[derive(Clone)]
struct Outbox {
    sender: Sender<Update>,
    wake: Wake,
}

impl Outbox {
    fn send(&self, update: Update) {
        if self.sender.send(update).is_ok() {
            (self.wake)();
        }
    }
}

/// A thread for each kind of job.
struct Helpers {
    forecast: Latest,
    why: Latest,
    recording: Latest,
}

impl Helpers {
    fn start(&self, job: Job, outbox: &Outbox) {
        let helper = match job {
            Job::Forecast { .. } => &self.forecast,
            Job::Why { .. } => &self.why,
            Job::Record { .. } => &self.recording,
            // It is short, and must not be overtaken by the frames of a later level.
            Job::Review(_) => return outbox.send(job.run(|| true)),
        };
        let outbox = outbox.clone();
        helper.submit(move |(), wanted| {
            let deadline = system::now() + FORECAST_SLICE;
            outbox.send(job.run(|| wanted() || system::now() < deadline));
        });
    }
}

/// Does `work`, unless it takes long and new content comes. True if it was stopped.
fn until_replaced(replacements: &Arc<AtomicUsize>, work: impl FnOnce()) -> bool {
    let (replacements, deadline) = (replacements.clone(), system::now() + PATIENCE);
    let was_stopped = Rc::new(Cell::new(false));
    let stopped = was_stopped.clone();
    let interrupt: Interrupt = Rc::new(move || {
        stopped.set(replacements.load(Relaxed) > 0 && system::now() > deadline);
        stopped.get()
    });
    script::interruptible(Some(interrupt), work);
    was_stopped.get()
}

fn serve(
    pacer: &mut dyn Pacer,
    inbox: &Receiver<Option<Instruction>>,
    outbox: &Outbox,
    replacements: &Arc<AtomicUsize>,
) {
    let helpers =
        Helpers { forecast: Latest::new("forecast"), why: Latest::new("why"), recording: Latest::new("recording") };
    loop {
        let wait = pacer.next_tick().map_or(Duration::from_secs(3600), |due| due.saturating_sub(system::now()));
        let first = match inbox.recv_timeout(wait) {
            Err(RecvTimeoutError::Disconnected) => return,
            received => received.ok(),
        };
        let mut burst = first.into_iter().chain(inbox.try_iter()).peekable();
        while let Some(instruction) = burst.next() {
            let Some(instruction) = instruction else { return };
            let is_overtaken =
                matches!((&instruction, burst.peek()), (Instruction::Seek(_), Some(Some(Instruction::Seek(_)))));
            replacements.fetch_sub(replaces_content(&instruction).into(), Relaxed);
            if matches!(instruction, Instruction::Change(_, ref repainted) if !repainted.is_empty()) {
                // The next version would not bring these cells again.
                pacer.handle(instruction, system::now());
            } else if !is_overtaken && until_replaced(replacements, || pacer.handle(instruction, system::now())) {
                pacer.playback().forget_failure();
            }
        }
        let play = || {
            pacer.advance(system::now());
            pacer.publish(system::now());
        };
        if until_replaced(replacements, play) {
            pacer.playback().forget_failure();
        }
        for update in pacer.playback().take_updates() {
            outbox.send(update);
        }
        for job in pacer.playback().take_jobs() {
            helpers.start(job, outbox);
        }
    }
}
