//! What the words of a script stand for. Its texts in quotes are judged in `quoted`.

use super::outline::{Call, Outline};
use super::symbol::{Meaning, Mention, Owners, Sort, actions_in, named, part_of};
use super::tokens::Class;
use crate::engine::content::field::{Field, FieldType};
use crate::engine::content::theme::Theme;
use crate::engine::script::api::{self, BUILT_IN_FIELDS, Function, Param};
use std::path::Path;

/// How many variables and calls a value is followed through.
pub const STEPS: usize = 4;
pub const GLOBALS: [&str; 4] = ["this", "me", "vars", "settings"];
/// These give objects that have the tag or the kind that they are given, or lists of such.
const FINDERS: [&str; 10] = [
    "spawn",
    "find",
    "nearest",
    "actor_at",
    "actor_with",
    "actors_with",
    "touching",
    "overlapping",
    "overlapping_cells",
    "against",
];

/// What stands before a dot. A list counts as its items do.
#[derive(Clone)]
pub enum Receiver<'a> {
    Vars,
    Settings,
    Object(Owners),
    /// With its declaration, if it is a field's.
    Table(Option<&'a Field>),
    Unknown,
}

pub struct Script<'a> {
    pub outline: Outline<'a>,
    pub path: &'a Path,
    pub theme: Option<&'a Theme>,
}

impl<'a> Script<'a> {
    pub fn new(text: &'a str, path: &'a Path, theme: Option<&'a Theme>) -> Self {
        Self { outline: Outline::of(text), path, theme }
    }

    pub fn mentions(&self) -> Vec<Mention> {
        let outline = &self.outline;
        let mut found = Vec::new();
        for (index, token) in outline.tokens.iter().enumerate() {
            let span = outline.inner(index);
            let meaning = match token.class {
                Class::Word | Class::Text if outline.is_map_key(index) => self.of_key(index),
                Class::Word => self.of_word(index),
                Class::Text | Class::OtherText if self.is_an_order(index) => {
                    let words = actions_in(&outline.text[span.clone()]).into_iter().take(1);
                    let spans = words.map(|word| span.start + word.start..span.start + word.end);
                    found.extend(spans.map(|span| Mention {
                        span,
                        meaning: Meaning::of(Sort::Action),
                        declares: false,
                    }));
                    continue;
                }
                Class::Text => self.of_value(index, index, STEPS),
                _ => continue,
            };
            let declares = outline.variable(index).is_some_and(|variable| variable.name == index)
                || outline.functions.binary_search_by_key(&index, |function| function.name).is_ok();
            found.push(Mention { span, meaning, declares });
        }
        found
    }

    fn is_an_order(&self, index: usize) -> bool {
        let call = self.outline.call_around(index).filter(|call| call.open + 1 == index);
        call.and_then(|call| self.engine_function(&call)).is_some_and(|function| function.name == "order")
    }

    pub fn own(&self) -> Owners {
        Owners::scripts([self.path])
    }

