//! The way from `Play` to a `Playback`, which may be on another thread.

use super::Playback;
use super::messages::{Instruction, Update};
use crate::engine::platform::Time;

/// Keeps a `Playback` going, and does its jobs.
pub trait Driver {
    fn send(&mut self, instruction: Instruction, now: Time);
    /// All that has happened since the last call.
    fn receive(&mut self, now: Time) -> Vec<Update>;
}

/// What a driver keeps going: a `Playback` by itself, or one that a network game steers.
pub trait Pacer {
    fn handle(&mut self, instruction: Instruction, now: Time);
    /// When `advance` has something to do, unless an instruction comes first.
    fn next_tick(&self) -> Option<Time>;
    fn advance(&mut self, now: Time);
    /// For its updates and jobs.
    fn playback(&mut self) -> &mut Playback;

    fn publish(&mut self, now: Time) {
        let next_tick = self.next_tick();
        self.playback().publish_before(next_tick, now);
    }
}

impl Pacer for Playback {
    fn handle(&mut self, instruction: Instruction, now: Time) {
        Self::handle(self, instruction, now);
    }

    fn next_tick(&self) -> Option<Time> {
        Self::next_tick(self)
    }

    fn advance(&mut self, now: Time) {
        Self::advance(self, now);
    }

    fn playback(&mut self) -> &mut Playback {
        self
    }
}

/// Does everything on the caller's thread, so that what is due by `now` has happened when `receive` returns.
#[derive(Default)]
pub struct InlineDriver(Playback);

impl InlineDriver {
    /// When `receive` next has something to do, unless an instruction comes first.
    pub fn next_tick(&self) -> Option<Time> {
        self.0.next_tick()
    }
}

impl Driver for InlineDriver {
    fn send(&mut self, instruction: Instruction, now: Time) {
        self.0.handle(instruction, now);
    }

    fn receive(&mut self, now: Time) -> Vec<Update> {
        while self.0.next_tick().is_some_and(|due| due <= now) {
            self.0.advance(now);
        }
        self.0.publish(now);
        let mut updates = self.0.take_updates();
        updates.extend(self.0.take_jobs().into_iter().map(|job| job.run(|| true)));
        updates
    }
}
