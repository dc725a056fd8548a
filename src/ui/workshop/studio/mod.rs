//! The theme studio: kinds, their pictures, their scripts and their sounds, beside the running game.

pub mod code;
pub mod kind_form;
pub mod kinds;
pub mod picture;
pub mod setup;
mod sharing;
pub mod sounds;
pub mod state;
pub mod subject;
