//! Who is there, where they sit, and why the game waits.

use super::limits::NAME_LETTERS;
use crate::engine::run::Setup;
use crate::play::progress::Progress;
use serde::{Deserialize, Serialize};

/// The host is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PersonId(pub u32);

impl PersonId {
    pub const HOST: Self = Self(0);
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub id: PersonId,
    pub name: String,
    /// From 1; `None` watches.
    pub seat: Option<u8>,
    /// The connection is lost, and the seat is being kept.
    pub is_away: bool,
    /// They have the game, up to its latest tick.
    pub is_ready: bool,
}

/// Why no tick is being made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Halt {
    /// The host has yet to start the run.
    Gathering,
    Paused,
    Editing,
    /// A script has failed.
    Fault,
    /// The run needs someone who is away.
    Absence(PersonId),
}

/// What the host tells everyone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lobby {
    /// The host comes first.
    pub people: Vec<Person>,
    pub you: PersonId,
    pub halt: Option<Halt>,
    pub progress: Progress,
    pub speed: f64,
}

impl Lobby {
    pub fn person(&self, id: PersonId) -> Option<&Person> {
        self.people.iter().find(|person| person.id == id)
    }

    pub fn in_seat(&self, seat: u8) -> Option<&Person> {
        self.people.iter().find(|person| person.seat == Some(seat))
    }

    pub fn own_seat(&self) -> Option<u8> {
        self.person(self.you)?.seat
    }

    /// How many could play now.
    pub fn ready_players(&self) -> usize {
        self.people.iter().filter(|person| person.seat.is_some() && person.is_ready).count()
    }
}

/// The seat that someone asks for on arriving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Wish {
    /// The first free one.
    #[default]
    Any,
    Seat(u8),
    /// The one that they had before their connection was lost, if it is still free.
    Again(u8),
    Watch,
}

/// What someone says on arriving.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Introduction {
    pub name: String,
    pub wish: Wish,
    /// A secret of this program's, by which the host knows it again.
    pub key: u64,
    /// Their input is written beforehand, and not played by a person.
    pub is_written: bool,
}

/// Text from another machine, without what would move a terminal's cursor or turn the words around it.
pub fn as_one_line(text: &str, most_letters: usize) -> String {
    let steers = |letter: char| {
        letter.is_control()
            || matches!(letter, '\u{200e}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let letters = text.trim().chars().map(|letter| if steers(letter) { ' ' } else { letter });
    letters.take(most_letters).collect::<String>().trim().into()
}

pub(super) fn as_name(text: &str) -> String {
    Some(as_one_line(text, NAME_LETTERS)).filter(|name| !name.is_empty()).unwrap_or("Player".into())
}

/// An error if a level cannot be hosted for this many people.
pub fn check_seats(setup: &Setup, people: usize) -> Result<(), String> {
    match usize::from(setup.seats()) {
        ..2 => Err(format!(
            "`{}` has one seat; choose a level for several people, or give its theme `players = 2` or a `turn()` hook",
            setup.level.name
        )),
        seats if seats < people => Err(format!("`{}` has {seats} seats, not {people}", setup.level.name)),
        _ => Ok(()),
    }
}
