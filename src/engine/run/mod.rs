//! Runs: ticking, the journal, travelling along it, what a tick shows, and checking replays and rule tests.
//! It uses `content`, `world`, `script` and `draw`.

mod arriving;
pub mod change;
pub mod edits;
mod forecast;
pub mod journal;
pub mod journey;
mod loader;
pub mod log;
mod recording;
mod screen;
mod seating;
mod setup;
mod shadow;
mod solution;
mod ticking;
mod travel;
pub mod verify;
pub mod why;
mod written;

pub use forecast::{Forecast, Trail};
pub use journey::{Journey, Route};
pub use loader::Loader;
pub use recording::Recording;
pub use screen::{Review, Screen};
pub use seating::Turn;
pub use setup::Setup;
pub use shadow::Shadow;
pub use solution::Solution;
pub use ticking::Run;
pub use travel::Fork;
pub use written::WrittenContent;
