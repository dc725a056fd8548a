//! `rockery [PATH]` and `rockery edit PATH`: the window.

use crate::cli::output::quoted;
use crate::cli::output::{Done, Stop};
use crate::engine::content::files::Files;
use crate::engine::content::role::{Role, role};
use crate::host::desktop::{console, disk, opening, system};
use crate::play::library;
use crate::ui::common::desktop::{self, Identity};
use crate::ui::workshop::{Actions, App, Options, window_shape};
use std::path::PathBuf;

pub fn run(path: Option<PathBuf>, edit: bool) -> Done {
    let files = disk::discover();
    let found = path.as_ref().map(|path| opening::find(&files, path)).transpose().map_err(Stop::Usage)?;
    let is_level = found.is_some_and(|found| !files.is_folder(&found) && role(&files, &found) == Role::Scenario);
    let example = path.as_deref().filter(|_| is_level).map(quoted).or_else(|| library::first_level(&files));
    let example = example.unwrap_or("SCENARIO".into());
    let no_window = |why: &str| {
        Stop::Environment(format!("{why}; to play without a window, try: rockery run {example} --ticks 20"))
    };
    if !system::has_display() {
        return Err(no_window("there is no display"));
    }
    window(files, path, edit, Actions::none()).map_err(|why| no_window(&why))
}

/// Opens the workshop, which then does these things.
pub fn window(files: Files, path: Option<PathBuf>, edit: bool, first: Actions) -> Result<(), String> {
    let options = Options { files: files.clone(), data_folder: system::data_folder(), path, edit, devices: true };
    let shape = window_shape(&options.data_folder);
    console::leave_own();
    desktop::run(Identity::of_rockery(&files), shape, |ctx| App::new(ctx, options).doing(first))
}
