//! Rockery. The library is internal: it offers nothing to other crates.
//!
//! A part uses only those before it: `engine`, `play`, `host`, `authoring`, `ui`, and then `cli` or `web`. `docs/architecture.md` has
//! the map, and `tests/all/layout.rs` holds the borders.
#![doc(hidden)]

#[cfg(feature = "workshop")]
pub mod authoring;
#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
pub mod engine;
pub mod host;
pub mod play;
pub mod ui;
#[cfg(target_arch = "wasm32")]
pub mod web;
