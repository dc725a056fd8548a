//! The functions that scripts can call. Each is declared once; registration, checks and docs all read that.

mod actors;
mod audio;
mod bodies;
mod cells;
pub mod directions;
mod drawing;
mod fields;
mod finding;
mod input;
mod interface;
pub mod options;
mod paths;
mod reference;
mod run;
mod screen;
mod sight;

pub use super::library::maths::MATHS;
pub use directions::PLAIN;
pub use fields::{
    BUILT_IN_FIELDS, GET_BUILT_IN, GET_FIELD, GET_SETTING, GET_VAR, SAME, SET_BUILT_IN, SET_FIELD, SET_VAR,
};
pub(super) use fields::{constant, no_field};
pub use reference::{definitions, reference};
pub use run::PRINT;

use super::machine::{Machine, Subject};
use super::output::{Fault, Point};
use super::rules::Rules;
use crate::engine::content::field;
use crate::engine::content::theme::{KindId, TagId};
use crate::engine::content::value::{Handle, Value};
use crate::engine::problem::unknown;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::LazyLock;

pub type Answer = Result<Value, Fault>;
/// Arguments with their names resolved to numbers and their places to handles.
pub type Args = SmallVec<[Value; 4]>;
pub(super) const MOST_ARGUMENTS: usize = 6;
type Body = fn(&mut Machine, &[Value]) -> Answer;

/// How a function bears on sleep, and where it may be called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// Notes for itself what it read, so its caller may sleep.
    NotesReads,
    /// Keeps its caller awake.
    KeepsAwake,
    /// Changes the run, and keeps its caller awake when it does.
    Effect,
    /// Only for the interface's hooks.
    Interface,
}

/// What a parameter holds. Names in quotes are checked, and resolved to numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Param {
    Place,
    Tag,
    Kind,
    Layer,
    Hook,
    Field,
    Var,
    Setting,
    Action,
    Command,
    Sound,
    Sprite,
    /// A name under `[tracks]`, or `()`.
    Track,
    /// A level of the campaign, which the rules cannot know.
    Level,
    /// A function of the game script that takes a choice, or `()`.
    Answer,
    Number,
    Whole,
    Flag,
    List,
    Options,
    Any,
}

/// One parameter of a script function.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub name: &'static str,
    pub holds: Param,
    pub optional: bool,
}

/// A function that scripts can call.
pub struct Function {
    pub name: &'static str,
    pub help: &'static str,
    pub parameters: Vec<Parameter>,
    pub class: Class,
    pub(super) run: Body,
    pub(super) shortcut: Option<Shortcut>,
    /// It passes lists and maps on, or compares them, without going through them.
    pub(super) hands_on: bool,
    /// What its map of options may hold, where that is a fixed list.
    pub(super) options: options::Known,
}

/// The functions that have a short form in the bytecode.
#[derive(Clone, Copy)]
pub(super) enum Shortcut {
    Is,
    NextTo,
    MapWidth,
    MapHeight,
    Occupied,
    Cell,
    At,
    Inside,
    MoveTo,
    Step,
    GetField,
    Send,
}

impl Function {
    fn with(self, shortcut: Shortcut) -> Self {
        Self { shortcut: Some(shortcut), ..self }
    }

    fn with_options(self, options: options::Known) -> Self {
        Self { options, ..self }
    }

    fn handing_on(self) -> Self {
        Self { hands_on: true, ..self }
    }

    /// The keys of its map of options, if they are a fixed list.
    pub fn options(&self) -> impl Iterator<Item = (&'static str, options::Holds)> + use<> {
        self.options.iter().copied().flatten().copied()
    }

    pub fn required(&self) -> usize {
        self.parameters.iter().filter(|parameter| !parameter.optional).count()
    }

