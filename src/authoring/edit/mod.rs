//! Changes to content: unsaved files with their undo, and the tools that make new text or pixels from old.
//! It uses `engine`, and the host for saving.

pub mod bitmap;
pub mod clip;
pub mod code;
pub mod colours;
pub mod documents;
pub mod edges;
pub mod entries;
pub mod frames;
pub mod links;
pub mod mask;
mod merge;
pub mod paint;
pub mod picture_file;
mod pieces;
pub mod scenario_text;
pub mod toml_text;
