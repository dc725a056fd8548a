//! The bitmap editor: its state, the tools that turn strokes into edits, and its panel.

mod canvas;
mod colours;
mod framing;
pub mod panel;
mod selection;
mod sheet;
pub mod state;
mod storing;
mod strip;
mod strokes;
pub mod tools;