    /// As the docs show it, with `?` after a parameter that may be left out.
    pub fn signature(&self) -> String {
        let written =
            |parameter: &Parameter| format!("{}{}", parameter.name, if parameter.optional { "?" } else { "" });
        format!("{}({})", self.name, self.parameters.iter().map(written).collect::<Vec<_>>().join(", "))
    }
}

pub(super) fn function(
    class: Class,
    name: &'static str,
    parameters: &[Parameter],
    help: &'static str,
    run: Body,
) -> Function {
    Function { name, help, parameters: parameters.into(), class, run, shortcut: None, hands_on: false, options: &[] }
}

/// A property or an operator, whose arguments need no resolving.
const fn hidden(class: Class, run: Body) -> Function {
    Function {
        name: "",
        help: "",
        parameters: Vec::new(),
        class,
        run,
        shortcut: None,
        hands_on: !matches!(class, Class::KeepsAwake),
        options: &[],
    }
}

pub static SECTIONS: LazyLock<[(&str, Vec<Function>); 15]> = LazyLock::new(|| {
    [
        ("Cells", cells::functions()),
        ("Actors", actors::functions()),
        ("Bodies and sight", bodies::functions().into_iter().chain(sight::functions()).collect()),
        ("Finding objects", finding::functions()),
        ("State, tuning and vars", fields::functions()),
        ("Calling other scripts", run::calling()),
        ("Input and talking", input::functions()),
        ("Dice and the run", run::functions()),
        ("Path search", paths::functions()),
        ("Feedback", run::feedback()),
        ("Sound and music", audio::functions()),
        ("Panels and level checks", interface::panels()),
        ("Drawing", drawing::functions()),
        ("The view, light and fades", screen::functions()),
        ("The pointer and the interface's memory", interface::pointing()),
    ]
});

pub fn functions() -> impl Iterator<Item = &'static Function> {
    SECTIONS.iter().flat_map(|(_, functions)| functions)
}

pub fn named(name: &str) -> Option<&'static Function> {
    static BY_NAME: LazyLock<FxHashMap<&str, &Function>> =
        LazyLock::new(|| functions().map(|one| (one.name, one)).collect());
    BY_NAME.get(name).copied()
}

/// The function of that name, if it takes that many arguments.
pub(super) fn taking(name: &str, args: usize) -> Option<&'static Function> {
    named(name).filter(|function| (function.required()..=function.parameters.len()).contains(&args))
}

impl Param {
    pub(super) fn named(self, name: &'static str) -> Parameter {
        Parameter { name, holds: self, optional: false }
    }

    pub(super) fn optional(self, name: &'static str) -> Parameter {
        Parameter { name, holds: self, optional: true }
    }

