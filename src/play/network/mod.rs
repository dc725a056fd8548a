//! Playing together. A `Host` decides every tick and edit, and each `Guest` makes the same ones.
//!
//! Both steer a `Playback`, and know the network only as `Links` that carry whole messages in order. Encryption, time
//! limits on silence and the rate of messages are the business of whoever provides those.

mod feed;
mod guest;
mod history;
mod host;
pub mod keepsake;
pub mod limits;
mod links;
mod lobby;
pub mod messages;
mod position;

pub use guest::{Connection, Guest};
pub use history::History;
pub use host::Host;
pub use links::{Cause, LinkEvent, LinkId, Links};
pub use lobby::{Halt, Introduction, Lobby, Person, PersonId, Wish, as_one_line, check_seats};
pub use position::{Position, Regulars};

use super::playback::{Instruction, Pacer, Playback};
use super::progress::Progress;
use crate::engine::content::input::{Input, Press};
use crate::engine::platform::Time;
use crate::engine::problem::Problem;
use crate::engine::run::Turn;
use crate::engine::world::World;

/// What a network game is told besides a playback's instructions.
pub enum Order {
    Link(LinkEvent),
    /// Takes a seat, or with `None` watches.
    Sit(Option<u8>),
    /// These four are the host's. The first comes before its first run.
    Expect(Regulars),
    Unseat(PersonId),
    Remove(PersonId),
    Announce(Option<Halt>, Progress),
    /// Asks for `Report::Kept`.
    Keep,
}

/// What a network game has to tell.
pub enum Report {
    Lobby(Box<Lobby>),
    Turn(Turn),
    Notice(String),
    /// These two are a guest's.
    Connection(Connection),
    RunBegun,
    Kept(Box<(History, World)>),
}

/// Either side, as a program without a window plays it.
pub trait Side: Pacer {
    /// More of the own seat's input, written as player 1's. It is for one whose `Introduction` says so.
    fn give(&mut self, inputs: &[Input], is_last: bool, now: Time);
    /// The run is over, or all input is used.
    fn is_finished(&self) -> bool;
    fn history(&self) -> Option<&History>;
}

/// For another machine, which has no use for this one's folders.
fn in_short(problem: &Problem) -> String {
    let file = problem.file.file_name().unwrap_or_default().display();
    as_one_line(&format!("{file}:{}:{}: {}", problem.line, problem.column, problem.message), limits::NOTICE_LETTERS)
}

fn as_player(input: &Input, player: u8) -> Input {
    input.presses().iter().map(|press| Press { player, ..press.clone() }).collect()
}

/// Any player's keys and any gamepad work the one seat that this screen has.
fn from_one_seat(instruction: Instruction) -> Instruction {
    let own = |press: Press| Press { player: 1, ..press };
    match instruction {
        Instruction::Press(press) => Instruction::Press(own(press)),
        Instruction::Release(press) => Instruction::Release(own(press)),
        Instruction::Tap(press) => Instruction::Tap(own(press)),
        other => other,
    }
}

fn report_kept(playback: &mut Playback, history: Option<&History>) {
    if let Some((history, run)) = history.zip(playback.run()) {
        let kept = Box::new((history.clone(), run.world().clone()));
        playback.report(Report::Kept(kept));
    }
}

/// The names of those who give none.
pub const HOST: &str = "Host";
pub const GUEST: &str = "Guest";

const NOT_YOUR_TURN: &str = "It is not your turn.";
