//! The seats of a level, and whose turn it is.

use super::{Run, Setup};
use crate::engine::content::picture::Colour;
use crate::engine::content::value::Value;
use crate::engine::limits;
use crate::engine::problem::Problem;
use crate::engine::script::Hook;

/// Who may give input now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Turn {
    #[default]
    Everyone,
    /// From 1.
    Seat(u8),
    Nobody,
}

impl Turn {
    pub fn includes(self, seat: u8) -> bool {
        self == Self::Everyone || self == Self::Seat(seat)
    }
}

impl Setup {
    /// Where several players move at once, a function named `turn` is the script's own.
    pub fn takes_turns(&self) -> bool {
        let rate = self.level.ticks_per_second.unwrap_or(self.theme().ticks_per_second);
        self.rules.has(Hook::Turn) && (self.theme().players == 1 || rate == 0.0)
    }

    fn listed(&self, setting: Option<usize>) -> Option<&[Value]> {
        setting.map(|setting| self.level.settings[setting].items())
    }

    /// False where people take turns, and the theme does not say how many they are.
    pub fn counts_its_seats(&self) -> bool {
        !self.takes_turns() || self.theme().seats.names.is_some()
    }

    /// How many people can play it over a network.
    pub fn seats(&self) -> u8 {
        let theme = self.theme();
        match self.listed(theme.seats.names) {
            Some(names) if self.takes_turns() => names.len().min(limits::SEATS.into()) as u8,
            None if self.takes_turns() => limits::SEATS,
            _ if theme.party.is_some() => self.party_sizes().iter().copied().max().unwrap_or(1).min(theme.players),
            _ => theme.players,
        }
    }

    pub fn seat_name(&self, seat: u8) -> String {
        let written =
            self.listed(self.theme().seats.names).and_then(|names| names.get(usize::from(seat).checked_sub(1)?));
        written.map_or_else(|| format!("Player {seat}"), Value::to_string)
    }

    pub fn seat_colour(&self, seat: u8) -> Option<Colour> {
        let colours = &self.theme().settings[self.theme().seats.names?].colours;
        colours.get(usize::from(seat).checked_sub(1)?.checked_rem(colours.len())?).copied()
    }

    /// Whether the level gives this seat to the computer.
    pub fn is_computers(&self, seat: u8) -> bool {
        self.listed(self.theme().seats.computer).is_some_and(|seats| seats.contains(&i64::from(seat).into()))
    }

    /// The player whose actions a seat gives.
    pub fn player_of(&self, seat: u8) -> u8 {
        if seat <= self.theme().players { seat } else { 1 }
    }
}

impl Run {
    pub fn turn(&mut self) -> Result<Turn, Problem> {
        if !self.setup.takes_turns() || self.is_over() {
            return Ok(Turn::Everyone);
        }
        // It has to be the same at every screen.
        let own = self.machine.interface.seat.take();
        let named = self.ask(|machine| machine.hook(Hook::Turn, &[]));
        self.machine.interface.seat = own;
        match named? {
            Value::None => Ok(Turn::Nobody),
            Value::Int(seat @ 1..) => Ok(u8::try_from(seat).map_or(Turn::Nobody, Turn::Seat)),
            other => Err(self.setup.rules.place_of(Hook::Turn).error(format!(
                "`turn` has given {}; it has to give a seat's number, from 1, or `()` for nobody's turn",
                other.to_json()
            ))),
        }
    }
}
