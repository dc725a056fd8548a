//! Runs the playback on the page's own thread, and asks for a frame whenever it has something to do.

use crate::engine::platform::Time;
use crate::play::playback::{Driver, InlineDriver, Instruction, Update};
use std::time::Duration;

pub struct WakingDriver<Wake> {
    inline: InlineDriver,
    wake: Wake,
}

impl<Wake: Fn(Duration)> WakingDriver<Wake> {
    pub fn new(wake: Wake) -> Self {
        Self { inline: InlineDriver::default(), wake }
    }
}

impl<Wake: Fn(Duration)> Driver for WakingDriver<Wake> {
    fn send(&mut self, instruction: Instruction, now: Time) {
        self.inline.send(instruction, now);
        (self.wake)(Duration::ZERO);
    }

    fn receive(&mut self, now: Time) -> Vec<Update> {
        let updates = self.inline.receive(now);
        if let Some(due) = self.inline.next_tick() {
            (self.wake)(due.saturating_sub(now));
        }
        updates
    }
}
