//! The window. Only this part knows egui, and `web`, which puts it on a page.
//!
//! `player` uses `common`, and `workshop` uses both. In each, a panel is a struct with its own state: it reads a
//! `Context` and returns `Actions`, which the app then carries out. No file here imports one that imports it.

pub mod common;
pub mod player;
#[cfg(feature = "workshop")]
pub mod workshop;
