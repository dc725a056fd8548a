//! What authors write: themes, scenarios, campaigns, replays and tests. Finds, parses and validates it.
//! It uses nothing of the engine but `problem` and `limits`.

pub mod arrival;
pub mod campaign;
pub mod disk;
pub mod field;
pub mod files;
pub mod font;
pub mod grid;
pub mod held;
pub mod input;
pub mod keys;
mod manifest;
pub mod node;
pub mod pack;
pub mod picture;
pub mod replay;
pub mod role;
pub mod rule_files;
pub mod rule_test;
pub mod scenario;
pub mod sound;
pub mod sprite;
pub mod stable_hash;
pub mod text;
pub mod theme;
pub mod track;
pub mod value;
