//! The Script tab: an editor for rhai and TOML, beside the running game.

mod completing;
mod finding;
mod keys;
pub mod live;
mod margin;
mod navigating;
mod page;
pub mod panel;
mod printing;
