//! `rockery host`.

use super::seat::{self, Windowless};
use super::{level, open};
use crate::cli::output::{Done, Stop, report, say};
use crate::engine::content::files::Files;
use crate::engine::content::pack::{self, Pack};
use crate::engine::content::replay::Replay;
use crate::engine::content::text::counted;
use crate::engine::limits;
use crate::engine::problem::Problem;
use crate::engine::run::{Setup, Turn};
use crate::engine::world::World;
use crate::host::desktop::network::{Hosting, PORT};
use crate::host::desktop::watch::Watcher;
use crate::host::desktop::{disk, opening, system};
use crate::play::network::{self, Host, Order, Position, Side};
use crate::play::playback::{Instruction, Pacer, Resumed};
use crate::ui::workshop::{Actions, NetworkAction};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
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
    /// Without a window: play a saved game's level from its start
    #[arg(long)]
    anew: bool,
    #[command(flatten)]
    level: level::Options,
}

impl Options {
    /// That of a pack which is a saved game.
    fn position(&self, files: &Files, path: &Path) -> Result<Option<Position>, Stop> {
        if self.anew || !pack::is_pack(files, path) {
            return Ok(None);
        }
        let mut files = files.clone();
        Pack::mount(&mut files, path)?;
        let position = Position::in_pack(&files, path)?.map(|(position, _)| position);
        if position.is_some() && (self.seed.is_some() || !self.level.is_empty()) {
            return Err(Stop::Usage("this is a saved game; --seed, --set and their kin go with --anew".into()));
        }
        Ok(position)
    }

    fn load(&self, files: &Files, path: &Path, position: Option<&Position>) -> Result<Setup, Stop> {
        let played_under = position.map(|position| Replay {
            theme: Some(position.theme.clone()),
            mods: position.mods.clone(),
            overrides: position.overrides.clone(),
            goals: true,
            arrival: position.arrival.clone(),
            ..Replay::default()
        });
        let level::Loaded { setup, route } = self.level.load(files, path, played_under.as_ref())?;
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
    if options.seed.is_some() || options.anew || !options.level.is_empty() {
        return Err(Stop::Usage(
            "--seed, --anew, --set and their kin go with --input or --json; in the window, use the lobby".into(),
        ));
    }
    let files = disk::discover();
    let path = opening::find(&files, &options.scenario).map_err(Stop::Usage)?;
    let setup = options.load(&files, &path, options.position(&files, &path)?.as_ref())?;
    // The window plays the library's copy of a pack.
    let level = if pack::is_pack(&files, &path) { path } else { setup.level.path().into() };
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
    let content = Content::watched(options, &files, path)?;
    let setup = content.load()?;
    let resumed = content.resumed(&setup)?;
    options.seat.written_input(setup.theme())?;
    options.seat.check_files(&files)?;
    let own = options.seat.introduction(network::HOST)?;
    let (mailbox, listener) = options.listen()?.into_parts();
    let mut game = Windowless::new(Host::new(Box::new(listener), own), mailbox, &options.seat)?;
    let seed = content.position.as_ref().map_or(options.seed.unwrap_or(1), |position| position.seed);
    let regulars = content.position.as_ref().map(|position| position.regulars.clone());
    game.side.handle(Instruction::Network(Order::Expect(regulars.unwrap_or_default())), system::now());
    game.side.handle(Instruction::Start { number: 0, setup: setup.clone(), seed, resumed }, system::now());

    let played = play(&mut game, &content, setup);
    let concluded = game.conclude(played, &game.side.lobby().clone(), &files);
    let deadline = system::now() + FAREWELL;
    while game.side.is_finished() && game.side.has_guests_without_a_window() && system::now() < deadline {
        game.step()?;
    }
    concluded
}

/// What a host without a window plays, and follows the files of.
struct Content<'a> {
    options: &'a Options,
    files: &'a Files,
    path: PathBuf,
    position: Option<Position>,
    watcher: Watcher,
    changes: Receiver<()>,
}

impl<'a> Content<'a> {
    fn watched(options: &'a Options, files: &'a Files, path: PathBuf) -> Result<Self, Stop> {
        let (sender, changes) = mpsc::channel();
        let watcher = Watcher::new(move || sender.send(()).unwrap_or(()));
        let position = options.position(files, &path)?;
        Ok(Self { options, files, path, position, watcher, changes })
    }

    fn load(&self) -> Result<Setup, Stop> {
        self.watcher.watch(&[&self.files.project_of(&self.path), self.files.builtin()], &[&self.path]);
        for failure in self.watcher.take_failures() {
            eprintln!("rockery: {failure}");
        }
        self.options.load(self.files, &self.path, self.position.as_ref())
    }

    fn resumed(&self, setup: &Setup) -> Result<Option<Box<Resumed>>, Stop> {
        let Some(position) = &self.position else { return Ok(None) };
        if self.options.seat.record.is_some() {
            return Err(Stop::Usage("a saved game that goes on has no replay; use --save, or add --anew".into()));
        }
        let damaged = || Problem::in_file(&self.path, "the saved game does not fit these rules; add --anew");
        let world = World::restore(&position.world, setup.theme()).ok_or_else(damaged)?;
        eprintln!("The saved game goes on from tick {}.", world.tick);
        Ok(Some(Box::new(Resumed { world, edited: true })))
    }
}

fn play(game: &mut Windowless<'_, Host>, content: &Content<'_>, mut setup: Setup) -> Done {
    // How many were last said to be missing; 0 once it has started.
    let mut awaited = usize::MAX;
    while !game.side.is_finished() {
        if content.changes.try_iter().count() > 0 {
            match content.load() {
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
            game.side.end_for(&failure);
            return Err(failure.into());
        }
        let missing = usize::from(content.options.seats).saturating_sub(game.side.lobby().ready_players());
        if awaited > 0 && std::mem::replace(&mut awaited, missing) != missing {
            match missing {
                0 => game.side.handle(Instruction::Network(Order::Announce(None, Default::default())), system::now()),
                _ => eprintln!("Waiting for {}.", counted(missing, "more player")),
            }
        }
    }
    tell_of_unused_input(&mut game.side);
    Ok(())
}

fn tell_of_unused_input(host: &mut Host) {
    let why = match host.turn() {
        _ if host.playback().run().is_some_and(|run| run.is_over()) => return,
        Turn::Seat(seat) if host.lobby().in_seat(seat).is_some() => {
            format!("it is seat {seat}'s turn, and that has none")
        }
        Turn::Seat(seat) => format!("it is seat {seat}'s turn, where nobody sits, and `think` gives no order"),
        Turn::Nobody | Turn::Everyone => "it is nobody's turn, and `think` gives no order".into(),
    };
    for (seat, ticks) in host.unused_input() {
        eprintln!("rockery: seat {seat} has {} left, but {why}", counted(ticks, "word"));
    }
}
