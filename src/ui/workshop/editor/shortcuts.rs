//! The keys that place kinds.

use crate::engine::content::files;
use crate::engine::content::theme::{KindId, Theme};
use crate::play::records::Preferences;
use crate::ui::common::key_press::KeyPress;
use crate::ui::common::key_press::is_letter;
use egui::Key;

fn preference_name(theme: &Theme, kind: KindId) -> String {
    format!("{}/{}", files::stem(theme.game()), theme[kind].name)
}

/// The shortcut that a press stands for. Some layouts have their digits under Shift, so those go by their place.
pub fn of_press(press: KeyPress) -> Option<Key> {
    let held = press.modifiers;
    if held.command || held.ctrl || held.alt || (held.shift && is_letter(press.typed)) {
        return None;
    }
    let is_on_a_digit = matches!(press.place.name().as_bytes(), [b'0'..=b'9']);
    Some(if is_on_a_digit && !is_letter(press.typed) { press.place } else { press.typed })
}

/// The user's key for a kind, else the theme's.
pub fn of_kind(preferences: &Preferences, theme: &Theme, kind: KindId) -> Option<Key> {
    let name = preferences.shortcuts.get(&preference_name(theme, kind)).or(theme[kind].shortcut.as_ref())?;
    Key::from_name(name).or(Key::from_name(&name.to_uppercase()))
}

pub fn kind_for(preferences: &Preferences, theme: &Theme, press: KeyPress) -> Option<KindId> {
    let with_key = |key: Key| theme.kind_ids().filter(|&kind| of_kind(preferences, theme, kind) == Some(key)).last();
    with_key(of_press(press)?).or(with_key(press.typed))
}

/// Gives a kind a key, which any other kind loses; `None` takes its key away.
pub fn assign(preferences: &mut Preferences, theme: &Theme, kind: KindId, key: Option<Key>) {
    for other in theme.kind_ids() {
        if key.is_some() && of_kind(preferences, theme, other) == key {
            preferences.shortcuts.insert(preference_name(theme, other), String::new());
        }
    }
    preferences.shortcuts.insert(preference_name(theme, kind), key.map_or("", Key::name).into());
}
