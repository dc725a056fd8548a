//! The platform: files, watching, threads, the clock, storage, sound, gamepads and the allocator.
//!
//! It implements what `engine` and `play` ask for, uses no other part, and holds no rules of any kind.

#[cfg(not(target_arch = "wasm32"))]
pub mod desktop;
