//! Lets a copy of a run that is over tick on for a moment, so that a death or a win is seen to its end.

use super::Playback;
use crate::engine::content::input::Input;
use crate::engine::draw::Motion;
use crate::engine::run::Run;

pub(super) struct Aftermath {
    pub run: Run,
    pub ticks_left: u32,
}

impl Playback {
    /// For a run that has just ended, if its theme asks for it. One that leads through a door goes straight on.
    pub(super) fn begin_aftermath(&mut self) {
        let Some(run) = self.run.as_ref().filter(|run| run.is_over() && run.world().exit.is_none()) else { return };
        let rate = if self.is_turn_based() { 0.0 } else { self.pace.unwrap_or(run.machine.ticks_per_second) };
        let ticks_left = (run.setup.theme().play_out * rate).ceil() as u32;
        self.aftermath = (ticks_left > 0 && self.travel.looped.is_none())
            .then(|| Aftermath { run: run.fork().into_run(), ticks_left });
    }

    /// Scripts need not expect these ticks, so a failure only ends them.
    pub(super) fn aftermath_step(&mut self) {
        let length = self.tick_length();
        let Some(Aftermath { run, ticks_left }) = self.aftermath.as_mut().filter(|aftermath| aftermath.ticks_left > 0)
        else {
            return;
        };
        let before = run.world().clone();
        *ticks_left -= 1;
        if run.machine.tick(&Input::default()).is_ok() {
            let places: Vec<_> = before.actors.iter().map(|actor| (actor.id, [actor.x, actor.y])).collect();
            self.motion = Motion::new(&run.machine.output.moves, &places, run.world(), run.setup.theme());
            self.ticked_at = self.now;
        } else {
            *ticks_left = 0;
            run.machine.load(before);
        }
        run.machine.output.events.clear();
        self.due = self.now + length;
        self.needs_frame = true;
    }
}
