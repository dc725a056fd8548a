//! The host on a desktop.

mod audio;
pub mod carrying;
#[cfg(feature = "workshop")]
pub mod choosing;
pub mod console;
pub mod devices;
pub mod disk;
mod gamepad;
pub mod latest;
#[cfg(feature = "workshop")]
pub mod network;
pub mod opening;
pub mod playback_thread;
pub mod save;
pub mod storage;
pub mod system;
#[cfg(feature = "workshop")]
pub mod watch;

use crate::engine::content::files::Files;
use crate::play::Play;
use crate::play::standalone::Bundle;
use crate::play::store::Store;
use std::path::Path;

/// A `Play` that stores its files in a folder, and runs its scripts on a thread of their own.
pub fn play(files: Files, data_folder: &Path, wake: system::Wake) -> Play {
    let store = Store::open(Box::new(storage::FolderStorage::new(data_folder)));
    let driver = playback_thread::PlaybackThread::start(wake);
    let mut play = Play::new(files, store, Box::new(driver), system::fresh_seed());
    play.advance(system::now());
    play
}

/// The same for one game by itself, which has a folder of its own within Rockery's.
pub fn play_bundle(bundle: Bundle, data_folder: &Path, wake: system::Wake) -> Play {
    let own = data_folder.join("standalone").join(bundle.pack.manifest.storage_name());
    let store = Store::open(Box::new(storage::FolderStorage::new(&own)));
    let driver = playback_thread::PlaybackThread::start(wake);
    let mut play = Play::of_bundle(bundle, store, Box::new(driver), system::fresh_seed());
    play.advance(system::now());
    play
}
