//! When a tick is due, which input it gets, and when a frame is worth sending.

use super::{Playback, Update};
use crate::engine::content::input::Input;
use crate::engine::draw::Motion;
use crate::engine::platform::Time;
use crate::engine::problem::Problem;
use crate::play::controls::Controls;
use std::time::Duration;

/// In a game that ticks on orders: how long a move is shown, the pause before a held key repeats, and the computer's pace.
const ORDER: Duration = Duration::from_millis(110);
pub(super) const FIRST_REPEAT: Duration = Duration::from_millis(260);
pub const COMPUTER_ORDER: Duration = Duration::from_millis(280);
/// Ticks that follow each other faster than this share a frame.
const FRAME: Duration = Duration::from_millis(12);
/// A loop rests this long on its last tick.
const LOOP_REST: Duration = Duration::from_millis(450);
/// Playing back shows a question for this long.
const READING: Duration = Duration::from_millis(1200);

/// Where a tick's input comes from.
pub(super) enum Giver {
    Player(Input),
    /// The theme's `think`.
    Computer(Input),
    Journal,
}

impl Playback {
    pub(super) fn is_turn_based(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.machine.ticks_per_second == 0.0)
    }

    pub(super) fn is_asking(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.world().question().is_some())
    }

    pub(in crate::play) fn tick_length(&self) -> Duration {
        let of_rules = self.run.as_ref().map(|run| run.machine.ticks_per_second).filter(|&rate| rate > 0.0);
        let rate = of_rules.map(|of_rules| self.pace.filter(|&asked| asked > 0.0).unwrap_or(of_rules));
        rate.map_or(ORDER, |rate| Duration::from_secs_f64((1.0 / rate).min(3600.0))).div_f64(self.speed)
    }

    pub(super) fn set_speed(&mut self, speed: f64) {
        self.speed = speed;
        self.due = self.due.min(self.now + ORDER);
    }

    /// When `advance` has something to do, unless an instruction comes first.
    pub fn next_tick(&self) -> Option<Time> {
        let run = self.run.as_ref()?;
        let loops = self.travel.looped.is_some();
        if self.travel.rewinding {
            return (run.world().tick > run.journal.earliest_tick()).then_some(self.due);
        }
        if self.paused || self.stalled {
            return None;
        }
        if run.is_over() && !loops {
            return self.aftermath.as_ref().filter(|aftermath| aftermath.ticks_left > 0).map(|_| self.due);
        }
        if self.is_asking() {
            let is_answered = !self.orders.is_empty();
            return is_answered
                .then_some(self.ticked_at)
                .or((!self.has_thought || run.has_future() || loops).then_some(self.due));
        }
        if !self.is_turn_based() {
            return Some(self.due);
        }
        if self.controls.has_taps() || !self.orders.is_empty() {
            return Some(self.ticked_at);
        }
        (self.controls.is_holding() || !self.has_thought || run.has_future() || loops).then_some(self.due)
    }

    /// Makes one step, if one is due.
    pub fn advance(&mut self, now: Time) {
        self.now = now;
        if self.next_tick().is_some_and(|due| due <= now)
            && let Err(problem) = self.step()
        {
            self.stall(Some(problem));
        }
    }

    /// Adds a frame to the updates, unless nothing has changed or another tick is about to come.
    pub fn publish(&mut self, now: Time) {
        self.publish_before(self.next_tick(), now);
    }

    pub(in crate::play) fn publish_before(&mut self, next_tick: Option<Time>, now: Time) {
        if self.needs_frame && next_tick.is_none_or(|due| due.max(now) >= self.published_at + FRAME) {
            self.needs_frame = false;
            self.published_at = now;
            self.send_frame();
        }
    }

    /// One step backwards, along the journal, or into the unknown. Any input takes over.
    pub(super) fn step(&mut self) -> Result<(), Problem> {
        if self.travel.rewinding {
            self.rewind_step();
            return Ok(());
        }
        if self.aftermath.is_some() && self.travel.looped.is_none() {
            self.aftermath_step();
            return Ok(());
        }
        let (was_tapped, was_asking) = (self.controls.has_taps(), self.is_asking());
        let Some(giver) = self.next_giver()? else { return Ok(()) };
        let is_players = matches!(giver, Giver::Player(_));
        let replays = matches!(giver, Giver::Journal);
        self.travel.computer_has_played |= matches!(giver, Giver::Computer(_));
        self.travel.person_has_played |= matches!(&giver, Giver::Player(input) if !input.is_empty());
        self.travel.slowed |= self.speed < 1.0 && !self.is_turn_based();
        self.make_tick(giver)?;
        self.begin_aftermath();
        if was_asking {
            self.due = self.now;
        }
        self.due = self.due_after_tick(is_players, was_tapped);
        // Playing back stops where the inputs do, so that the player is not thrown into the game unawares.
        let is_at_the_end = self.run.as_ref().is_some_and(|run| !run.has_future() && !run.is_over());
        if replays && is_at_the_end && !self.is_turn_based() && self.travel.looped.is_none() {
            self.paused = true;
            self.updates.push(Update::Halted(None));
        }
        Ok(())
    }

    /// `None` when there is no tick to make: a loop has gone back to its start, or nobody has an order.
    pub(super) fn next_giver(&mut self) -> Result<Option<Giver>, Problem> {
        // A question waits for its answer as a game of turns does for an order, and the game's keys do not give it.
        let is_asking = self.is_asking();
        let turn_based = self.is_turn_based() || is_asking;
        let Some(run) = &self.run else { return Ok(None) };
        if is_asking {
            self.controls.forget_taps();
        }
        let held = || if is_asking { Input::default() } else { self.controls.take(run.setup.theme()) };
        let given = self.orders.pop_front().unwrap_or_else(held);
        // A key that only changes what the others do, such as Shift, is no order by itself.
        let is_idle = Controls::only_modifies(&given, run.setup.theme());
        if let Some(start) = self.loop_start().filter(|_| is_idle || run.is_over()) {
            self.seek(start);
            self.due = self.now + self.tick_length();
            return Ok(None);
        }
        if turn_based {
            self.due = self.due.max(self.now + ORDER);
        }
        self.has_thought = false;
        if is_idle && run.has_future() {
            return Ok(Some(Giver::Journal));
        }
        if run.has_future() || self.travel.altered || self.travel.looped.is_some() {
            self.take_over()?;
        }
        let given = if turn_based && is_idle { Input::default() } else { given };
        let Some(run) = self.run.as_mut().filter(|_| given.is_empty()) else { return Ok(Some(Giver::Player(given))) };
        if let Some(order) = run.think()? {
            return Ok(Some(Giver::Computer(order)));
        }
        self.has_thought = true;
        self.needs_frame |= !run.machine.output.events.is_empty();
        Ok((!turn_based).then_some(Giver::Player(given)))
    }

    /// Pauses if the tick changes something that is being watched.
    pub(super) fn make_tick(&mut self, giver: Giver) -> Result<(), Problem> {
        let Some(run) = &mut self.run else { return Ok(()) };
        let places: Vec<_> = run.world().actors.iter().map(|actor| (actor.id, [actor.x, actor.y])).collect();
        let states: Vec<_> = self.watched.iter().map(|target| run.machine.state_of(target)).collect();
        self.probing.begin_tick(run.world());
        match giver {
            Giver::Player(input) => run.step_with(input, false)?,
            Giver::Computer(input) => run.step_with(input, true)?,
            Giver::Journal => run.replay_tick().map(drop)?,
        }
        let mut watched = self.watched.iter().zip(states);
        if let Some((target, _)) = watched.find(|(target, before)| run.machine.state_of(target) != *before) {
            self.paused = true;
            self.updates.push(Update::Halted(Some(target.clone())));
        }
        self.motion = Motion::new(&run.machine.output.moves, &places, run.world(), run.setup.theme());
        self.pace = Some(run.speed());
        self.ticked_at = self.now;
        self.needs_frame = true;
        self.follow_lines();
        Ok(())
    }

    pub(super) fn due_after_tick(&self, was_players: bool, was_tapped: bool) -> Time {
        let length = self.tick_length();
        if self.loop_start().is_some() {
            self.now + LOOP_REST
        } else if self.is_asking() {
            self.now + READING.div_f64(self.speed)
        } else if !self.is_turn_based() {
            // After a hold-up the game goes on at its pace rather than racing to catch up.
            (self.due + length).max(self.now.saturating_sub(length.max(FRAME)))
        } else if was_players && self.controls.is_holding() {
            self.now + if was_tapped { FIRST_REPEAT } else { ORDER }
        } else {
            self.now + COMPUTER_ORDER.div_f64(self.speed)
        }
    }
}
