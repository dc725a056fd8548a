//! `rockery play [PATH]`, which is all that the program can do when it is built without the workshop.

use super::output::{Done, Stop};
use crate::engine::content::files::Files;
use crate::host::desktop::devices::DesktopDevices;
use crate::host::desktop::{self as host, console, disk, opening, system};
use crate::play::Play;
use crate::play::standalone::Bundle;
use crate::play::standalone::gathering::Scope;
use crate::ui::common::desktop::{self, Identity};
use crate::ui::player::PlayerApp;
use std::path::{Path, PathBuf};

fn open_window(identity: Identity, play: impl FnOnce(system::Wake) -> Play) -> Done {
    if !system::has_display() {
        return Err(Stop::Environment("there is no display".into()));
    }
    console::leave_own();
    let opened = desktop::run(identity, None, |ctx| {
        let wake = desktop::waker(ctx);
        PlayerApp::new(ctx, play(wake.clone()), Box::new(DesktopDevices::open(true, wake)))
    });
    opened.map_err(Stop::Environment)
}

/// One game, in a window of its own name.
pub fn show(bundle: Bundle) -> Done {
    let manifest = &bundle.pack.manifest;
    let identity = Identity {
        title: manifest.title.replace(char::is_control, " "),
        app_id: manifest.storage_name(),
        icon: bundle.icon_pixels(),
        least_size: [340.0, 320.0],
    };
    open_window(identity, |wake| host::play_bundle(bundle, &system::data_folder(), wake))
}

/// What a user means by a path. A pack or a foreign file is mounted there.
pub fn find_game(files: &mut Files, given: &Path) -> Result<PathBuf, Stop> {
    let path = opening::find(files, given).map_err(Stop::Usage)?;
    #[cfg(feature = "workshop")]
    if let crate::authoring::opened::Opened::Foreign(import) = crate::authoring::opened::Opened::at(files, &path)? {
        super::output::complain(&import.all_problems().collect::<Vec<_>>());
    }
    #[cfg(not(feature = "workshop"))]
    if crate::engine::content::pack::is_pack(files, &path) {
        crate::engine::content::pack::Pack::mount(files, &path)?;
    }
    Ok(path)
}

/// Without a path it lists the built-in games.
pub fn run(given: Option<&Path>) -> Done {
    let mut files = disk::discover();
    let Some(given) = given else {
        return open_window(Identity::of_rockery(&files), |wake| host::play(files, &system::data_folder(), wake));
    };
    let path = find_game(&mut files, given)?;
    show(Scope::of(&files, &path)?.gather(&files)?)
}

#[cfg(not(feature = "workshop"))]
pub fn main() -> std::process::ExitCode {
    use clap::Parser;

    /// Plays Rockery's games.
    #[derive(Parser)]
    #[command(name = "rockery", version)]
    struct Arguments {
        /// A project, pack or scenario to play; without one, the player lists the built-in games
        path: Option<PathBuf>,
    }

    // It takes the workshop's command too.
    let words = std::env::args_os().enumerate().filter(|(place, word)| *place != 1 || word != "play");
    super::output::report(run(Arguments::parse_from(words.map(|(_, word)| word)).path.as_deref()))
}
