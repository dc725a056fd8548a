//! The clock, threads, the user's language and folders, and other programs.

use crate::engine::platform::{self, Platform, Time};
use crate::engine::script::PLAIN_STACK_BYTES;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::thread::JoinHandle;
use std::time::{Instant, UNIX_EPOCH};

/// Asks the window to look at what another thread has done.
pub type Wake = std::sync::Arc<dyn Fn() + Send + Sync>;

static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);

pub fn now() -> Time {
    STARTED.elapsed()
}

/// Hands the engine this machine's clock, working folder and language.
pub fn install() {
    platform::install(|| Platform { clock: now, working_folder: working_folder(), language: language() });
}

/// A number that differs from one start of the program to the next.
pub fn fresh_seed() -> u64 {
    UNIX_EPOCH.elapsed().map_or(1, |since| since.as_nanos() as u64)
}

/// As much as a program's first thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// Starts a thread that can load content and run scripts.
pub fn spawn<T: Send + 'static>(name: &str, run: impl FnOnce() -> T + Send + 'static) -> JoinHandle<T> {
    spawn_for(name, false, run)
}

/// The same, with the large stack that rhai's own interpreter needs if it is to run them `plain`.
pub fn spawn_for<T: Send + 'static>(
    name: &str,
    plain: bool,
    run: impl FnOnce() -> T + Send + 'static,
) -> JoinHandle<T> {
    let stack_bytes = if plain { PLAIN_STACK_BYTES } else { STACK_BYTES };
    std::thread::Builder::new()
        .name(name.into())
        .stack_size(stack_bytes)
        .spawn(run)
        .expect("the system can start a thread")
}

/// The user's language, such as `de_AT`; empty when none is set.
pub fn language() -> String {
    let locale = sys_locale::get_locale().unwrap_or_default().replace('-', "_");
    if ["C", "POSIX"].contains(&locale.as_str()) { String::new() } else { locale }
}

pub fn working_folder() -> PathBuf {
    std::env::current_dir().unwrap_or_default()
}

pub fn home_folder() -> Option<PathBuf> {
    directories::UserDirs::new().map(|user| user.home_dir().into())
}

/// Where the user's preferences, scores and projects are stored.
pub fn data_folder() -> PathBuf {
    directories::ProjectDirs::from("", "", "rockery")
        .map_or_else(|| std::env::temp_dir().join("rockery"), |folders| folders.data_dir().into())
}

/// Whether a window could be opened at all.
pub fn has_display() -> bool {
    let is_set = |name: &&str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(all(unix, not(target_os = "macos"))) || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].iter().any(is_set)
}

/// Hands a file to the program that the desktop has for it; text goes to `$VISUAL` if that is set.
pub fn open_outside(path: &Path, is_text: bool) -> Result<(), String> {
    let desktop = match std::env::consts::OS {
        "macos" => "open",
        "windows" => "explorer",
        _ => "xdg-open",
    };
    let editor = std::env::var("VISUAL").ok().filter(|program| is_text && !program.trim().is_empty());
    let program = editor.unwrap_or(desktop.into());
    let mut words = program.split_whitespace();
    let started = std::process::Command::new(words.next().unwrap_or(desktop)).args(words).arg(path).spawn();
    started.map(drop).map_err(|error| format!("Cannot start `{program}`: {error}. Set VISUAL to your editor."))
}

/// A flag that Ctrl+C or a request to terminate sets, in place of ending the program. A second one ends it.
#[cfg(feature = "workshop")]
pub fn interruption() -> std::io::Result<std::sync::Arc<std::sync::atomic::AtomicBool>> {
    use signal_hook::{consts, flag};
    let is_interrupted = std::sync::Arc::default();
    for signal in [consts::SIGINT, consts::SIGTERM] {
        flag::register_conditional_default(signal, std::sync::Arc::clone(&is_interrupted))?;
        flag::register(signal, std::sync::Arc::clone(&is_interrupted))?;
    }
    Ok(is_interrupted)
}
