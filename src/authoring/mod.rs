//! Making games: projects and their documents, edits and undo, imports, checks, proofs, the solver and packs.
//!
//! It uses `engine`, `play` and the desktop's `host`, and knows no window. The commands call its parts directly; the
//! window goes through `workspace::Workspace`.

pub mod check;
pub mod edit;
pub mod exits;
pub mod export;
pub mod forms;
pub mod import;
pub mod language;
pub mod locate;
pub mod opened;
pub mod packing;
pub mod project;
pub mod proofs;
pub mod recovery;
pub mod slots;
mod solutions;
pub mod solve;
pub mod starter;
pub mod workspace;
