//! `rockery join`.

use super::open;
use super::seat::{self, Windowless};
use crate::cli::output::{Done, Stop};
use crate::host::desktop::disk;
use crate::host::desktop::network::{Dialler, deliver_to};
use crate::host::desktop::playback_thread::Mailbox;
use crate::play::network::{Connection, Guest, Side};
use crate::ui::workshop::{Actions, Joining, NetworkAction};

#[derive(clap::Args)]
pub struct Options {
    /// The host's address, such as 192.168.1.20:7625
    address: String,
    #[command(flatten)]
    pub seat: seat::Options,
}

pub fn in_a_window(options: &Options) -> Done {
    let seat = &options.seat;
    seat.check_for_a_window()?;
    let code = seat.code.clone().unwrap_or_default();
    let joining = Joining { address: options.address.clone(), code, name: seat.name.clone(), wish: seat.wish() };
    open::window(disk::discover(), None, false, Actions::one(NetworkAction::OfferToJoin(joining)))
        .map_err(Stop::Environment)
}

pub fn run(options: &Options) -> Done {
    let code = options.seat.code.as_ref().ok_or_else(|| Stop::Usage("give the host's code with --code".into()))?;
    let (files, mailbox) = (disk::discover(), Mailbox::default());
    let dialler = Dialler::new(&options.address, code, deliver_to(&mailbox));
    let guest = Guest::new(Box::new(dialler), options.seat.introduction("Guest")?);
    let mut game = Windowless::new(guest, mailbox, &options.seat);
    let mut was_returning = false;
    while !game.side.is_finished() {
        // A script that fails only here is a difference, which the host puts right.
        game.step()?;
        let is_returning = *game.side.connection() == Connection::Returning;
        if is_returning && !was_returning {
            eprintln!("The connection is lost. Trying again.");
        }
        was_returning = is_returning;
        if let Connection::Ended(why) = game.side.connection() {
            game.keep(game.side.lobby(), &files)?;
            let tick = game.side.history().map(|history| format!(" The game was at tick {}.", history.tick()));
            return Err(Stop::Environment(format!("{why}{}", tick.unwrap_or_default())));
        }
    }
    game.print();
    game.keep(game.side.lobby(), &files)
}
