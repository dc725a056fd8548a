//! The command line of the player, which is built without the workshop: `rockery [PATH]`.

use super::output::report;
use super::output::{Done, Stop};
use crate::engine::content::pack;
use crate::engine::content::pack::Pack;
use crate::engine::content::role::{Role, role};
use crate::engine::problem::shown;
use crate::host::desktop;
use crate::host::desktop::devices::DesktopDevices;
use crate::host::desktop::{disk, opening, system};
use crate::play::library::Library;
use crate::ui::common::window;
use crate::ui::player::PlayerApp;
use clap::Parser;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Plays Rockery's games.
#[derive(Parser)]
#[command(name = "rockery", version)]
struct Arguments {
    /// A project, pack or scenario to open; without one, the player lists the built-in games
    path: Option<PathBuf>,
}

fn run(given: Option<&Path>) -> Done {
    let mut files = disk::discover();
    let path = given.map(|given| opening::find(&files, given)).transpose().map_err(Stop::Usage)?;
    let mut library = Library::default();
    match &path {
        Some(path) if pack::is_pack(&files, path) => {
            let manifest = Pack::mount(&mut files, path)?;
            library.add_pack(&files, path, manifest);
        }
        Some(path) if files.is_folder(path) => library.add(&files, &files.project_around(path)),
        Some(path) if role(&files, path) == Role::Scenario => drop(library.add_level(&files, path)),
        Some(path) => return Err(Stop::Usage(format!("`{}` is not a project, a pack or a scenario", shown(path)))),
        None => {}
    }
    if !system::has_display() {
        return Err(Stop::Environment("there is no display".into()));
    }
    let opened = window::run(&files.clone(), None, |ctx| {
        let wake = window::waker(ctx);
        let mut play = desktop::play(files, &system::data_folder(), wake.clone());
        *play.library_mut() = library;
        PlayerApp::new(ctx, play, Box::new(DesktopDevices::open(true, wake)), path.as_deref())
    });
    opened.map_err(Stop::Environment)
}

pub fn main() -> ExitCode {
    report(run(Arguments::parse().path.as_deref()))
}
