//! Turns presses and releases into one input for each tick, so that no tap is lost.

use crate::engine::content::input::{Input, Press};
use crate::engine::content::theme::Theme;
use std::collections::VecDeque;

/// Taps beyond this many are dropped, or the player would watch a backlog play out.
const WAITING_TAPS: usize = 3;

/// The actions that are held, and those that wait for a tick.
#[derive(Debug, Default)]
pub struct Controls {
    /// Oldest first.
    held: Vec<Press>,
    /// Presses that no tick has seen yet.
    taps: VecDeque<Press>,
    /// Actions outside any group that were held when a tap was made, and count along with it.
    modifiers: Vec<(Press, Press)>,
}

/// Of one player's actions in one group, a tick gets only one.
fn lane<'a>(press: &'a Press, theme: &'a Theme) -> (u8, &'a str) {
    let group = theme.actions.get(press.action.as_str()).and_then(|action| action.group.as_deref());
    (press.player, group.unwrap_or(&press.action))
}

impl Controls {
    pub fn press(&mut self, press: Press, theme: &Theme) {
        if !self.held.contains(&press) {
            self.tap(press.clone(), theme);
            self.held.push(press);
        }
    }

    /// A press that counts for one tick only.
    pub fn tap(&mut self, press: Press, theme: &Theme) {
        if self.taps.iter().filter(|other| lane(other, theme) == lane(&press, theme)).count() < WAITING_TAPS {
            let alone = |other: &&Press| other.player == press.player && other.action == lane(other, theme).1;
            let grouped = press.action != lane(&press, theme).1;
            self.modifiers
                .extend(self.held.iter().filter(|_| grouped).filter(alone).map(|held| (press.clone(), held.clone())));
            self.taps.push_back(press);
        }
    }

    /// A tap that replaces any waiting one of the same action, as the pointer's moves do.
    pub fn update(&mut self, press: Press) {
        self.taps.retain(|other| other.action != press.action);
        self.taps.push_back(press);
    }

    pub fn release(&mut self, press: &Press) {
        self.held.retain(|other| other != press);
    }

    /// Whether the input holds nothing but actions that the theme marks as modifiers.
    pub fn only_modifies(input: &Input, theme: &Theme) -> bool {
        input
            .presses()
            .iter()
            .all(|press| theme.actions.get(press.action.as_str()).is_some_and(|action| action.modifier))
    }

    pub fn has_taps(&self) -> bool {
        !self.taps.is_empty()
    }

    pub fn is_holding(&self) -> bool {
        !self.held.is_empty()
    }

    pub fn forget_taps(&mut self) {
        self.taps.clear();
        self.modifiers.clear();
    }

    /// The next tick's input: in each lane the oldest waiting tap, else what was pressed last and is still held.
    pub fn take(&mut self, theme: &Theme) -> Input {
        let mut chosen: Vec<Press> = Vec::new();
        let offer = |chosen: &mut Vec<Press>, press: &Press| {
            let free = chosen.iter().all(|other| lane(other, theme) != lane(press, theme));
            if free {
                chosen.push(press.clone());
            }
            free
        };
        self.taps.retain(|tap| !offer(&mut chosen, tap));
        let along: Vec<Press> =
            self.modifiers.extract_if(.., |(tap, _)| chosen.contains(tap)).map(|(_, held)| held).collect();
        for press in along.iter().chain(self.held.iter().rev()) {
            offer(&mut chosen, press);
        }
        chosen.sort_by_key(|press| (press.player, theme.actions.get_index_of(press.action.as_str())));
        chosen.into_iter().collect()
    }
}
