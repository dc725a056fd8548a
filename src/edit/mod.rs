//! Edits to content as undoable values, paint tools, and safe saving.

pub mod bitmap;
pub mod documents;
pub mod links;
mod merge;
pub mod paint;
pub mod save;
pub mod scenario_text;
pub mod toml_text;
