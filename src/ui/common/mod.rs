//! What the player and the workshop share: the look, the list of commands, drawing, and the frame of a dialog.
//! It uses `engine` alone, and the host to open the window.

pub mod actions;
pub mod atlas;
pub mod canvas;
pub mod clipboard;
pub mod commands;
#[cfg(not(target_arch = "wasm32"))]
pub mod desktop;
pub mod dialog;
pub mod event_order;
pub mod icons;
pub mod key_press;
pub mod look;
pub mod offer;
pub mod overview;
pub mod problems;
pub mod splitters;
pub mod window;
