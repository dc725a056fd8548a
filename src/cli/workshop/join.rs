//! `rockery join`.

use super::open;
use super::seat::{self, Windowless};
use crate::cli::output::{Done, Stop};
use crate::host::desktop::disk;
use crate::host::desktop::network::{Dialler, deliver_to};
use crate::host::desktop::playback_thread::Mailbox;
use crate::play::network::{Connection, GUEST, Guest, Side};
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
    options.seat.check_files(&files)?;
    let dialler = Dialler::new(&options.address, code, deliver_to(&mailbox));
    let guest = Guest::new(Box::new(dialler), options.seat.introduction(GUEST)?);
    let mut game = Windowless::new(guest, mailbox, &options.seat)?;
    let played = play(&mut game);
    game.conclude(played, &game.side.lobby().clone(), &files)
}

fn play(game: &mut Windowless<'_, Guest>) -> Done {
    let mut before = Connection::Connecting;
    while !game.side.is_finished() {
        // The host is told of a script that fails only here.
        game.step()?;
        match (&before, game.side.connection()) {
            (_, Connection::Ended(why)) => return Err(game.stopped(why)),
            (Connection::Joined(_), Connection::Returning) => eprintln!("The connection is lost. Trying again."),
            (Connection::Joined(_), _) => {}
            (_, Connection::Joined(_)) => match game.side.lobby().own_seat() {
                Some(seat) => eprintln!("You have seat {seat}."),
                None => eprintln!("You are watching."),
            },
            _ => {}
        }
        before = game.side.connection().clone();
    }
    Ok(())
}
