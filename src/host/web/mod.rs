//! The host in a browser. It has one thread, so all work is done in pieces between two frames.

mod audio;
mod devices;
mod driver;
mod gamepad;
mod page;
mod storage;

pub use devices::WebDevices;
pub use page::WebPage;

use crate::engine::platform::{self, Platform, Time};
use crate::play::Play;
use crate::play::standalone::Bundle;
use crate::play::storage::{MemoryStorage, Storage};
use crate::play::store::Store;
use std::time::Duration;

fn now() -> Time {
    thread_local!(static CLOCK: Option<web_sys::Performance> = web_sys::window().and_then(|window| window.performance()));
    Duration::from_secs_f64(CLOCK.with(|clock| clock.as_ref().map_or(0.0, web_sys::Performance::now)) / 1000.0)
}

/// Hands the engine the browser's clock and language.
pub fn install() {
    let language = web_sys::window().and_then(|window| window.navigator().language()).unwrap_or_default();
    platform::install(|| Platform { clock: now, working_folder: "/".into(), language: language.replace('-', "_") });
}

/// A `Play` that keeps its files in the browser, where that is allowed. `wake` asks for a frame after a while.
pub fn play(bundle: Bundle, wake: impl Fn(Duration) + 'static) -> Play {
    let local = storage::LocalStorage::open(&bundle.pack.manifest.storage_name());
    let is_refused = local.is_none();
    let storage: Box<dyn Storage> = match local {
        Some(local) => Box::new(local),
        None => Box::<MemoryStorage>::default(),
    };
    let driver = Box::new(driver::WakingDriver::new(wake));
    let mut play = Play::of_bundle(bundle, Store::open(storage), driver, js_sys::Date::now() as u64);
    if is_refused {
        play.notify("This browser stores nothing for this page, so your progress lasts only while it is open.");
    }
    play.advance(now());
    play
}
