//! Playing, as a state machine: the open level and its run, pause, speed, the timeline, seats, the campaign, lives,
//! scores and saved games.
//!
//! It uses `engine`, and no thread, clock, disk, environment, locale or window. The host hands it the time, a
//! `storage::Storage` and a `playback::Driver`. Begin with `Play`, which `handle`s a `Request` and `advance`s to a time.

mod answering;
pub mod controls;
mod course;
pub mod devices;
mod ending;
mod game;
mod handling;
pub mod library;
pub mod mods;
pub mod network;
mod open_level;
mod passage;
pub mod playback;
mod pressing;
pub mod progress;
pub mod records;
mod reloading;
mod request;
mod saving;
mod scoring;
mod seats;
pub mod standalone;
mod state;
pub mod storage;
pub mod store;
pub mod stored_path;
mod timeline;
mod together;
mod tuning;
mod watching;
pub mod wording;

pub use game::{Ending, Showing};
pub use request::{AnswerRequest, Mode, News, Request, TimeRequest};
pub use scoring::Entry;
pub use seats::{Seats, Source};
pub use state::{Pause, Play};
pub use timeline::SPEEDS;
pub use together::{Invitation, Together};
