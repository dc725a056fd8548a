//! Finds out which of a foreign file's recorded games win here, by playing them.

use super::{Import, Level};
use crate::engine::content::files::Files;
use crate::engine::content::input::{self, Input};
use crate::engine::content::replay::Replay;
use crate::engine::limits;
use crate::engine::problem::{At, Problems};
use crate::engine::run::verify::Trial;
use crate::engine::run::{Loader, Setup, Solution};
use std::cell::Cell;

/// A game that a file has recorded.
pub(super) struct Attempt {
    pub at: At,
    pub replay: Replay,
    /// Files also hold lost games, which promise nothing.
    pub is_called_a_solution: bool,
}

impl Import {
    /// Gives each level the shortest of its games that wins. The file must be mounted, and is mounted again.
    pub fn keep_winning_replays(&mut self, files: &mut Files) {
        if self.levels.iter().all(|level| level.attempts.is_empty()) {
            return;
        }
        let (mut loader, work_left) = (Loader::default(), Cell::new(limits::ATTEMPT_CELL_TICKS));
        for level in self.levels.iter_mut().filter(|level| !level.attempts.is_empty()) {
            if work_left.get() == 0 {
                let why = "the file's replays are too long to try them all, so those from here on are not kept";
                self.problems.push(level.attempts[0].at.error(why).warning());
                break;
            }
            let setup = loader.setup(files, &self.path.join(&level.file), None, &Problems::default());
            if let Some(solution) = setup.and_then(|setup| level.best_attempt(&setup, &work_left)) {
                self.tree.insert(level.file.with_extension("replay"), solution.to_text().as_bytes().into());
            }
        }
        self.mount_in(files);
    }
}

impl Level {
    fn best_attempt(&mut self, setup: &Setup, work_left: &Cell<usize>) -> Option<Replay> {
        let mut attempts = std::mem::take(&mut self.attempts);
        attempts.sort_by_key(|attempt| !attempt.is_called_a_solution);
        let mut winners = Vec::new();
        for attempt in attempts.iter().take_while(|_| work_left.get() > 0) {
            let why = match winning_inputs(attempt, setup, work_left) {
                Ok(inputs) => {
                    winners.push((inputs, attempt));
                    continue;
                }
                Err(why) => why,
            };
            if attempt.is_called_a_solution {
                self.problems
                    .push(attempt.at.error(format!("a replay of `{}` is not kept: {why}", self.name)).warning());
            }
        }
        winners.sort_by_key(|(inputs, _)| inputs.len());
        let ((inputs, best), others) = winners.split_first()?;
        let another = "a level keeps only its shortest solution, and this is another";
        self.problems.extend(others.iter().map(|(_, other)| other.at.error(another).warning()));
        Some(Replay { input: input::to_lines(inputs), ..best.replay.clone() })
    }
}

/// The inputs up to the win, or else why there is none.
fn winning_inputs(attempt: &Attempt, setup: &Setup, work_left: &Cell<usize>) -> Result<Vec<Input>, String> {
    // Setting a run up, and reading its input, cost about as much as some ticks.
    const TICKS_TO_BEGIN: usize = 500;
    let cells = setup.level.size.area().max(400);
    let pay = |ticks: usize| work_left.replace(work_left.get().saturating_sub(ticks * cells)) > 0;
    pay(TICKS_TO_BEGIN);
    let inputs = input::parse_text(&attempt.replay.input, setup.theme()).map_err(|error| error.message)?;
    let mut solution = Solution {
        setup: setup.clone(),
        route: None,
        replay: attempt.replay.clone(),
        inputs,
        edits: Default::default(),
    };
    let trial = Trial::of(&solution, false, || pay(1));
    match trial.shortfall() {
        None => {
            solution.inputs.truncate(trial.tick as usize);
            Ok(solution.inputs)
        }
        Some(_) if work_left.get() == 0 => Err("the file's replays are too long to try it, or any later one".into()),
        Some(end) => Err(format!("{end}, as may happen where dice decide")),
    }
}
