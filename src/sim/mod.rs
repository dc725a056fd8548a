//! Playing: a run and its journal, what a tick shows, and checking replays and rule tests.

pub mod controls;
mod forecast;
pub mod journal;
pub mod progress;
mod recording;
mod run;
mod screen;
pub mod setup;
mod travel;
pub mod verify;
pub mod why;

pub use forecast::{Forecast, Trail};
pub use recording::Recording;
pub use run::Run;
pub use screen::{Review, Screen};
pub use setup::Setup;
pub use travel::Fork;
