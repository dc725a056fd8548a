//! The platform: files, watching, threads, the clock, storage, sound and gamepads.
//!
//! It implements what `engine` and `play` ask for, uses no other part, and holds no rules of any kind.

#[cfg(not(target_arch = "wasm32"))]
pub mod desktop;
mod gamepads;
mod speakers;
#[cfg(target_arch = "wasm32")]
pub mod web;
