//! A key, by what it types and by where it lies.

use crate::engine::content::keys;
use egui::{Key, Modifiers};

/// A key as it goes down.
#[derive(Clone, Copy, Debug)]
pub struct KeyPress {
    /// What it types, under the user's layout and with Shift. Menus go by this.
    pub typed: Key,
    /// The key that the US layout has in its place. Games go by this.
    pub place: Key,
    pub modifiers: Modifiers,
}

impl KeyPress {
    /// A key that types nothing goes by what it does, so that the number pad's arrows and a remapped Escape work.
    pub fn new(typed: Key, physical: Option<Key>, modifiers: Modifiers) -> Self {
        let place = physical.filter(|_| keys::is_character(typed.name())).unwrap_or(typed);
        Self { typed, place, modifiers }
    }

    /// The first key that went down in this frame.
    pub fn first(ui: &egui::Ui) -> Option<Self> {
        let press = |event: &egui::Event| match *event {
            egui::Event::Key { key, physical_key, pressed: true, modifiers, .. } => {
                Some(Self::new(key, physical_key, modifiers))
            }
            _ => None,
        };
        ui.input(|input| input.events.iter().find_map(press))
    }
}

pub fn is_letter(key: Key) -> bool {
    matches!(key.name().as_bytes(), [b'A'..=b'Z'])
}

pub fn is_modifier(key: Key) -> bool {
    matches!(
        key,
        Key::ShiftLeft | Key::ShiftRight | Key::ControlLeft | Key::ControlRight | Key::AltLeft | Key::AltRight
    )
}

pub fn key_name(key: Key) -> String {
    if is_modifier(key) { format!("{key:?}") } else { key.name().into() }
}

/// Each arrow key, with the step across and down that it stands for.
pub const ARROWS: [(Key, i32, i32); 4] =
    [(Key::ArrowLeft, -1, 0), (Key::ArrowRight, 1, 0), (Key::ArrowUp, 0, -1), (Key::ArrowDown, 0, 1)];

pub fn arrow_step(key: Key) -> Option<(i32, i32)> {
    ARROWS.iter().find(|(own, ..)| *own == key).map(|&(_, dx, dy)| (dx, dy))
}
