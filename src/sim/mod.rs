//! Playing: a run and its journal, what a tick shows, and checking replays and rule tests.

pub mod controls;
pub mod progress;
mod run;
mod screen;
pub mod setup;
pub mod verify;

pub use run::Run;
pub use screen::{Review, Screen};
pub use setup::Setup;
