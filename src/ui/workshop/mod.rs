//! The workshop's side of the window: the level editor, the theme studio, and the dialogs around saving and sharing.
//! It uses `player`, `common` and `authoring`, and changes content only through edits.

mod action;
mod app;
mod context;
mod dialogs;
mod dock;
mod editor;
mod forms;
mod history;
mod layout;
mod memory;
mod plane;
mod project;
mod questions;
mod reports;
mod shrinking;
mod studio;
mod tab;
mod widgets;

pub use action::{Actions, Joining, NetworkAction};
pub use app::{App, Options};
pub use memory::window_shape;
