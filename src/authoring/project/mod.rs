//! What can be told about a project as a whole. All of it only reads; the workspace makes the changes.

pub mod contents;
pub mod differences;
pub mod rooms;
pub mod uses;
