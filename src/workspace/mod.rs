//! An open project: finding things in it, checking them, reloading, and the simulation's thread.

mod authoring;
pub mod check;
mod kinds;
mod latest;
pub mod library;
pub mod locate;
mod open;
pub mod proofs;
pub mod sharing;
pub mod simulation;
pub mod starter;
pub mod studio;

pub use open::Workspace;

/// Asks the window to look at what another thread has done.
pub type Wake = std::sync::Arc<dyn Fn() + Send + Sync>;
