//! What the players' keys, buttons and pointer do to a run.

use super::playback::Instruction;
use super::seats::{self, Source};
use super::state::{Pause, Play};
use crate::engine::content::grid::CellPos;
use crate::engine::content::input::Press;
use crate::engine::content::theme::Pointer;
use crate::engine::script::Hook;

impl Play {
    pub(super) fn press(&mut self, source: &Source, actions: &[(String, u8)]) {
        let Some(theme) = self.good().map(|good| good.rules.theme.clone()) else { return };
        let known: Vec<_> =
            actions.iter().filter_map(|(name, player)| Some((name, theme.actions.get(name)?, *player))).collect();
        // Such a key alone may be on its way to a loop or to Ctrl+S, and must not take over or go on from a pause.
        let only_modifies = source.is_modifier() || known.iter().all(|(_, action, _)| action.modifier);
        let waits = only_modifies && (self.is_paused() || self.is_in_past() || self.is_looping());
        if !waits {
            self.stop_watching_further();
            self.intro = false;
            self.pause = Pause::Running;
            for press in self.seats.take_withheld() {
                self.instruct(Instruction::Press(press));
            }
        }
        for (name, action, player) in known {
            let press = self.seats.press_of(name, player);
            if action.args.is_empty() {
                self.seats.hold(source.clone(), press.clone(), waits);
                if !waits {
                    self.instruct(Instruction::Press(press));
                }
            } else if let Some(pointer) = self.seats.pointer.filter(|_| action.pointer.is_some() && !waits) {
                self.instruct(Instruction::Tap(seats::pointed(press, pointer)));
            }
        }
    }

    pub(super) fn release(&mut self, is_released: impl Fn(&Source) -> bool) {
        for press in self.seats.release(is_released) {
            self.instruct(Instruction::Release(press));
        }
    }

    /// The actions that the pointer gives with a gesture, while the game is on.
    pub fn pointer_presses(&self, gesture: Pointer) -> Vec<Press> {
        let frame = self.frame().filter(|_| !self.is_paused() && self.ending().is_none());
        let Some((frame, pos)) = frame.zip(self.seats.pointer) else { return Vec::new() };
        let actions = frame.setup.theme().actions.iter().filter(|(_, action)| action.pointer == Some(gesture));
        actions.map(|(name, _)| seats::pointed(Press::new(name.as_str(), 1), pos)).collect()
    }

    pub(super) fn point(&mut self, pointer: Option<CellPos>) {
        self.seats.pointer = pointer;
        self.instruct(Instruction::Pointer(pointer.map(|pos| [pos.x.into(), pos.y.into()])));
        for press in self.pointer_presses(Pointer::Move) {
            self.instruct(Instruction::Track(press));
        }
    }

    /// A click on the first card only puts that away.
    pub(super) fn click(&mut self) {
        let Some(pos) = self.seats.pointer.filter(|_| !self.is_paused() && self.ending().is_none()) else { return };
        if std::mem::take(&mut self.intro) {
            return;
        }
        for press in self.pointer_presses(Pointer::Click) {
            self.instruct(Instruction::Tap(press));
        }
        self.instruct(Instruction::Hook(Hook::Click, vec![pos.x.into(), pos.y.into()]));
    }
}
