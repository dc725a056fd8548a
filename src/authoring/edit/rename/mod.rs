//! Renames a kind in a file's text. Only what names the kind changes: an action, a sound or a word for the player
//! that is spelt the same stays.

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
    /// The lines, from 1, that have the old name as text which may or may not mean the kind, and were left.
    pub doubtful: Vec<usize>,
}

/// What a piece of text that is spelt like the kind stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Meaning {
    Kind,
    Other,
    Unknown,
}

impl Meaning {
    /// Of text that a field holds.
    fn in_field(field: &Field, name: &str, theme: &Theme) -> Self {
        match &field.holds {
            FieldType::Kind => Self::Kind,
            FieldType::Sprite => Self::as_sprite(name, theme),
            FieldType::List(Some(item)) => Self::in_field(item, name, theme),
            FieldType::Text | FieldType::List(None) | FieldType::Record(_) => Self::Unknown,
            _ => Self::Other,
        }
    }

    /// A kind's name serves as that of its sprite, unless the theme has a sprite of that name.
    fn as_sprite(name: &str, theme: &Theme) -> Self {
        if theme.sprites.contains_key(name) { Self::Other } else { Self::Kind }
    }
}

fn all_fields(theme: &Theme) -> impl Iterator<Item = &Field> {
    let of_kinds = theme.kinds.iter().flat_map(|kind| kind.state.iter().chain(&kind.tuning));
    of_kinds.chain(&theme.settings).chain(&theme.vars)
}

/// The text with `new` in place of the first `old` in each stretch.
fn replaced(text: &str, mut stretches: Vec<Range<usize>>, old: &str, new: &str) -> String {
    stretches.sort_by_key(|stretch| stretch.start);
    stretches.dedup();
    let mut text = text.to_owned();
    for stretch in stretches.into_iter().rev() {
        let renamed = text[stretch.clone()].replacen(old, new, 1);
        text.replace_range(stretch, &renamed);
    }
    text
}
