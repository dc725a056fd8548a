//! The words that the keys of a format are described in.

use super::schemas::Keys;
use crate::engine::content::files::SOUND_EXTENSIONS;
use crate::engine::content::node::Node;
use crate::engine::content::value::Value;
use crate::engine::problem::{Problems, Source};
use std::sync::Arc;

/// A table of a format.
pub struct Table {
    /// The schema's name, and that of the definition in it; empty for its top.
    pub schema: (&'static str, &'static str),
    /// The key that a bare value stands for, where one may be written in place of the table.
    pub short: Option<&'static str>,
    /// It gets a `[heading]` of its own, and not braces.
    pub has_heading: bool,
    pub keys: &'static [Key],
}

pub struct Key {
    pub name: &'static str,
    pub label: &'static str,
    pub holds: Holds,
    /// What counts without it, as TOML; empty for nothing.
    usual: &'static str,
    /// The heading that it is folded away under; empty for none.
    pub section: &'static str,
    /// A key beside it that leaves no room for it.
    pub unless: Option<&'static str>,
    /// Writing it starts the table afresh, so that nothing else in it is inherited.
    pub starts_afresh: bool,
}

#[derive(Clone, Copy)]
pub enum Holds {
    Flag,
    Whole(i64, i64),
    Number(f64, f64),
    /// So many numbers, by their names.
    Several(&'static [&'static str], &'static Holds),
    Text,
    /// Text of several lines.
    Prose,
    Colour,
    ColourOrField,
    /// A list that is typed on one line: of text, or of the numbers or colours given.
    Line(&'static Holds),
    One(Among),
    Many(Among),
    /// Keys of the keyboard.
    Keys,
    File(FileSort),
    /// A value of the declaration that the key is in, and a list of such.
    Declared,
    Choices,
    Table(&'static Table),
    /// A table, or `false` for what the words say.
    TableOrOff(&'static Table, &'static str),
    Named(&'static Entries),
    /// The same, or a line of just their names.
    NamedOrLine(&'static Entries),
    /// With the TOML of a new item.
    List(&'static Table, &'static str),
}

/// A table whose keys are the author's own names.
pub struct Entries {
    /// `a var`
    pub noun: &'static str,
    pub holds: Holds,
    /// What a new one can begin as: words for it, and its TOML.
    pub fresh: &'static [(&'static str, &'static str)],
}

/// What a menu offers.
#[derive(Clone, Copy, PartialEq)]
pub enum Among {
    Fixed(&'static [&'static str]),
    Kinds,
    CellKinds,
    Tags,
    Layers,
    Vars,
    Settings,
    Tracks,
    Fonts,
    Themes,
    Levels,
    /// A level, or the end.
    Next,
    /// Any level of the project, or the list of them.
    Starts,
    /// The ways in which edges join, and `settings.NAME`.
    Wraps,
    /// The state fields of the kind that the key is in.
    State,
    /// Those, `vars.NAME` and `settings.NAME`.
    StateOrVars,
    /// Those, and always.
    Mirror,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FileSort {
    Script,
    Picture,
    Sound,
    Font,
}

impl FileSort {
    pub fn folder(self) -> &'static str {
        if self == Self::Script { "scripts" } else { "assets" }
    }

    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Script => &["rhai"],
            Self::Picture => &["png", "bmp"],
            Self::Sound => &SOUND_EXTENSIONS,
            Self::Font => &["ttf", "otf", "png", "bmp"],
        }
    }
}

pub(super) const fn key(name: &'static str, label: &'static str, holds: Holds) -> Key {
    Key { name, label, holds, usual: "", section: "", unless: None, starts_afresh: false }
}

impl Key {
    pub(super) const fn usually(self, usual: &'static str) -> Self {
        Self { usual, ..self }
    }

    pub(super) const fn under(self, section: &'static str) -> Self {
        Self { section, ..self }
    }

    pub(super) const fn more(self) -> Self {
        self.under("More")
    }

    pub(super) const fn unless(self, other: &'static str) -> Self {
        Self { unless: Some(other), ..self }
    }

    pub(super) const fn afresh(self) -> Self {
        Self { starts_afresh: true, ..self }
    }

    pub fn usual(&self) -> Value {
        Holds::literal(self.usual)
    }
}

impl Table {
    pub fn key(&self, name: &str) -> Option<&'static Key> {
        self.keys.iter().find(|key| key.name == name)
    }

    pub fn described_keys(&self) -> Keys {
        Keys::of(self.schema.0, self.schema.1)
    }

    pub fn help(&self, key: &Key) -> &'static str {
        self.described_keys().iter().find(|(name, _)| *name == key.name).map_or("", |(_, help)| help)
    }
}

impl Holds {
    /// A value that is written as TOML.
    pub fn literal(text: &str) -> Value {
        if text.is_empty() {
            return Value::None;
        }
        let source = Arc::new(Source { text: format!("value = {text}"), ..Source::default() });
        Node::parse(&source, &Problems::default()).and_then(|node| Some(node.get("value")?.value())).unwrap_or_default()
    }

    pub fn table(self) -> Option<&'static Table> {
        match self {
            Self::Table(table) | Self::TableOrOff(table, _) => Some(table),
            _ => None,
        }
    }

    /// What the entry with this key, name or number holds.
    pub fn inner(self, step: &str) -> Option<Self> {
        match self {
            Self::Named(entries) | Self::NamedOrLine(entries) => Some(entries.holds),
            Self::List(table, _) => Some(Self::Table(table)),
            _ => Some(self.table()?.key(step)?.holds),
        }
    }

    /// What lies at a place inside.
    pub fn at(self, slot: &[String]) -> Option<Self> {
        slot.iter().try_fold(self, |holds, step| holds.inner(step))
    }
}
