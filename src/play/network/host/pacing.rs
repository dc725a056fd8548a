//! When the host makes a tick, and whose input goes into it.

use super::Host;
use super::people::Attendee;
use crate::engine::content::input::Input;
use crate::engine::platform::Time;
use crate::engine::problem::Problem;
use crate::engine::run::Turn;
use crate::play::network::feed::Written;
use crate::play::network::limits::RUN_TICKS;
use crate::play::network::messages::Deed;
use crate::play::network::{NOT_YOUR_TURN, as_player};
use crate::play::playback::Instruction;

/// Written input is played as fast as it can be, but the guests hear of it after this many ticks.
const MOST_AT_ONCE: usize = 200;

/// Where the next tick's input comes from.
#[derive(Clone, Copy)]
pub(super) enum Source {
    /// Whatever each seat has by then.
    AllSeats,
    /// An order of the guest at this place.
    Guest(usize),
    Own,
    Computer,
    /// No tick: the ending plays out.
    Aftermath,
}

impl Host {
    pub(super) fn is_windowless(&self) -> bool {
        self.people[0].written.is_some()
    }

    fn players(&self) -> impl Iterator<Item = (usize, &Attendee)> {
        let seats = self.playback.run().map_or(0, |run| run.setup.seats());
        self.people.iter().enumerate().filter(move |(_, person)| person.seat.is_some_and(|seat| seat <= seats))
    }

    /// Those whose turn it is. A question on the computer's turn that it does not answer is everyone's.
    fn acting(&self) -> impl Iterator<Item = (usize, &Attendee)> {
        let has_turn = |person: &Attendee| person.seat.is_some_and(|seat| self.turn.includes(seat));
        let is_asking = self.playback.run().is_some_and(|run| run.world().question().is_some());
        let is_open = is_asking && !self.players().any(|(_, person)| has_turn(person));
        self.players().filter(move |(_, person)| is_open || has_turn(person))
    }

    /// No person plays by hand, so nobody needs the game's own pace.
    fn is_hurried(&self) -> bool {
        self.is_windowless() && self.players().all(|(_, person)| person.written.is_some())
    }

    /// One without whom the run must not go on.
    pub(super) fn missed(&self) -> Option<&Attendee> {
        self.playback.run().filter(|run| !run.is_over())?;
        self.acting().map(|(_, person)| person).find(|person| person.is_missing())
    }

    fn may_tick(&self) -> bool {
        let is_timed = !self.playback.is_stepwise() && !self.is_hurried();
        let has_begun = self.history.as_ref().is_some_and(|history| history.ticks_played() > 0);
        // Until the level has been told who sits where, it may give a turn to the wrong hands.
        let is_seated = self.content.due().is_none() || is_timed && has_begun;
        !self.playback.is_waiting() && self.missed().is_none() && is_seated && !self.is_at_its_limit()
    }

    pub(super) fn is_at_its_limit(&self) -> bool {
        self.history.as_ref().is_some_and(|history| history.ticks_played() >= RUN_TICKS)
    }

    fn acting_written(&self) -> impl Iterator<Item = &Written> {
        self.acting().filter_map(|(_, person)| person.written.as_ref())
    }

    /// Written input gives the same run however it arrives, so a host that has it too waits for each word.
    fn awaits_a_word(&self) -> bool {
        self.is_windowless() && self.acting_written().any(Written::is_awaited)
    }

    pub(super) fn next_step(&self) -> Option<(Time, Source)> {
        if self.playback.run()?.is_over() {
            return self.playback.next_tick().map(|due| (due, Source::Aftermath));
        }
        if !self.may_tick() || self.awaits_a_word() {
            return None;
        }
        let paced = if self.is_hurried() { Time::ZERO } else { self.playback.due() };
        let has_words = self.acting_written().any(Written::has_words);
        if !self.playback.is_stepwise() {
            let is_idle = self.acting().next().is_none();
            let has_any_left =
                self.players().any(|(_, person)| !person.written.as_ref().is_some_and(Written::is_used_up));
            return (!self.is_hurried() || has_words || is_idle && has_any_left).then_some((paced, Source::AllSeats));
        }
        let of_guest = self.acting().find(|(_, person)| !person.pressed.is_empty());
        let is_own = self.acting().any(|(index, person)| index == 0 && person.written.is_none());
        let is_computers = self.acting().all(|(_, person)| person.seat.is_none_or(|seat| !self.turn.includes(seat)));
        let steps = [
            of_guest.map(|(index, _)| (Time::ZERO, Source::Guest(index))),
            self.playback.next_tick().filter(|_| is_own).map(|due| (due, Source::Own)),
            (is_computers && !self.playback.has_thought()).then_some((paced, Source::Computer)),
            has_words.then_some((paced, Source::AllSeats)),
        ];
        steps.into_iter().flatten().min_by_key(|(due, _)| *due)
    }

    pub(super) fn has_used_all_input(&self) -> bool {
        self.is_hurried() && self.may_tick() && !self.awaits_a_word() && self.next_step().is_none()
    }

