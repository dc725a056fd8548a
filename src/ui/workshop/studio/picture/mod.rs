//! The bitmap editor: its state, the tools that turn strokes into edits, and its panel.

pub mod panel;
mod selection;
mod sheet;
pub mod state;
pub mod tools;
