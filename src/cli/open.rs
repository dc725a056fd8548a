//! `rockery [PATH]` and `rockery edit PATH`: the window.

use super::{Done, Stop};
use crate::app;
use crate::content::files::Files;
use crate::store::Store;
use crate::workspace::locate;
use std::path::PathBuf;

pub fn run(path: Option<PathBuf>, edit: bool) -> Done {
    let files = Files::discover();
    let found = path.as_ref().map(|path| locate::find(&files, path)).transpose().map_err(Stop::Usage)?;
    let playable = path.as_ref().filter(|_| {
        found.is_some_and(|found| !files.is_folder(&found) && locate::role(&files, &found) == locate::Role::Scenario)
    });
    let example = playable
        .map(|path| super::quoted(path))
        .or_else(|| crate::workspace::library::first_level(&files))
        .unwrap_or("SCENARIO".into());
    let no_window = |why: &str| {
        Stop::Environment(format!("{why}; to play without a window, try: rockery run {example} --ticks 20"))
    };
    let has_display = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
        .iter()
        .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
    if cfg!(all(unix, not(target_os = "macos"))) && !has_display {
        return Err(no_window("there is no display"));
    }
    let options = app::Options { files, store: Store::usual_folder(), path, edit, devices: true };
    app::run(options).map_err(|why| {
        no_window(&format!("cannot open a window on this display ({})", why.rsplit(": ").next().unwrap_or("").trim()))
    })
}
