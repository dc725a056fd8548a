//! Renames a kind, a level, a sound or a track in a file's text. Only what names it changes: an action or a word for the
//! player that is spelt the same stays.

mod in_script;
mod in_toml;

pub use in_script::in_script;
pub use in_toml::in_toml;

use crate::engine::content::field::{Field, FieldType};
use crate::engine::content::theme::Theme;
use std::ops::Range;

/// A file's text after the renaming.
#[derive(Debug)]
pub struct Renamed {
    pub text: String,
    /// The lines, from 1, that have the old name as text which may or may not mean it, and were left.
    pub doubtful: Vec<usize>,
}

/// What is being renamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Kind,
    Level,
    Sound,
    Track,
}

/// The thing that is being renamed, in a theme that still has its old name.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    pub theme: &'a Theme,
    pub sort: Sort,
    pub name: &'a str,
}

/// What a piece of text that is spelt like it stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Meaning {
    It,
    Other,
    Unknown,
}

impl Wanted<'_> {
    /// Of text that names something of a sort.
    fn as_sort(self, sort: Sort) -> Meaning {
        if sort == self.sort { Meaning::It } else { Meaning::Other }
    }

    /// Of text that a field holds.
    fn in_field(self, field: &Field) -> Meaning {
        match &field.holds {
            FieldType::Kind => self.as_sort(Sort::Kind),
            FieldType::Level => self.as_sort(Sort::Level),
            FieldType::Sound => self.as_sort(Sort::Sound),
            FieldType::Sprite => self.as_sprite(),
            FieldType::List(Some(item)) => self.in_field(item),
            FieldType::Text | FieldType::List(None) | FieldType::Record(_) => Meaning::Unknown,
            _ => Meaning::Other,
        }
    }

    /// A kind's name serves as that of its sprite, unless the theme has a sprite of that name.
    fn as_sprite(self) -> Meaning {
        if self.theme.sprites.contains_key(self.name) { Meaning::Other } else { self.as_sort(Sort::Kind) }
    }
}

fn all_fields(theme: &Theme) -> impl Iterator<Item = &Field> {
    let of_kinds = theme.kinds.iter().flat_map(|kind| kind.state.iter().chain(&kind.tuning));
    of_kinds.chain(&theme.settings).chain(&theme.vars)
}

/// The text with `new` in place of the first `old` in each stretch.
pub fn replaced(text: &str, mut stretches: Vec<Range<usize>>, old: &str, new: &str) -> String {
    stretches.sort_by_key(|stretch| stretch.start);
    stretches.dedup();
    let mut text = text.to_owned();
    for stretch in stretches.into_iter().rev() {
        let renamed = text[stretch.clone()].replacen(old, new, 1);
        text.replace_range(stretch, &renamed);
    }
    text
}
