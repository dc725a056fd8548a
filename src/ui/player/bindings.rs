//! Which keys give which of a game's actions: the theme's, or a player's own.

use crate::engine::content::keys::Chord;
use crate::engine::content::theme::Action;
use crate::engine::content::theme::{Pointer, Theme};
use crate::engine::content::{files, keys};

use crate::play::records::{PlacedKey, Preferences};
use crate::ui::common::key_press::KeyPress;
use crate::ui::common::key_press::{is_modifier, key_name};
use egui::Modifiers;

/// One key of an action.
#[derive(Clone, Debug)]
pub struct Binding {
    chord: Chord,
    pub label: String,
    /// It goes by what the key types, and then wins over one that goes by the key's place.
    pub by_letter: bool,
    text: String,
}

impl Binding {
    fn new(text: &str, label: &str, by_letter: bool) -> Self {
        let chord = Chord::of(text);
        Self {
            by_letter: by_letter || keys::is_typed_symbol(&chord.key),
            chord,
            label: label.into(),
            text: text.into(),
        }
    }

    /// With `loose`, Ctrl and Alt may be held as well, since the game uses them as keys of their own.
    pub fn matches(&self, press: KeyPress, loose: bool) -> bool {
        let Chord { key: wanted, ctrl, alt, shift } = &self.chord;
        let key = if self.by_letter { press.typed } else { press.place };
        if is_modifier(key) {
            return key_name(key).starts_with(wanted) && wanted.len() > 2;
        }
        let held = press.modifiers;
        let has_its_modifiers =
            (*ctrl, *alt) == (held.ctrl || held.command, held.alt) || (loose && !ctrl && !alt && !shift);
        key.name().eq_ignore_ascii_case(wanted) && has_its_modifiers && (held.shift || !shift)
    }
}

/// What preferences call one player's keys for one action.
pub fn id(theme: &Theme, player: u8, action: &str) -> String {
    format!("{}{player}/{action}", prefix(theme))
}

fn prefix(theme: &Theme) -> String {
    format!("{}/", files::stem(theme.game()))
}

/// The actions and commands that can have keys.
pub fn bindable(theme: &Theme) -> impl Iterator<Item = (&String, &Action)> {
    theme.actions.iter().filter(|(_, action)| action.args.is_empty() || action.pointer.is_some()).chain(&theme.commands)
}

/// A player's keys for an action or a command: their own choice, else the theme's.
pub fn bound(preferences: &Preferences, theme: &Theme, name: &str, action: &Action, player: u8) -> Vec<Binding> {
    let id = id(theme, player, name);
    match (preferences.placed_keys.get(&id), preferences.keys.get(&id)) {
        (Some(placed), _) => placed.iter().map(|key| Binding::new(&key.place, &key.label, false)).collect(),
        (None, Some(letters)) => letters.iter().map(|key| Binding::new(key, key, true)).collect(),
        (None, None) => action.keys[usize::from(player) - 1].iter().map(|key| Binding::new(key, key, false)).collect(),
    }
}

/// Makes this the only key of the binding `wanted`. One key does one thing, so it is taken from whatever had it.
pub fn rebind(preferences: &mut Preferences, theme: &Theme, wanted: String, press: KeyPress) {
    let alone = KeyPress { modifiers: Modifiers::NONE, ..press };
    for (name, action) in bindable(theme) {
        for player in 1..=theme.players {
            let id = id(theme, player, name);
            let mut kept = bound(preferences, theme, name, action, player);
            if kept.extract_if(.., |binding| binding.matches(alone, false)).count() == 0 {
                continue;
            }
            if let Some(letters) = preferences.keys.get_mut(&id) {
                *letters = kept.into_iter().map(|binding| binding.text).collect();
            } else {
                let placed = kept.into_iter().map(|binding| PlacedKey { place: binding.text, label: binding.label });
                preferences.placed_keys.insert(id, placed.collect());
            }
        }
    }
    preferences.keys.remove(&wanted);
    preferences
        .placed_keys
        .insert(wanted, vec![PlacedKey { place: key_name(press.place), label: key_name(press.typed) }]);
}

/// Goes back to the theme's keys.
pub fn reset(preferences: &mut Preferences, theme: &Theme) {
    preferences.keys.retain(|id, _| !id.starts_with(&prefix(theme)));
    preferences.placed_keys.retain(|id, _| !id.starts_with(&prefix(theme)));
}

/// A player's keys for an action, as people call them.
pub fn keys_text(preferences: &Preferences, theme: &Theme, name: &str, action: &Action, player: u8) -> String {
    let mouse = action.pointer.map(|gesture| if gesture == Pointer::Move { "Mouse" } else { "Click" });
    let bound = bound(preferences, theme, name, action, player);
    let keys = bound.iter().map(|binding| match binding.label.as_str() {
        "ControlLeft" => "Left Ctrl",
        "ControlRight" => "Right Ctrl",
        "ShiftLeft" => "Left Shift",
        "ShiftRight" => "Right Shift",
        other => other,
    });
    mouse.into_iter().chain(keys).collect::<Vec<_>>().join(", ")
}
