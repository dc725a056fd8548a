//! A guest's idea of the host's clock, by which it sends each tick's input just in time.

use crate::engine::platform::Time;
use std::collections::VecDeque;
use std::time::Duration;

/// Input is meant to reach the host this long before its tick.
const MARGIN: Duration = Duration::from_millis(20);
/// The round trip is the second longest of so many, which lets one slow ping pass.
const PINGS: usize = 6;
/// The most that it runs ahead. With more, the game is not playable in any case.
const LONGEST_LEAD: Duration = Duration::from_millis(600);
/// A tick that comes further than this from its time sets the clock anew. One that is nearer only nudges it.
const JUMP: Duration = Duration::from_millis(200);
const NUDGE: u32 = 8;

#[derive(Default)]
pub struct HostClock {
    round_trips: VecDeque<Duration>,
    /// When the host's latest tick came, evened out.
    tick_came: Option<Time>,
}

impl HostClock {
    pub fn note_round_trip(&mut self, time: Duration) {
        self.round_trips.push_front(time);
        self.round_trips.truncate(PINGS);
    }

    fn round_trip(&self) -> Duration {
        let mut times = Vec::from(self.round_trips.clone());
        times.sort();
        times.get(times.len().saturating_sub(2)).copied().unwrap_or_default()
    }

    pub fn round_trip_ms(&self) -> u32 {
        self.round_trip().as_millis().try_into().unwrap_or(u32::MAX)
    }

    pub fn note_tick(&mut self, now: Time, tick_length: Duration) {
        let expected = self.tick_came.map(|came| came + tick_length).filter(|expected| expected.abs_diff(now) < JUMP);
        self.tick_came = Some(expected.map_or(now, |expected| (expected * (NUDGE - 1) + now) / NUDGE));
    }

    /// The host has stopped or started.
    pub fn forget_ticks(&mut self) {
        self.tick_came = None;
    }

    /// When to take the input for the tick that is so many after the host's latest. `None` if that is too far ahead.
    pub fn due(&self, ticks_ahead: u32, tick_length: Duration) -> Option<Time> {
        let lead = (self.round_trip() + MARGIN).min(LONGEST_LEAD);
        let is_near = tick_length * ticks_ahead.saturating_sub(2) <= lead + JUMP;
        self.tick_came.filter(|_| is_near).map(|came| (came + tick_length * ticks_ahead).saturating_sub(lead))
    }
}