    /// The script that `name::` stands for.
    pub fn module(&self, name: &str) -> Option<&'a Path> {
        let named = self.theme.and_then(|theme| theme.modules.get(name)).map(|script| script.path.as_path());
        named.or((name == "global").then_some(self.path))
    }

    fn of_word(&self, index: usize) -> Meaning {
        let outline = &self.outline;
        let (word, is_called) = (outline.word(index), outline.word(index + 1) == "(");
        if let Some(variable) = outline.variable(index) {
            return match variable.is_global {
                true => Meaning::Name(Sort::Constant, self.own()),
                false => Meaning::Name(Sort::Variable, Owners::one(variable.name)),
            };
        }
        if outline.before(index) == "::" {
            let owners = Owners::scripts(self.module(outline.before(index - 1)));
            return Meaning::Name(if is_called { Sort::Function } else { Sort::Constant }, owners);
        }
        let is_own = outline.functions_named(word).next().is_some();
        match outline.call_opened_by(index + 1) {
            _ if outline.word(index + 1) == "::" => Meaning::of(Sort::Module),
            Some(call) if self.engine_function(&call).is_some() => Meaning::BuiltIn,
            None if outline.follows_a_dot(index) && !is_called => self.of_property(index),
            _ if is_own => Meaning::Name(Sort::Function, self.own()),
            _ => Meaning::BuiltIn,
        }
    }

    fn of_property(&self, index: usize) -> Meaning {
        let name = self.outline.word(index);
        let has_it = |owners: &Owners| self.theme.is_some_and(|theme| owners.fields(theme).any(|own| own.name == name));
        match self.receiver(index.wrapping_sub(2), STEPS) {
            Receiver::Vars => Meaning::of(Sort::Var),
            Receiver::Settings => Meaning::of(Sort::Setting),
            Receiver::Table(_) => Meaning::TableKey,
            _ if BUILT_IN_FIELDS.contains(&name) => Meaning::BuiltIn,
            Receiver::Object(owners) if has_it(&owners) => Meaning::Name(Sort::Field, owners),
            _ if has_it(&Owners::Any) => Meaning::LikelyField,
            _ => Meaning::BuiltIn,
        }
    }

    /// Of a key in a map that is written out.
    pub fn of_key(&self, key: usize) -> Meaning {
        let map = self.outline.parent(key).filter(|&map| ["(", ","].contains(&self.outline.before(map)));
        let argument = map.and_then(|map| Some((self.outline.call_around(map)?, map)));
        let Some((call, map)) = argument else { return Meaning::TableKey };
        match self.parameter(&call, map) {
            Some((_, place)) if place.name == "state" => Meaning::Name(Sort::Field, self.kinds_meant_by(&call)),
            Some((function, place)) if place.holds == Param::Options => Meaning::Option(function),
            _ => Meaning::TableKey,
        }
    }

    /// Rockery's function that a call goes to, unless the script has one of its own for that.
    pub fn engine_function(&self, call: &Call) -> Option<&'static Function> {
        let name = self.outline.word(call.name);
        let function = api::named(name).filter(|_| self.outline.before(call.name) != "::")?;
        let mut own = self.outline.functions_named(name);
        (!own.any(|own| own.parameters.len() == self.outline.arguments(call).len())).then_some(function)
    }

    /// The parameter that the argument with this token is for.
    pub fn parameter(&self, call: &Call, token: usize) -> Option<(&'static Function, &'static api::Parameter)> {
        let function = self.engine_function(call)?;
        let place = self.outline.argument_at(call, self.outline.tokens[token].span.start);
        Some((function, function.parameters.get(place + usize::from(call.is_method))?))
    }

    /// The kinds that run this script; any, for the game's script or a module.
    fn own_kinds(&self) -> Owners {
        let is_this = |script: &std::sync::Arc<crate::engine::problem::Source>| script.path == self.path;
        let Some(theme) = self.theme.filter(|theme| !theme.modules.values().any(is_this)) else { return Owners::Any };
        let kinds = theme.kinds.iter().filter(|kind| kind.script.as_ref().is_some_and(is_this));
        let names: Vec<String> = kinds.map(|kind| kind.name.to_string()).collect();
        if names.is_empty() { Owners::Any } else { Owners::Only(names) }
    }

    /// The kinds whose fields a call of one of Rockery's functions is about.
    pub fn kinds_meant_by(&self, call: &Call) -> Owners {
        let (Some(function), Some(theme)) = (self.engine_function(call), self.theme) else { return Owners::Any };
        let place_of = |wanted: &[Param]| function.parameters.iter().position(|own| wanted.contains(&own.holds));
        let arguments = self.outline.arguments(call);
        let alone = |place: usize| match place.checked_sub(usize::from(call.is_method)) {
            Some(place) => {
                arguments.get(place).copied().filter(|&own| [",", ")"].contains(&self.outline.word(own + 1)))
            }
            None => Some(call.name - 2),
        };
        if let Some(place) = place_of(&[Param::Kind, Param::Tag]) {
            let written = alone(place).filter(|&argument| self.outline.is(argument, Class::Text));
            return written
                .map_or(Owners::Any, |tag| Owners::tagged(&self.outline.text[self.outline.inner(tag)], theme));
        }
        match place_of(&[Param::Place]).map(|place| alone(place).map(|object| self.receiver(object, 0))) {
            None => self.own_kinds(),
            Some(Some(Receiver::Object(owners))) => owners,
            Some(_) => Owners::Any,
        }
    }

    /// The declarations that the property at a token may stand for.
    pub fn fields_at(&self, index: usize, steps: usize) -> Vec<&'a Field> {
        let (name, Some(theme)) = (self.outline.word(index), self.theme) else { return Vec::new() };
        let of_kinds = |owners: Owners| owners.fields(theme).filter(|field| field.name == name).collect();
        match self.receiver(index.wrapping_sub(2), steps) {
            Receiver::Vars => Vec::from_iter(named(&theme.vars, name)),
            Receiver::Settings => Vec::from_iter(named(&theme.settings, name)),
            Receiver::Table(table) => Vec::from_iter(table.and_then(|table| part_of(table, &[name]))),
            Receiver::Object(owners) => of_kinds(owners),
            Receiver::Unknown => of_kinds(Owners::Any),
        }
    }

    /// What the expression that ends at a token is.
    pub fn receiver(&self, end: usize, steps: usize) -> Receiver<'a> {
        let outline = &self.outline;
        let further = |end: usize| steps.checked_sub(1).map_or(Receiver::Unknown, |steps| self.receiver(end, steps));
        if let Some(variable) = outline.variable(end) {
            let is_reassigned = variable.uses.iter().any(|&used| outline.word(used + 1) == "=");
            return variable.value_end.filter(|_| !is_reassigned).map_or(Receiver::Unknown, further);
        }
        match (outline.word(end), outline.partner(end)) {
            (_, None) if outline.follows_a_dot(end) => {
                match steps.checked_sub(1).map(|steps| self.fields_at(end, steps)) {
                    Some(fields) if fields.len() == 1 => held_in(fields[0]),
                    _ => Receiver::Unknown,
                }
            }
            ("this" | "me", _) => Receiver::Object(self.own_kinds()),
            ("vars", _) => Receiver::Vars,
            ("settings", _) => Receiver::Settings,
            ("}", Some(open)) if outline.word(open) == "#{" => Receiver::Table(None),
            ("]", Some(open)) if self.is_an_index(open) => further(open - 1),
            (")", Some(open)) if let Some(call) = outline.call_opened_by(open) => {
                match self.engine_function(&call).map_or("", |function| function.name) {
                    name if FINDERS.contains(&name) => Receiver::Object(self.kinds_meant_by(&call)),
                    "cell" | "at" | "beside" | "visible" => Receiver::Object(Owners::Any),
                    "view" => Receiver::Table(None),
                    _ if call.is_method && outline.word(call.name) == "filter" => further(call.name - 2),
                    _ => Receiver::Unknown,
                }
            }
            _ => Receiver::Unknown,
        }
    }

    /// Whether a `[` picks from what stands before it, and does not begin a list.
    pub fn is_an_index(&self, open: usize) -> bool {
        self.outline.is(open.wrapping_sub(1), Class::Word) || [")", "]"].contains(&self.outline.before(open))
    }
}

fn held_in(field: &Field) -> Receiver<'_> {
    match &field.holds {
        FieldType::Object => Receiver::Object(Owners::Any),
        FieldType::Record(_) => Receiver::Table(Some(field)),
        FieldType::List(Some(item)) => held_in(item),
        _ => Receiver::Unknown,
    }
}
