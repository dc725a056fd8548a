//! Takes a playback from one level's run to the next, and back again.

use super::travel::Travel;
use super::{Playback, RunNumber};
use crate::engine::content::input::Input;
use crate::engine::run::{Fork, Setup};
use std::collections::VecDeque;

/// Beyond either, the earliest levels go out of reach.
const MOST_BYTES: usize = 150 << 20;
const MOST_LEVELS: usize = 2000;

/// The runs of the levels before the present one, each at its end.
#[derive(Default)]
pub(super) struct EarlierLevels {
    pub runs: VecDeque<Fork>,
    /// The inputs that the next run to begin has ahead of it.
    pub handed_on: Vec<Input>,
}

impl Playback {
    pub(super) fn leave_onwards(&mut self, hands_on: bool) {
        let Some(mut run) = self.run.take() else { return };
        let earlier = &mut self.earlier;
        earlier.handed_on = if hands_on { run.future_inputs() } else { Vec::new() };
        run.foresee(&[]);
        earlier.runs.push_back(run.fork());
        while earlier.runs.len() > MOST_LEVELS || earlier.runs.iter().map(Fork::bytes).sum::<usize>() > MOST_BYTES {
            earlier.runs.pop_front();
        }
    }

    pub(super) fn leave_backwards(&mut self) {
        self.earlier.handed_on =
            self.run.take().map(|run| [run.inputs(), run.future_inputs()].concat()).unwrap_or_default();
    }

    pub(super) fn take_up_earlier(&mut self, number: RunNumber, latest: Option<Setup>) {
        let Some(fork) = self.earlier.runs.pop_back() else { return };
        let mut run = fork.into_run();
        run.foresee(&std::mem::take(&mut self.earlier.handed_on));
        self.number = number;
        self.travel = Travel { rewinding: self.travel.rewinding, latest, ..Travel::default() };
        self.run = Some(run);
        self.seek(self.tick().saturating_sub(1));
    }
}
