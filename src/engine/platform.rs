//! What the host hands the engine. None of it has a bearing on a run's result.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

/// A moment, as the time since the host's clock began.
pub type Time = Duration;

/// The host's services. Without them the clock stands still, and paths are shown whole.
pub struct Platform {
    /// Spaces snapshots, and times the profiler.
    pub clock: fn() -> Time,
    /// Messages show paths from here.
    pub working_folder: PathBuf,
    /// Such as `de_AT`, or empty. Only the hooks that fill the screen may ask for it.
    pub language: String,
}

static PLATFORM: OnceLock<Platform> = OnceLock::new();

/// Only the first call counts.
pub fn install(platform: impl FnOnce() -> Platform) {
    PLATFORM.get_or_init(platform);
}

pub fn now() -> Time {
    PLATFORM.get().map_or(Time::ZERO, |platform| (platform.clock)())
}

pub fn time_since(then: Time) -> Duration {
    now().saturating_sub(then)
}

pub fn working_folder() -> Option<&'static Path> {
    PLATFORM.get().map(|platform| platform.working_folder.as_path())
}

pub fn language() -> &'static str {
    PLATFORM.get().map_or("", |platform| &platform.language)
}
