//! What a network game needs of a playback: it decides each tick's input, and the playback does the rest.

use super::pacing::Giver;
use super::{Playback, Update};
use crate::engine::content::input::Input;
use crate::engine::platform::Time;
use crate::engine::problem::Problem;
use crate::engine::run::Run;
use crate::engine::run::edits::Edit;
use crate::engine::world::{Tick, World};
use crate::play::network::Report;

impl Playback {
    pub fn run(&self) -> Option<&Run> {
        self.run.as_ref()
    }

    pub fn run_mut(&mut self) -> Option<&mut Run> {
        self.run.as_mut()
    }

    pub(in crate::play) fn report(&mut self, report: Report) {
        self.updates.push(Update::Network(report));
    }

    /// Does some work on the run, which stalls if that fails.
    pub(in crate::play) fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, Problem>) -> Option<T> {
        work(self).map_err(|problem| self.stall(Some(problem))).ok()
    }

    pub(in crate::play) fn is_stalled(&self) -> bool {
        self.stalled
    }

    pub(in crate::play) fn take_untold_failure(&mut self) -> Option<Problem> {
        self.untold_failure.take()
    }

    pub(in crate::play) fn is_waiting(&self) -> bool {
        self.paused || self.stalled || self.run.is_none()
    }

    /// Whether a tick waits for an order or an answer, and not for its time.
    pub(in crate::play) fn is_stepwise(&self) -> bool {
        self.is_turn_based() || self.is_asking()
    }

    pub(in crate::play) fn speed(&self) -> f64 {
        self.speed
    }

    /// When the game's pace allows the next tick.
    pub(in crate::play) fn due(&self) -> Time {
        self.due
    }

    /// Whether `think` has had nothing to say about this position.
    pub(in crate::play) fn has_thought(&self) -> bool {
        self.has_thought
    }

    pub(in crate::play) fn set_now(&mut self, now: Time) {
        self.now = now;
    }

    /// For `own_seat()`.
    pub(in crate::play) fn set_seat(&mut self, seat: Option<u8>) {
        let seat = Some(seat.unwrap_or(0));
        if let Some(run) = self.run.as_mut().filter(|run| run.machine.interface.seat != seat) {
            run.machine.interface.seat = seat;
            self.needs_frame = true;
            self.has_thought = false;
        }
    }

    /// What the person at this screen holds, for a tick that comes in its own time.
    pub(in crate::play) fn take_own_input(&mut self) -> Input {
        let Some(run) = &self.run else { return Input::default() };
        self.orders.pop_front().unwrap_or_else(|| self.controls.take(run.setup.theme()))
    }

    /// Their next order, and whether `think` has given it for them. `next_tick` says when to ask.
    pub(in crate::play) fn take_own_order(&mut self) -> Result<Option<(Input, bool)>, Problem> {
        let was_tapped = self.controls.has_taps();
        let order = match self.next_giver()? {
            Some(Giver::Player(input)) => (input, false),
            Some(Giver::Computer(input)) => (input, true),
            Some(Giver::Journal) | None => return Ok(None),
        };
        self.due = self.due_after_tick(!order.1, was_tapped);
        Ok(Some(order))
    }

    /// Drops what they have asked for. False if that is nothing.
    pub(in crate::play) fn forget_own_orders(&mut self) -> bool {
        let had_any = self.controls.has_taps() || !self.orders.is_empty();
        self.controls.forget_taps();
        self.orders.clear();
        had_any
    }

    pub(in crate::play) fn think(&mut self) -> Result<Option<Input>, Problem> {
        let order = self.run.as_mut().map(Run::think).transpose()?.flatten();
        self.has_thought = order.is_none();
        Ok(order)
    }

    pub(in crate::play) fn play_tick(&mut self, input: Input, automatic: bool) -> Result<(), Problem> {
        let was_asking = self.is_asking();
        self.make_tick(if automatic { Giver::Computer(input) } else { Giver::Player(input) })?;
        self.has_thought = false;
        self.begin_aftermath();
        if was_asking {
            self.due = self.now;
        }
        // A held key has its own pace, which was set when its order was taken.
        if !(self.is_turn_based() && self.controls.is_holding()) {
            self.due = self.due_after_tick(false, false);
        }
        Ok(())
    }

    pub(in crate::play) fn make_edit(&mut self, edit: &Edit) -> Result<(), Problem> {
        self.needs_frame = true;
        self.guessing.doubt();
        match (edit, &mut self.run) {
            (Edit::Content(setup, repainted), _) => self.change(setup.clone(), repainted),
            (Edit::Fire(..), Some(run)) => edit.make(run),
            (Edit::Fire(..), None) => Ok(()),
        }
    }

    /// Drops the ticks after this one, as the host has done.
    pub(in crate::play) fn go_back_to(&mut self, tick: Tick) -> Result<(), Problem> {
        self.seek(tick);
        self.has_thought = true;
        self.take_over()
    }

    /// Goes on from another world, with what the interface remembers.
    pub(in crate::play) fn put_right(&mut self, world: World) {
        let Some(old) = self.run.take() else { return };
        let mut run = Run::resume(self.travel.latest.clone().unwrap_or(old.setup), old.seed, world);
        run.machine.interface = old.machine.interface;
        self.run = Some(run);
        self.note_jump();
        self.stall(None);
    }

    /// For a run whose edits cannot be made until it is put right.
    pub(in crate::play) fn note_edit(&mut self, edit: &Edit) {
        if let Edit::Content(setup, _) = edit {
            self.travel.latest = Some(setup.clone());
        }
    }
}