    pub(super) fn make_due_ticks(&mut self) {
        for _ in 0..if self.is_hurried() { MOST_AT_ONCE } else { 1 } {
            let Some((_, source)) = self.next_step().filter(|(due, _)| *due <= self.now) else { return };
            let found = self.input_from(source);
            let Some((input, automatic)) = self.playback.attempt(|_| found).flatten() else { continue };
            if self.playback.attempt(|playback| playback.play_tick(input.clone(), automatic)).is_none() {
                return;
            }
            let giver = match source {
                Source::Guest(index) => self.people[index].seat,
                Source::Own => self.people[0].seat,
                _ => None,
            };
            self.streak = (giver, if giver == self.streak.0 { self.streak.1 + 1 } else { 1 });
            let word = input.to_string();
            self.note(if automatic { Deed::Thought(word) } else { Deed::Tick(word) }, Some(input));
            self.drop_orders_out_of_turn();
            if self.is_at_its_limit() {
                self.notify_all(&format!(
                    "This run has reached the limit of {RUN_TICKS} ticks. Save it, and host it anew."
                ));
            }
        }
    }

    /// A word as its seat's own, whichever player it names. One that the rules no longer know is no input.
    fn read_word(&mut self, index: usize, word: &str) -> Input {
        let Some((run, seat)) = self.playback.run().zip(self.people[index].seat) else { return Input::default() };
        match Input::parse(word, run.setup.theme()) {
            Ok(input) => as_player(&input, run.setup.player_of(seat)),
            Err(why) => {
                if self.people[index].refused_word.replace(word.into()).as_deref() != Some(word) {
                    self.notify(index, &format!("Your input `{word}` is left out: {why}."));
                }
                Input::default()
            }
        }
    }

    /// With whether `think` has given it. `None` makes no tick.
    fn input_from(&mut self, source: Source) -> Result<Option<(Input, bool)>, Problem> {
        let Some(world) = self.playback.run().map(|run| run.world()) else { return Ok(None) };
        let (tick, is_asking) = (world.tick, world.question().is_some());
        Ok(match source {
            Source::Aftermath => {
                self.playback.advance(self.now);
                None
            }
            Source::Computer => self.playback.think()?.map(|order| (order, true)),
            Source::Own => {
                let order = self.playback.take_own_order()?;
                order.map(|(input, automatic)| (self.read_word(0, &input.to_string()), automatic))
            }
            Source::Guest(index) => self.people[index].pressed.take_next().and_then(|given| {
                // Where all may move at once, a key counts even if someone else's came between.
                let is_stale = given.tick != tick && (self.turn != Turn::Everyone || given.automatic || is_asking);
                let input = self.read_word(index, &given.word);
                let fits = !input.is_empty() && (!is_asking || input.choice().is_some());
                (fits && !is_stale).then_some((input, given.automatic))
            }),
            Source::AllSeats => {
                let input = self.input_of_all_seats(tick);
                let thought = if input.is_empty() { self.playback.think()? } else { None };
                Some(thought.map_or((input, false), |order| (order, true)))
            }
        })
    }

    fn input_of_all_seats(&mut self, tick: u64) -> Input {
        let mut acting: Vec<usize> = self.acting().map(|(index, _)| index).collect();
        acting.sort_by_key(|&index| self.people[index].seat);
        let is_timed = !self.playback.is_stepwise();
        let mut presses = Vec::new();
        for index in acting {
            let person = &mut self.people[index];
            let word = match &mut person.written {
                Some(written) => written.take_next(),
                None if !is_timed => None,
                None if index == 0 => Some(self.playback.take_own_input().to_string()),
                None => person.pressed.take_due(tick).map(|given| given.word),
            };
            if let Some(word) = word {
                presses.extend_from_slice(self.read_word(index, &word).presses());
            }
        }
        presses.into_iter().collect()
    }

    fn is_acting(&self, index: usize) -> bool {
        self.acting().any(|(acting, _)| acting == index)
    }

    /// What is given out of turn does not wait for the turn.
    fn drop_orders_out_of_turn(&mut self) -> bool {
        for index in 1..self.people.len() {
            if !self.people[index].pressed.is_empty() && !self.is_acting(index) {
                self.people[index].pressed.clear();
            }
        }
        !self.is_acting(0) && self.playback.forget_own_orders()
    }

    pub(super) fn refuse_own_orders_out_of_turn(&mut self) {
        if self.drop_orders_out_of_turn() && self.playback.is_stepwise() && self.people[0].seat.is_some() {
            self.notify(0, NOT_YOUR_TURN);
        }
    }

    /// Only within one's own turn, and not past anyone else's order or an edit.
    pub(super) fn take_back(&mut self, index: usize) {
        let (giver, ticks) = self.streak;
        let is_own = giver.is_some() && giver == self.people[index].seat && self.is_acting(index);
        let before = self.history.as_ref().filter(|history| is_own && history.has_order_within(ticks));
        let before = before.map(|history| history.tick());
        if before.is_some() && self.playback.is_stepwise() {
            self.playback.handle(Instruction::TakeBack, self.now);
        }
        match before.zip(self.playback.run().map(|run| run.world().tick)).filter(|(before, now)| now < before) {
            Some((before, now)) => {
                self.streak.1 -= (before - now) as usize;
                self.note(Deed::Back(now), None);
            }
            None => self.notify(
                index,
                "You can take back your own orders of this turn, until dice are rolled or the game is changed.",
            ),
        }
    }
}
