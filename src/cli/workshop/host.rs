//! `rockery host`.

use super::seat::{self, Windowless};
use super::{level, open};
use crate::cli::output::{Done, Stop, report, say};
use crate::engine::content::files::Files;
use crate::engine::content::text::counted;
use crate::engine::limits;
use crate::engine::run::Setup;
use crate::host::desktop::network::{Hosting, PORT};
use crate::host::desktop::watch::Watcher;
use crate::host::desktop::{disk, opening, system};
use crate::play::network::{self, Host, Order, Side};
use crate::play::playback::{Instruction, Pacer};
use crate::ui::workshop::{Actions, NetworkAction};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

/// How long the guests have to reach the end of the run.
const FAREWELL: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Options {
    /// A scenario's file, a built-in name (GAME/LEVEL), or a pack
    scenario: PathBuf,
    /// The address and the port to listen on; port 0 takes any free one
    #[arg(long, value_name = "ADDRESS", default_value_t = format!("0.0.0.0:{PORT}"))]
    listen: String,
    /// How many people to wait for, the host included
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=i64::from(limits::SEATS)))]
    seats: u8,
    #[command(flatten)]
    pub seat: seat::Options,
    /// Without a window: the seed of the dice [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    level: level::Options,
}

impl Options {
    fn load(&self, files: &Files, path: &Path) -> Result<Setup, Stop> {
        let level::Loaded { setup, route } = self.level.load(files, path, None)?;
        if route.is_some() {
            return Err(Stop::Usage("name one level of this campaign; in the window, the others follow it".into()));
        }
        network::check_seats(&setup, self.seats.into()).map_err(Stop::Usage)?;
        match self.seat.seat.filter(|&seat| seat > setup.seats()) {
            Some(seat) => Err(Stop::Usage(format!("there is no seat {seat}; this level has {}", setup.seats()))),
            None => Ok(setup),
        }
    }

    fn listen(&self) -> Result<Hosting, Stop> {
        if self.seat.code.as_ref().is_some_and(|code| code.trim().is_empty()) {
            return Err(Stop::Usage("--code is empty; leave it out to have one made up".into()));
        }
        let hosting = Hosting::open(&self.listen, self.seat.code.as_deref()).map_err(Stop::Environment)?;
        say(format!("listening on {}", hosting.invitation.listening));
        if self.seat.code.is_none() {
            say(&hosting.invitation.code);
        }
        Ok(hosting)
    }
}

pub fn in_a_window(options: &Options) -> Done {
    if options.seed.is_some() || !options.level.is_empty() {
        return Err(Stop::Usage(
            "--seed, --set and their kin go with --input or --json; in the window, use the lobby".into(),
        ));
    }
    let files = disk::discover();
    let path = opening::find(&files, &options.scenario).map_err(Stop::Usage)?;
    let level = options.load(&files, &path)?.level.path().to_path_buf();
    options.seat.check_for_a_window()?;
    let host = NetworkAction::Host {
        level: Some(level),
        hosting: Box::new(options.listen()?),
        name: options.seat.name.clone(),
        wish: options.seat.wish(),
        starts_with: Some(options.seats.into()),
    };
    open::window(files, Some(options.scenario.clone()), false, Actions::one(host)).map_err(Stop::Environment)
}

pub fn run(options: &Options) -> Done {
    let files = disk::discover();
    let path = opening::find(&files, &options.scenario).map_err(Stop::Usage)?;
    let (sender, changes) = mpsc::channel();
    let watcher = Watcher::new(move || sender.send(()).unwrap_or(()));
    let watch = || {
        watcher.watch(&[&files.project_of(&path), files.builtin()], &[&path]);
        for failure in watcher.take_failures() {
            eprintln!("rockery: {failure}");
        }
    };
    watch();
    let mut setup = options.load(&files, &path)?;
    options.seat.written_input(setup.theme())?;
    let own = options.seat.introduction("Host")?;
    let (mailbox, listener) = options.listen()?.into_parts();
    let mut game = Windowless::new(Host::new(Box::new(listener), own), mailbox, &options.seat);
    let start = Instruction::Start { number: 0, setup: setup.clone(), seed: options.seed.unwrap_or(1), resumed: None };
    game.side.handle(start, system::now());

    let mut has_started = false;
    while !game.side.is_finished() {
        if changes.try_iter().count() > 0 {
            watch();
            match options.load(&files, &path) {
                Ok(new) if new.same(&setup) => {}
                Ok(new) => {
                    setup = new;
                    game.side.handle(Instruction::Change(setup.clone(), Vec::new()), system::now());
                    eprintln!("Your changes are in the game.");
                }
                Err(stop) => {
                    report(Err(stop));
                    eprintln!("The last good version is still running.");
                }
            }
        }
        if let Some(failure) = game.step()? {
            game.keep(game.side.lobby(), &files)?;
            return Err(failure.into());
        }
        if !has_started && game.side.lobby().ready_players() >= options.seats.into() {
            has_started = true;
            game.side.handle(Instruction::Network(Order::Announce(None, Default::default())), system::now());
        }
    }
    finish(game, &files)
}

fn finish(mut game: Windowless<'_, Host>, files: &Files) -> Done {
    let is_over = game.side.playback().run().is_some_and(|run| run.is_over());
    for (seat, ticks) in game.side.unused_input().into_iter().filter(|_| !is_over) {
        eprintln!("rockery: seat {seat} has {} left, but the turn is of a seat that has none", counted(ticks, "word"));
    }
    game.print();
    game.keep(game.side.lobby(), files)?;
    let deadline = system::now() + FAREWELL;
    while game.side.has_guests_without_a_window() && system::now() < deadline {
        game.step()?;
    }
    Ok(())
}