    /// Checks an argument, at load when it is written out and otherwise at the call.
    pub(super) fn resolve(self, rules: &Rules, value: Value) -> Result<Value, String> {
        let theme = &rules.theme;
        let wrong = |wanted: &str| format!("this should be {wanted}, not {}", value.type_name());
        let name = || value.as_text().ok_or_else(|| wrong("a name in quotes"));
        let declared = |what: &str, fields| {
            field::position(fields, name()?).ok_or_else(|| unknown(what, name().unwrap_or(""), field::names(fields)))
        };
        Ok(match (self, &value) {
            (Self::Place, _) => directions::place(&value)?.into(),
            (Self::Tag, _) => theme.find_tag(name()?)?.0.into(),
            (Self::Kind, _) => usize::from(theme.find_kind(name()?)?.0).into(),
            (Self::Layer, _) => theme.find_layer(name()?)?.into(),
            (Self::Var, _) => declared("var", &theme.vars)?.into(),
            (Self::Setting, _) => declared("setting", &theme.settings)?.into(),
            // A hook that no script has is not an error here: a theme may leave it for others to define.
            (Self::Hook, _) => rules.function_names.get_index_of(name()?).into(),
            (Self::Field, _) => match rules.field_names.get_index_of(name()?) {
                Some(index) => index.into(),
                None => return Err(unknown("state field or tuning value", name()?, &rules.field_names)),
            },
            (Self::Action, _) if !theme.actions.contains_key(name()?) => {
                return Err(unknown("action", name()?, theme.actions.keys()));
            }
            (Self::Command, _) if !theme.commands.contains_key(name()?) => {
                return Err(unknown("command", name()?, theme.commands.keys()));
            }
            (Self::Sound, _) => theme.check_sound(name()?).map(|()| value.clone())?,
            (Self::Sprite, _) => theme.find_sprite(name()?).map(|_| value.clone())?,
            (Self::Track | Self::Answer, Value::None) => value,
            (Self::Track, _) => theme.music_named(name()?).map(|_| value.clone())?,
            (Self::Answer, _) if name()?.is_empty() => value,
            (Self::Answer, _) => rules.answer_fn(name()?).map(|_| value.clone())?,
            (Self::Level, _) if name()?.is_empty() => return Err("this names no level; it is empty".into()),
            (Self::Number, Value::Float(number)) if !number.is_finite() => {
                return Err(format!("this should be a finite number, not {number}; look for a division by zero"));
            }
            (Self::Number, _) if value.as_number().is_none() => {
                return Err(wrong("a finite number"));
            }
            (Self::Whole, Value::Int(_))
            | (Self::Flag, Value::Bool(_))
            | (Self::List, Value::List(_))
            | (Self::Options, Value::Record(_)) => value,
            (Self::Whole, _) => return Err(wrong("a whole number")),
            (Self::Flag, _) => return Err(wrong("true or false")),
            (Self::List, _) => return Err(wrong("a list")),
            (Self::Options, _) => return Err(wrong("a map, as in `#{ name: 1 }`")),
            _ => value,
        })
    }
}

/// Reads arguments that `Param::resolve` has checked.
pub(super) trait Prepared {
    fn index(&self, at: usize) -> usize;
    fn number(&self, at: usize) -> f64;
    fn text(&self, at: usize) -> String;
    /// `this` when the argument was left out.
    fn handle(&self, at: usize) -> Handle;
    /// A map of options, refusing any that is not `known`.
    fn options(&self, at: usize, known: &[&str]) -> Result<&Value, String>;

    /// For text that is drawn on the board.
    fn cut_text(&self, at: usize, letters: usize) -> String {
        self.text(at).chars().take(letters).collect()
    }

    /// Two numbers that follow each other.
    fn point(&self, at: usize) -> Point {
        [self.number(at), self.number(at + 1)]
    }

    fn tag(&self, at: usize) -> TagId {
        TagId(self.index(at))
    }

    fn kind(&self, at: usize) -> KindId {
        KindId(self.index(at) as u16)
    }
}

impl Prepared for [Value] {
    #[inline]
    fn index(&self, at: usize) -> usize {
        if let Some(Value::Int(index)) = self.get(at) { *index as usize } else { 0 }
    }

    fn number(&self, at: usize) -> f64 {
        self.get(at).and_then(Value::as_number).unwrap_or(0.0)
    }

    fn text(&self, at: usize) -> String {
        self.get(at).filter(|value| !value.is_none()).map(Value::to_string).unwrap_or_default()
    }

    #[inline]
    fn handle(&self, at: usize) -> Handle {
        if let Some(Value::Object(handle)) = self.get(at) { *handle } else { Handle::This }
    }

    fn options(&self, at: usize, known: &[&str]) -> Result<&Value, String> {
        let Some(options @ Value::Record(given)) = self.get(at) else { return Ok(&Value::None) };
        given
            .keys()
            .find(|key| !known.contains(&key.as_str()))
            .map_or(Ok(options), |key| Err(unknown("option", key, known)))
    }
}

impl Machine {
    #[inline]
    pub(super) fn arg(&self, args: &[Value], at: usize) -> Result<Subject, Fault> {
        self.subject(args.handle(at))
    }
}
