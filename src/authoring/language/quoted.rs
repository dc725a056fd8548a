//! What a script's texts in quotes stand for. Each is judged by where it goes: into which function, beside which
//! field, or into a variable that goes there.

use super::in_script::Script;
use super::outline::{Call, Variable};
use super::symbol::{Meaning, Owners, Sort, named};
use super::tokens::Class;
use crate::engine::script::api::options::Holds;
use crate::engine::script::api::{Function, Param};

/// The parameters of script functions that hold words for people, or keys of the script's own choosing.
const WORDS: [&str; 5] = ["text", "label", "reason", "colour", "key"];
/// How many of a variable's uses are looked at.
const USES: usize = 6;

impl Script<'_> {
    /// Of the expression from one token to another.
    pub(super) fn of_value(&self, first: usize, last: usize, steps: usize) -> Meaning {
        let outline = &self.outline;
        let (before, after) = (outline.before(first), outline.word(last + 1));
        let ends_here = !["+", ".", "?.", "[", "("].contains(&after);
        let is_item = ["(", "[", ","].contains(&before) && ends_here && !["==", "!=", "in"].contains(&after);
        let parent = outline.parent(first);
        match parent.map(|open| (open, outline.word(open))) {
            _ if ["==", "!=", "=", "in"].contains(&before) && ends_here => self.held_by(first.wrapping_sub(2), steps),
            _ if ["==", "!=", "in"].contains(&after) && before != "+" => {
                self.held_by(outline.chain_end(last + 2), steps)
            }
            _ if after == "." && outline.word(last + 2) == "contains" => {
                self.held_by(outline.chain_end(last + 4), steps)
            }
            Some((open, "{")) if ["=>", "|", "if"].contains(&after) => self.held_by(open.wrapping_sub(1), steps),
            Some((_, "#{")) if before == ":" && ends_here => self.under_key(first - 2),
            Some((open, "(")) if is_item && let Some(call) = outline.call_opened_by(open) => {
                self.as_argument(&call, first, steps)
            }
            Some((open, "[")) if is_item && !self.is_an_index(open) && steps > 0 => {
                self.of_value(open, outline.partner(open).unwrap_or(last), steps - 1)
            }
            _ => Meaning::UNSURE,
        }
    }

    /// Of text that is compared with, or stored in, the expression that ends at a token.
    fn held_by(&self, end: usize, steps: usize) -> Meaning {
        let outline = &self.outline;
        match outline.variable(end) {
            Some(variable) => self.in_variable(variable, end, steps),
            None if !outline.follows_a_dot(end) => self.given_by(end),
            None if outline.word(end) == "kind" && self.fields_at(end, steps).is_empty() => Meaning::of(Sort::Kind),
            None => Meaning::agreed(self.fields_at(end, steps).into_iter().map(Meaning::held_by)),
        }
    }

    /// Of what the call that ends at a token gives.
    fn given_by(&self, end: usize) -> Meaning {
        let call = self.outline.partner(end).and_then(|open| self.outline.call_opened_by(open));
        match call.map_or("", |call| self.outline.word(call.name)) {
            "outcome" => Meaning::OneOf(&["playing", "won", "lost"]),
            "kinds" => Meaning::of(Sort::Kind),
            "slide" | "toward" | "turn_left" | "turn_right" | "opposite" => Meaning::Direction,
            _ => Meaning::UNSURE,
        }
    }

    /// By what it is given, and where it goes from there. `from` is the use that is being asked about.
    fn in_variable(&self, variable: &Variable, from: usize, steps: usize) -> Meaning {
        let outline = &self.outline;
        if outline.functions_named("command").any(|hook| hook.parameters == [variable.name]) {
            return Meaning::of(Sort::Command);
        }
        let Some(steps) = steps.checked_sub(1) else { return Meaning::UNSURE };
        let uses = variable.uses.iter().filter(|&&used| used != from).take(USES);
        let given = variable.value_end.filter(|_| from != variable.name).map(|end| self.held_by(end, steps));
        Meaning::agreed(uses.map(|&used| self.of_value(used, used, steps)).chain(given))
    }

    fn under_key(&self, key: usize) -> Meaning {
        let name = &self.outline.text[self.outline.inner(key)];
        match (self.of_key(key), self.theme) {
            (Meaning::Name(_, owners), Some(theme)) => {
                Meaning::agreed(owners.fields(theme).filter(|field| field.name == name).map(Meaning::held_by))
            }
            (Meaning::Option(function), _) => match function.options().find(|(own, _)| *own == name) {
                Some((_, Holds::Sprite)) => Meaning::of(Sort::Sprite),
                Some((_, Holds::Font)) => Meaning::of(Sort::Font),
                Some((_, Holds::Word(words))) => Meaning::OneOf(words),
                Some((_, Holds::Any)) => Meaning::UNSURE,
                _ => Meaning::Words,
            },
            _ => Meaning::UNSURE,
        }
    }

    fn as_argument(&self, call: &Call, argument: usize, steps: usize) -> Meaning {
        let outline = &self.outline;
        let Some((function, parameter)) = self.parameter(call, argument) else {
            return self.as_other_argument(call, argument, steps);
        };
        Meaning::of(match parameter.holds {
            Param::Tag => Sort::Tag,
            Param::Kind => Sort::Kind,
            Param::Layer => Sort::Layer,
            Param::Var => Sort::Var,
            Param::Setting => Sort::Setting,
            Param::Action => Sort::Action,
            Param::Command => Sort::Command,
            Param::Sound => Sort::Sound,
            Param::Sprite => Sort::Sprite,
            Param::Track => Sort::Track,
            Param::Level => Sort::Level,
            Param::Any if function.name == "has_sprite" => Sort::Sprite,
            Param::Any if function.name == "light_cells" => Sort::Tag,
            Param::Any if parameter.name == "side" => return Meaning::Direction,
            Param::Place => return Meaning::Direction,
            Param::Field => return Meaning::Name(Sort::Field, self.kinds_meant_by(call)),
            Param::Hook | Param::Answer => return Meaning::Name(Sort::Function, self.reached_by(function)),
            Param::Any if WORDS.contains(&parameter.name) => return Meaning::Words,
            Param::Any if parameter.name == "value" && outline.is(argument.wrapping_sub(2), Class::Text) => {
                return self.beside_a_field(call, argument - 2);
            }
            Param::List if function.name == "ask" => return Meaning::Words,
            Param::Any | Param::List | Param::Options => return Meaning::UNSURE,
            Param::Number | Param::Whole | Param::Flag => return Meaning::Words,
        })
    }

    /// Of the value in `set_field(object, "field", value)` and its like.
    fn beside_a_field(&self, call: &Call, field: usize) -> Meaning {
        let (name, Some(theme)) = (&self.outline.text[self.outline.inner(field)], self.theme) else {
            return Meaning::UNSURE;
        };
        match self.as_argument(call, field, 0) {
            Meaning::Name(Sort::Field, owners) => {
                Meaning::agreed(owners.fields(theme).filter(|field| field.name == name).map(Meaning::held_by))
            }
            Meaning::Name(Sort::Var, _) => named(&theme.vars, name).map_or(Meaning::UNSURE, Meaning::held_by),
            _ => Meaning::UNSURE,
        }
    }

    /// For one of the script's own functions, or one of rhai's.
    fn as_other_argument(&self, call: &Call, argument: usize, steps: usize) -> Meaning {
        let outline = &self.outline;
        let name = outline.word(call.name);
        let count = outline.arguments(call).len();
        let own = outline.functions_named(name).find(|own| own.parameters.len() == count);
        let place = outline.argument_at(call, outline.tokens[argument].span.start);
        match (own.and_then(|own| outline.variable(*own.parameters.get(place)?)), name) {
            _ if outline.before(call.name) == "::" => Meaning::UNSURE,
            (Some(parameter), _) => self.in_variable(parameter, parameter.name, steps),
            (None, "print" | "debug") => Meaning::Words,
            (None, "Fn") => Meaning::Name(Sort::Function, self.own()),
            (None, "turn_left" | "turn_right" | "opposite" | "dx" | "dy") => Meaning::Direction,
            (None, "contains" | "push" | "index_of") if call.is_method => self.held_by(call.name - 2, steps),
            _ => Meaning::UNSURE,
        }
    }

    /// The scripts in which a function looks for the hook that it is given.
    fn reached_by(&self, function: &Function) -> Owners {
        let Some(theme) = self.theme else { return Owners::Any };
        let scripts: Vec<_> = match function.name {
            "ask" => theme.script.iter().collect(),
            "gather" => theme.modules.values().collect(),
            "search" => theme.modules.values().chain(&theme.script).collect(),
            _ => theme.kinds.iter().filter_map(|kind| kind.script.as_ref()).collect(),
        };
        Owners::scripts(scripts.iter().map(|script| script.path.as_path()))
    }
}
