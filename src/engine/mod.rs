//! The engine: content, scripts, the world, runs and drawing. It knows no game.
//!
//! It uses no other part, and no thread, clock, disk, environment, locale or window. Files reach it through
//! `content::files::Files`, and the little else that it needs through `platform`.

pub mod audio;
pub mod content;
pub mod draw;
pub mod limits;
pub mod platform;
pub mod problem;
pub mod run;
pub mod script;
pub mod world;

/// The same in any two programs that were built from the same engine.
pub const MARK: &str = env!("ENGINE_MARK");
