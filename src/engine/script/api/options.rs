//! The maps of options that some functions take. Calls and the checks at load read the same lists.

use crate::engine::content::picture::{Colour, parse_colour};
use crate::engine::content::theme::Theme;
use crate::engine::content::value::Value;
use crate::engine::problem::unknown;

/// What an option holds. `()` always stands for leaving it out.
#[derive(Clone, Copy)]
pub enum Holds {
    Number,
    /// One number, or `[across, down]`.
    Pair,
    Flag,
    Colour,
    ColourOrFalse,
    Text,
    Word(&'static [&'static str]),
    Font,
    Sprite,
    Any,
}

/// Groups of names, each with what it holds.
pub type Known = &'static [&'static [(&'static str, Holds)]];

fn finite(value: &Value) -> Option<f64> {
    value.as_number().filter(|number| number.is_finite())
}

fn pair_of(value: &Value) -> Option<[f64; 2]> {
    match value.items() {
        [across, down] => Some([finite(across)?, finite(down)?]),
        _ => finite(value).map(|both| [both; 2]),
    }
}

pub fn colour(value: Option<&Value>) -> Result<Option<Colour>, String> {
    value.filter(|value| !value.is_none()).map(|value| parse_colour(&value.to_string())).transpose()
}

pub fn check(known: Known, key: &str, value: &Value, theme: &Theme) -> Result<(), String> {
    let all = || known.iter().copied().flatten();
    let (_, holds) =
        all().find(|(name, _)| *name == key).ok_or_else(|| unknown("option", key, all().map(|(name, _)| name)))?;
    let must = |fits: bool, wanted: &str| fits.then_some(()).ok_or_else(|| format!("`{key}` should be {wanted}"));
    match (holds, value) {
        (_, Value::None) | (Holds::Any, _) | (Holds::ColourOrFalse, Value::Bool(false)) => Ok(()),
        (Holds::Number, _) => must(finite(value).is_some(), "a finite number"),
        (Holds::Pair, _) => must(pair_of(value).is_some(), "a number, or `[across, down]`"),
        (Holds::Flag, _) => must(matches!(value, Value::Bool(_)), "true or false"),
        (Holds::Text, _) => must(value.as_text().is_some(), "text in quotes"),
        (Holds::Colour | Holds::ColourOrFalse, _) => colour(Some(value)).map(drop),
        (Holds::Word(words), _) if value.as_text().is_some_and(|word| words.contains(&word)) => Ok(()),
        (Holds::Word(words), _) => Err(unknown(&format!("`{key}` named"), &value.to_string(), *words)),
        (Holds::Font, _) => theme.lettering.find(&value.to_string()).map(drop),
        (Holds::Sprite, _) => theme.find_sprite(&value.to_string()).map(drop),
    }
}

/// Options that have been checked.
#[derive(Clone, Copy)]
pub struct Options<'a>(&'a Value);

impl<'a> Options<'a> {
    pub fn read(given: Option<&'a Value>, known: Known, theme: &Theme) -> Result<Self, String> {
        let Some(all @ Value::Record(entries)) = given else { return Ok(Self(&Value::None)) };
        entries.iter().try_for_each(|(key, value)| check(known, key, value, theme)).map(|()| Self(all))
    }

    pub fn get(self, key: &str) -> Option<&'a Value> {
        self.0.get(key)
    }

    pub fn number(self, key: &str) -> Option<f64> {
        self.get(key)?.as_number()
    }

    pub fn pair(self, key: &str) -> Option<[f64; 2]> {
        pair_of(self.get(key)?)
    }

    pub fn text(self, key: &str) -> Option<&'a str> {
        self.get(key)?.as_text()
    }

    pub fn is_on(self, key: &str) -> bool {
        self.get(key).is_some_and(Value::is_on)
    }

    pub fn colour(self, key: &str) -> Option<Colour> {
        parse_colour(self.text(key)?).ok()
    }
}
