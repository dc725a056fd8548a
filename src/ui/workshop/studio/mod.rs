//! The theme studio: kinds, their pictures, their scripts and their sounds, beside the running game.

mod code;
mod indent;
pub mod kind_form;
pub mod kinds;
pub mod picture;
pub mod script;
pub mod setup;
mod sharing;
pub mod sounds;
pub mod state;
pub mod subject;
