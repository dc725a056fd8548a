//! The names of keys, as themes and preferences write them.
//!
//! A name stands for a place on the keyboard: the one that has this key in the US layout. The few symbols that have
//! no key of their own there stand for whichever key types them.

use crate::engine::problem::unknown;

const NAMED: &str = "Left Right Up Down Space Enter Escape Tab Backspace Insert Delete Home End PageUp PageDown";
const MODIFIERS: &str = "Shift ShiftLeft ShiftRight Ctrl Control ControlLeft ControlRight Alt AltLeft AltRight";
const PLACED_SYMBOLS: [(&str, &str); 12] = [
    (" ", "Space"),
    (",", "Comma"),
    (".", "Period"),
    ("-", "Minus"),
    ("=", "Equals"),
    ("/", "Slash"),
    ("\\", "Backslash"),
    (";", "Semicolon"),
    ("'", "Quote"),
    ("`", "Backtick"),
    ("[", "OpenBracket"),
    ("]", "CloseBracket"),
];
const TYPED_SYMBOLS: [(&str, &str); 7] = [
    ("+", "Plus"),
    (":", "Colon"),
    ("?", "Questionmark"),
    ("!", "Exclamationmark"),
    ("|", "Pipe"),
    ("{", "OpenCurlyBracket"),
    ("}", "CloseCurlyBracket"),
];

/// A key and the modifiers that must be held with it, as in `Alt+M`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chord {
    /// In the one spelling that `usual_name` gives.
    pub key: String,
    pub ctrl: bool,
    pub alt: bool,
    pub shift: bool,
}

/// One spelling for each key: `A` for `a`, and `Comma` for `,`.
pub fn usual_name(key: &str) -> String {
    match PLACED_SYMBOLS.iter().chain(&TYPED_SYMBOLS).find(|(symbol, _)| *symbol == key) {
        Some((_, name)) => (*name).into(),
        None if key == "Ctrl" => "Control".into(),
        None if key.len() == 1 => key.to_ascii_uppercase(),
        None => key.into(),
    }
}

pub fn same_key(a: &str, b: &str) -> bool {
    usual_name(a).eq_ignore_ascii_case(&usual_name(b))
}

/// Whether the key goes by what it types, since it has no place.
pub fn is_typed_symbol(usual_name: &str) -> bool {
    TYPED_SYMBOLS.iter().any(|(_, name)| *name == usual_name)
}

/// Whether the key is a letter, a digit or a symbol, and so differs from layout to layout.
pub fn is_character(usual_name: &str) -> bool {
    usual_name.len() == 1 || PLACED_SYMBOLS[1..].iter().chain(&TYPED_SYMBOLS).any(|(_, name)| *name == usual_name)
}

fn known_names() -> impl Iterator<Item = &'static str> {
    let symbols = PLACED_SYMBOLS.iter().chain(&TYPED_SYMBOLS).map(|(_, name)| *name);
    NAMED.split(' ').chain(MODIFIERS.split(' ')).chain(symbols)
}

/// Whether the window can ever report this key.
pub fn exists(usual_name: &str) -> bool {
    let function_number = usual_name.strip_prefix('F').and_then(|number| number.parse::<u8>().ok());
    function_number.is_some_and(|number| (1..=24).contains(&number) && usual_name == format!("F{number}"))
        || (usual_name.len() == 1 && usual_name.starts_with(|key: char| key.is_ascii_alphanumeric()))
        || known_names().any(|name| name == usual_name)
}

fn split(text: &str) -> (&str, &str) {
    match text.strip_suffix("++") {
        Some(held) => (held, "+"),
        None => text.rsplit_once('+').filter(|(_, key)| !key.is_empty()).unwrap_or(("", text)),
    }
}

impl Chord {
    pub fn of(text: &str) -> Self {
        let (held, key) = split(text);
        Self {
            key: usual_name(key),
            ctrl: held.contains("Ctrl"),
            alt: held.contains("Alt"),
            shift: held.contains("Shift"),
        }
    }

    /// Refuses text that is no key's name and no single character.
    pub fn check(text: &str) -> Result<(), String> {
        let (held, key) = split(text);
        if let Some(odd) = held.split('+').find(|part| !["", "Ctrl", "Alt", "Shift"].contains(part)) {
            return Err(unknown("modifier", odd, ["Ctrl", "Alt", "Shift"]));
        }
        let is_function_key = key
            .strip_prefix('F')
            .and_then(|number| number.parse::<u8>().ok())
            .is_some_and(|number| (1..=24).contains(&number));
        if key.len() == 1 || is_function_key || exists(key) {
            Ok(())
        } else {
            Err(unknown("key named", key, known_names()))
        }
    }
}
