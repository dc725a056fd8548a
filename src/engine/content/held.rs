//! How long each action has been held.

use super::input::Input;
use super::stable_hash::StableHash;
use super::value::Text;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq)]
struct Hold {
    action: Text,
    player: u8,
    ticks: u32,
}

/// The actions of the latest tick. It is written as a table, such as `{ jump = 3, "p2.left" = 1 }`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<String, u32>", into = "BTreeMap<String, u32>")]
pub struct Held(SmallVec<[Hold; 2]>);

impl Held {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// 0 for an action that is not held.
    pub fn ticks(&self, action: &str, player: u8) -> u32 {
        self.0.iter().find(|hold| hold.player == player && hold.action == action).map_or(0, |hold| hold.ticks)
    }

    /// One tick later.
    pub fn after(&self, input: &Input) -> Self {
        let mut next = Self::default();
        for press in input.presses() {
            if next.ticks(&press.action, press.player) == 0 {
                let ticks = self.ticks(&press.action, press.player).saturating_add(1);
                next.0.push(Hold { action: press.action.clone(), player: press.player, ticks });
            }
        }
        next
    }

    /// The same in whatever order the actions were given. Unless `with_ticks`, only which are held counts.
    pub fn hash(&self, with_ticks: bool) -> u64 {
        let of_hold = |hold: &Hold| {
            let ticks = if with_ticks { hold.ticks } else { 0 };
            StableHash::default().text(&hold.action).number(hold.player.into()).number(ticks.into()).finish()
        };
        self.0.iter().map(of_hold).fold(0, u64::wrapping_add)
    }
}

impl From<BTreeMap<String, u32>> for Held {
    fn from(table: BTreeMap<String, u32>) -> Self {
        let hold = |(word, ticks): (String, u32)| {
            let (player, action) = super::input::split_player(&word);
            Hold { action: action.into(), player, ticks }
        };
        Self(table.into_iter().filter(|(_, ticks)| *ticks > 0).map(hold).collect())
    }
}

impl From<Held> for BTreeMap<String, u32> {
    fn from(held: Held) -> Self {
        let word = |hold: &Hold| match hold.player {
            1 => hold.action.to_string(),
            player => format!("p{player}.{}", hold.action),
        };
        held.0.iter().map(|hold| (word(hold), hold.ticks)).collect()
    }
}
