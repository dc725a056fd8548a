//! Edits to content as undoable values, paint tools, and safe saving.

pub mod save;
