//! Work that replays a run away from the game, and so can be done on any thread.

use super::messages::{Purpose, RunNumber, Update};
use crate::engine::content::input::Input;
use crate::engine::run::{Fork, Recording, Review, Route, Setup};
use crate::engine::script::trace::Target;
use std::sync::Arc;

/// Of several jobs of one kind, only the newest matters.
pub enum Job {
    Forecast { number: RunNumber, fork: Fork },
    Why { number: RunNumber, fork: Fork, target: Target },
    Record { purpose: Purpose, route: Option<Arc<Route>>, setup: Setup, seed: u64, inputs: Vec<Input> },
    Review(Setup),
}

impl Job {
    /// A forecast ends early once it is no longer `wanted`.
    pub fn run(self, wanted: impl Fn() -> bool) -> Update {
        match self {
            Self::Forecast { number, fork } => {
                let mut run = fork.into_run();
                let forecast = run.forecast(wanted);
                Update::Forecast(number, forecast, Box::new(run.journal))
            }
            Self::Why { number, fork, target } => Update::Why(number, fork.why(&target)),
            Self::Record { purpose, route, setup, seed, inputs } => {
                Update::Recorded(purpose, Recording::along(route, setup, seed, &inputs).map(Box::new))
            }
            Self::Review(setup) => {
                let review = Review::of(&setup);
                Update::Review(setup, review)
            }
        }
    }
}
