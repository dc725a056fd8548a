//! What a word of a script or a TOML file stands for.

use crate::authoring::forms::{FileSort, Keys};
use crate::engine::content::field::{Field, FieldType};
use crate::engine::content::theme::Theme;
use crate::engine::script::api::Function;
use std::ops::Range;
use std::path::Path;

/// The sorts of things that authors give names to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Kind,
    /// A tag, or a kind's name as one.
    Tag,
    Layer,
    Var,
    Setting,
    /// A state field or a tuning value.
    Field,
    Action,
    Command,
    Sound,
    Track,
    /// A named sprite, or a kind's name for its sprite.
    Sprite,
    Font,
    Module,
    Function,
    Constant,
    Variable,
    Level,
    Theme,
    File(FileSort),
}

impl Sort {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Kind => "kind",
            Self::Tag => "tag",
            Self::Layer => "layer",
            Self::Var => "var",
            Self::Setting => "setting",
            Self::Field => "field",
            Self::Action => "action",
            Self::Command => "command",
            Self::Sound => "sound",
            Self::Track => "track",
            Self::Sprite => "sprite",
            Self::Font => "font",
            Self::Module => "module",
            Self::Function => "function",
            Self::Constant => "constant",
            Self::Variable => "variable",
            Self::Level => "level",
            Self::Theme => "theme",
            Self::File(_) => "file",
        }
    }

    /// The theme's table whose keys are such names.
    pub fn table(self) -> Option<&'static str> {
        TABLES.iter().find(|(_, sort)| *sort == self).map(|(table, _)| *table)
    }

    pub fn of_table(table: &str) -> Option<Self> {
        TABLES.iter().find(|(own, _)| *own == table).map(|(_, sort)| *sort)
    }

    /// What a name is in fact, where it may be one of two sorts.
    pub(super) fn of_name(self, name: &str, theme: Option<&Theme>) -> Self {
        let is_kind = theme.is_some_and(|theme| theme.kind_named(name).is_some());
        match self {
            Self::Tag if is_kind => Self::Kind,
            Self::Sprite if is_kind && theme.is_some_and(|theme| !theme.sprites.contains_key(name)) => Self::Kind,
            sort => sort,
        }
    }
}

const TABLES: [(&str, Sort); 11] = [
    ("kinds", Sort::Kind),
    ("layers", Sort::Layer),
    ("vars", Sort::Var),
    ("settings", Sort::Setting),
    ("actions", Sort::Action),
    ("commands", Sort::Command),
    ("sounds", Sort::Sound),
    ("tracks", Sort::Track),
    ("sprites", Sort::Sprite),
    ("fonts", Sort::Font),
    ("modules", Sort::Module),
];

/// Whose name it is: a field is some kinds', a function some scripts', and a variable one declaration's.
#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Owners {
    Any,
    Only(Vec<String>),
}

impl Owners {
    pub fn one(owner: impl ToString) -> Self {
        Self::Only(vec![owner.to_string()])
    }

    pub fn scripts<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Self {
        Self::Only(paths.into_iter().map(|path| path.display().to_string()).collect())
    }

    /// The kinds with a tag.
    pub fn tagged(tag: &str, theme: &Theme) -> Self {
        let Ok(tag) = theme.find_tag(tag) else { return Self::Any };
        let kinds = theme.kind_ids().filter(|&kind| theme.has_tag(kind, tag));
        Self::Only(kinds.map(|kind| theme[kind].name.to_string()).collect())
    }

    pub fn includes(&self, owner: &str) -> bool {
        match self {
            Self::Any => true,
            Self::Only(all) => all.iter().any(|own| own == owner),
        }
    }

    pub fn meet(&self, other: &Self) -> bool {
        match other {
            Self::Any => true,
            Self::Only(all) => all.iter().any(|owner| self.includes(owner)),
        }
    }

    /// Takes the others in. False if that adds none.
    pub fn take_in(&mut self, other: &Self) -> bool {
        match (&mut *self, other) {
            (Self::Any, _) => false,
            (_, Self::Any) => {
                *self = Self::Any;
                true
            }
            (Self::Only(own), Self::Only(others)) => {
                let new: Vec<String> = others.iter().filter(|owner| !own.contains(owner)).cloned().collect();
                own.extend_from_slice(&new);
                !new.is_empty()
            }
        }
    }

    /// The tuning values and state fields that these kinds have.
    pub(super) fn fields<'a>(&self, theme: &'a Theme) -> impl Iterator<Item = &'a Field> {
        let kinds = theme.kinds.iter().filter(|kind| self.includes(&kind.name));
        kinds.flat_map(|kind| kind.state.iter().chain(&kind.tuning))
    }
}

/// One named thing.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Symbol {
    pub sort: Sort,
    pub name: String,
    pub owners: Owners,
}

