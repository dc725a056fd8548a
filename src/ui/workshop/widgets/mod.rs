//! Widgets for the values that a theme declares.

pub mod colour;
mod fields;
mod menus;
mod refusal;
mod scope;

pub use fields::{bare, compact, form};
pub use refusal::{end_frame, not_in_effect, note_not_in_effect};
pub use scope::Scope;
