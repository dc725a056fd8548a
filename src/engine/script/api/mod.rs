//! The functions that scripts can call. Each is declared once; registration, checks and docs all read that.

mod actors;
mod cells;
mod fields;
mod interface;
mod reference;
mod run;

pub use cells::{PLAIN, register_plain};
pub(super) use cells::{direction_name, place};
pub use fields::{
    BUILT_IN_FIELDS, GET_BUILT_IN, GET_FIELD, GET_SETTING, GET_VAR, SAME, SET_BUILT_IN, SET_FIELD, SET_VAR,
};
pub(super) use fields::{constant, no_field};
pub use reference::{definitions, reference};
pub use run::PRINT;

use super::convert::from_script;
use super::machine::{Machine, Subject};
use super::output::Fault;
use super::rules::Rules;
use crate::engine::content::field;
use crate::engine::content::theme::{KindId, TagId};
use crate::engine::content::value::{Handle, Value};
use crate::engine::problem::unknown;
use rhai::Dynamic;
use smallvec::SmallVec;
use std::sync::LazyLock;

pub type Answer = Result<Value, Fault>;
/// Arguments with their names resolved to numbers and their places to handles.
pub type Args = SmallVec<[Value; 3]>;
type Body = fn(&mut Machine, &[Value]) -> Answer;

/// How a function bears on the short cuts, and where it may be called.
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
}

impl Function {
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
    Function { name, help, parameters: parameters.into(), class, run }
}

/// A property or an operator, whose arguments need no resolving.
const fn hidden(class: Class, run: Body) -> Function {
    Function { name: "", help: "", parameters: Vec::new(), class, run }
}

pub static SECTIONS: LazyLock<[(&str, Vec<Function>); 9]> = LazyLock::new(|| {
    [
        ("Cells", cells::functions()),
        ("Actors", actors::functions()),
        ("State, tuning and vars", fields::functions()),
        ("Calling other scripts", run::calling()),
        ("Input, dice and the run", run::functions()),
        ("Path search", super::paths::functions()),
        ("Feedback", run::feedback()),
        ("Panels and level checks", interface::panels()),
        ("Drawing and the pointer", interface::drawing()),
    ]
});

pub fn functions() -> impl Iterator<Item = &'static Function> {
    SECTIONS.iter().flat_map(|(_, functions)| functions)
}

pub fn named(name: &str) -> Option<&'static Function> {
    functions().find(|function| function.name == name)
}

pub(super) fn prepare(rules: &Rules, function: &Function, args: &[&mut Dynamic]) -> Result<Args, String> {
    let mut prepared = Args::new();
    for (index, arg) in args.iter().enumerate() {
        let value = from_script(arg)?;
        prepared.push(match function.parameters.get(index) {
            Some(parameter) => parameter.holds.resolve(rules, value)?,
            None => value,
        });
    }
    Ok(prepared)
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
            (Self::Place, _) => cells::place(&value)?.into(),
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
            (Self::Number, _) if !value.as_number().is_some_and(f64::is_finite) => {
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

/// Reads arguments that `prepare` has checked.
pub(super) trait Prepared {
    fn index(&self, at: usize) -> usize;
    fn number(&self, at: usize) -> f64;
    fn text(&self, at: usize) -> String;
    /// `this` when the argument was left out.
    fn handle(&self, at: usize) -> Handle;
    /// A map of options, refusing any that is not `known`.
    fn options(&self, at: usize, known: &[&str]) -> Result<&Value, String>;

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

    /// Marks an answer as one of too many for the memo to branch on.
    pub(super) fn answer_varied(&mut self, value: impl Into<Value>) -> Answer {
        self.too_varied = true;
        Ok(value.into())
    }
}
