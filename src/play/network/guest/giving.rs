//! A guest's own input: taking it at the right moment, and sending it at a rate that the host allows.

use super::Guest;
use crate::engine::content::input::Input;
use crate::engine::platform::Time;
use crate::play::network::limits::GUEST_MESSAGE_BYTES;
use crate::play::network::messages::{Given, ToHost};
use crate::play::network::{NOT_YOUR_TURN, Report, as_player, feed};
use std::time::Duration;

const BETWEEN_MESSAGES: Duration = Duration::from_millis(8);
/// However fast a game ticks, rolling back plays no more than this again.
const MOST_GUESSES: usize = 128;
/// What a word takes in a message besides its letters, at most.
const AROUND_A_WORD: usize = 64;

#[derive(Default)]
pub(super) struct Giving {
    unsent: Vec<Given>,
    next_message: Time,
    /// An order is on its way, and the next has to wait for what comes of it.
    awaits_step: bool,
    /// Written input: all that there is so far, whether that is all, and how much of it this link has carried.
    words: Option<Vec<(String, usize)>>,
    is_complete: bool,
    sent: (usize, bool),
    has_said_ready: bool,
}

impl Giving {
    pub fn write(&mut self, inputs: &[Input], is_last: bool) {
        self.words.get_or_insert_default().extend(feed::words_of(inputs));
        self.is_complete = is_last;
    }

    /// Over a new link.
    pub fn begin_again(&mut self) {
        self.sent = (0, false);
        self.has_said_ready = false;
    }

    pub fn forget_run(&mut self) {
        self.unsent.clear();
        self.awaits_step = false;
    }

    pub fn note_step(&mut self) {
        self.awaits_step = false;
    }

    fn has_words_to_send(&self) -> bool {
        self.words.as_ref().is_some_and(|words| self.sent != (words.len(), self.is_complete))
    }
}

/// How many of these words one message can carry.
fn fitting<'a>(words: impl Iterator<Item = &'a String>) -> usize {
    let mut bytes = AROUND_A_WORD * 2;
    let fits = |word: &&String| {
        bytes += word.len() + AROUND_A_WORD;
        bytes <= GUEST_MESSAGE_BYTES
    };
    words.take_while(fits).count().max(1)
}

impl Guest {
    /// The host has the last word on this too.
    pub(super) fn is_acting(&self) -> bool {
        let Some((run, seat)) = self.playback.run().zip(self.lobby.own_seat()) else { return false };
        let is_someones =
            self.lobby.people.iter().filter_map(|person| person.seat).any(|seat| self.turn.includes(seat));
        let is_open = run.world().question().is_some() && !is_someones;
        seat <= run.setup.seats() && (self.turn.includes(seat) || is_open) && !run.is_over()
    }

    pub(super) fn refuse_orders_out_of_turn(&mut self) {
        let is_refused = !self.is_acting() && self.playback.forget_own_orders();
        if is_refused && self.playback.is_stepwise() && self.lobby.own_seat().is_some() {
            self.playback.report(Report::Notice(NOT_YOUR_TURN.into()));
        }
    }

    pub(super) fn next_input(&self) -> Option<Time> {
        if self.playback.run()?.is_over() {
            return self.playback.next_tick();
        }
        let is_by_hand = self.is_joined() && !self.introduction.is_written && !self.is_astray;
        if !is_by_hand || !self.is_acting() || self.playback.is_waiting() {
            return None;
        }
        match self.playback.guesses() {
            _ if self.playback.is_stepwise() => self.playback.next_tick().filter(|_| !self.giving.awaits_step),
            guesses @ ..MOST_GUESSES => self.clock.due(guesses as u32 + 1, self.playback.tick_length()),
            _ => None,
        }
    }

    pub(super) fn take_input(&mut self) {
        let Some(run) = self.playback.run().filter(|run| !run.is_over()) else {
            return self.playback.advance(self.now);
        };
        let (tick, player) = (run.world().tick, run.setup.player_of(self.lobby.own_seat().unwrap_or(1)));
        if self.playback.is_stepwise() {
            let Some((order, automatic)) = self.playback.attempt(|playback| playback.take_own_order()).flatten() else {
                return;
            };
            self.giving.unsent.push(Given { tick, word: as_player(&order, 1).to_string(), automatic });
            self.giving.awaits_step = true;
        } else {
            let own = self.playback.take_own_input();
            let tick = tick + self.playback.guesses() as u64;
            let given = Given { tick, word: as_player(&own, 1).to_string(), automatic: false };
            self.giving.unsent.extend((!own.is_empty()).then_some(given));
            self.playback.guess(as_player(&own, player));
        }
    }

    /// One whose input is written is ready once that has been read, and found sound.
    pub(super) fn next_sending(&self) -> Option<Time> {
        let giving = &self.giving;
        let can_be_ready = !giving.has_said_ready && (giving.words.is_some() || !self.introduction.is_written);
        let has_any = can_be_ready || giving.has_words_to_send() || !giving.unsent.is_empty();
        (self.is_joined() && has_any).then_some(giving.next_message)
    }

    pub(super) fn send_input(&mut self) {
        let giving = &mut self.giving;
        giving.next_message = self.now + BETWEEN_MESSAGES;
        let message = match &giving.words {
            Some(all) if giving.has_words_to_send() => {
                let (from, rest) = (giving.sent.0, &all[giving.sent.0..]);
                let words = &rest[..fitting(rest.iter().map(|(word, _)| word)).min(rest.len())];
                let is_last = giving.is_complete && words.len() == rest.len();
                giving.sent = (from + words.len(), is_last);
                ToHost::Words { from, words: words.into(), is_last }
            }
            _ if !giving.has_said_ready => {
                giving.has_said_ready = true;
                ToHost::Ready
            }
            _ => {
                let count = fitting(giving.unsent.iter().map(|given| &given.word));
                ToHost::Inputs(
                    self.history.as_ref().map_or(0, |history| history.run),
                    giving.unsent.drain(..count).collect(),
                )
            }
        };
        self.send(&message);
    }
}
