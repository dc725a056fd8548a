//! The level editor: what its panels share, the tools that turn presses into edits, and the panels.

pub mod bars;
mod commands;
pub mod forms;
pub mod game;
pub mod graph;
mod handles;
mod keyboard;
pub mod layers;
pub mod minimap;
pub mod palette;
mod pointer;
mod scene;
mod selection;
pub mod shortcuts;
mod stamp;
pub mod state;
pub mod tools;
pub mod view;
