//! The forms of themes, campaigns and `pack.toml`, made from the keys in `authoring/forms`.

pub mod cache;
mod controls;
mod files;
pub mod rows;
pub mod sheet;
pub mod typed;