impl Symbol {
    pub fn new(sort: Sort, name: &str) -> Self {
        Self { sort, name: name.into(), owners: Owners::Any }
    }

    /// What the key at a place in a theme declares.
    pub fn declared_at(slot: &[String]) -> Option<Self> {
        match slot.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["kinds", kind, "state" | "tuning", name] => {
                Some(Self { owners: Owners::one(kind), ..Self::new(Sort::Field, name) })
            }
            ["kinds", _, "sounds", name] => Some(Self::new(Sort::Sound, name)),
            [table, name] => Some(Self::new(Sort::of_table(table)?, name)),
            _ => None,
        }
    }
}

/// What is wanted at a place in a text.
#[derive(Clone)]
pub(super) enum Meaning {
    Name(Sort, Owners),
    /// A property of a value that may be an object, or else a table.
    LikelyField,
    /// A function, a property or a global of Rockery's or rhai's.
    BuiltIn,
    Direction,
    /// A key of a file's format.
    Key(Keys),
    /// A key in the function's map of options.
    Option(&'static Function),
    OneOf(&'static [&'static str]),
    /// A key of a table of the author's own.
    TableKey,
    /// Text that is known to name nothing, such as words for the player.
    Words,
    /// Text that may name anything, with the choices that are declared for it.
    Unsure(Vec<String>),
}

impl Meaning {
    pub const UNSURE: Self = Self::Unsure(Vec::new());

    pub const fn of(sort: Sort) -> Self {
        Self::Name(sort, Owners::Any)
    }

    /// Of text that a field holds.
    pub fn held_by(field: &Field) -> Self {
        match &field.holds {
            FieldType::Kind => Self::of(Sort::Kind),
            FieldType::Level => Self::of(Sort::Level),
            FieldType::Sound => Self::of(Sort::Sound),
            FieldType::Sprite => Self::of(Sort::Sprite),
            FieldType::List(Some(item)) => Self::held_by(item),
            FieldType::Text | FieldType::List(None) | FieldType::Record(_) => {
                Self::Unsure(field.choices.iter().filter_map(|choice| choice.as_text().map(String::from)).collect())
            }
            _ => Self::Words,
        }
    }

    /// What all agree on that know anything.
    pub fn agreed(meanings: impl IntoIterator<Item = Self>) -> Self {
        let (unsure, known): (Vec<Self>, Vec<Self>) =
            meanings.into_iter().partition(|meaning| matches!(meaning, Self::Unsure(_)));
        let agree = |a: &Self, b: &Self| match (a, b) {
            (Self::Name(Sort::Kind | Sort::Tag, _), Self::Name(Sort::Kind | Sort::Tag, _)) => true,
            (Self::Name(a, own), Self::Name(b, theirs)) => a == b && own == theirs,
            _ => std::mem::discriminant(a) == std::mem::discriminant(b),
        };
        match known.first() {
            // Words for the player may be a name as well, where they go somewhere else too.
            Some(Self::Words) if !unsure.is_empty() => Self::UNSURE,
            Some(first) if known.iter().all(|other| agree(first, other)) => first.clone(),
            Some(_) => Self::UNSURE,
            None => {
                let choices = |meaning| if let Self::Unsure(choices) = meaning { choices } else { Vec::new() };
                Self::Unsure(unsure.into_iter().flat_map(choices).collect())
            }
        }
    }
}

/// A word in a text, without any quotes, and what it stands for.
#[derive(Clone)]
pub(super) struct Mention {
    pub span: Range<usize>,
    pub meaning: Meaning,
    pub declares: bool,
}

/// The part of a field's value that some keys lead to.
pub(super) fn part_of<'a>(field: &'a Field, keys: &[&str]) -> Option<&'a Field> {
    match (&field.holds, keys) {
        (_, []) => Some(field),
        (FieldType::List(Some(item)), _) => part_of(item, keys),
        (FieldType::Record(parts), [key, rest @ ..]) => part_of(named(parts, key)?, rest),
        _ => None,
    }
}

pub(super) fn named<'a>(fields: &'a [Field], name: &str) -> Option<&'a Field> {
    fields.iter().find(|field| field.name == name)
}

pub fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The names of the actions in input text, such as `p2.left+shoot(4,up)*3`.
pub(super) fn actions_in(input: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(start) = input[at..].find(|letter| is_word(letter) || letter == '(').map(|index| at + index) {
        let rest = &input[start..];
        let length = if rest.starts_with('(') { rest.find([')', '\n']) } else { rest.find(|letter| !is_word(letter)) };
        at = start + length.unwrap_or(rest.len());
        let is_escape = input[..start].ends_with('\\');
        if rest.starts_with(char::is_alphabetic) && !input[at..].starts_with('.') {
            found.push(start + usize::from(is_escape && rest.starts_with(['n', 'r', 't']))..at);
        }
    }
    found
}
