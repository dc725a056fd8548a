//! What a theme's scripts call and name, as far as that can be read from their text.

use super::api::{self, Param};
use super::rules::Script;
use super::syntax::{Form, Node, Step, Tree};
use crate::engine::content::value::{Text, Value};
use crate::engine::problem::At;
use rustc_hash::FxHashSet;

#[derive(Default)]
pub struct Calls {
    /// The engine's functions that are called, and not hidden by a script's own.
    engine: FxHashSet<&'static str>,
    /// Every name that is called, or that stands for a function as a value.
    called: FxHashSet<Text>,
    /// Every text that is written out, since it may name a hook.
    texts: FxHashSet<Text>,
    /// The hooks that are sent by a name that is written out, with their numbers of arguments.
    pub sent: FxHashSet<(Text, usize)>,
    /// Some hook is sent by a name that is worked out.
    pub sends_any: bool,
    /// The levels that `go_to` names, each with the `id` to arrive at.
    pub exits: Vec<(Text, Option<Text>, At)>,
}

fn text_of(node: &Node) -> Option<&Text> {
    if let Form::Constant(Value::Text(text)) = &node.form { Some(text) } else { None }
}

/// The text under a key of a map that is written out.
fn option_of<'a>(node: &'a Node, key: &str) -> Option<&'a Text> {
    let Form::Map(entries) = &node.form else { return None };
    text_of(&entries.iter().find(|(own, _)| own == key)?.1)
}

impl Calls {
    pub(super) fn of(scripts: &[Script]) -> Self {
        let mut calls = Self::default();
        for script in scripts {
            for function in &script.parsed.tree.functions {
                function.body.walk(&mut |node| calls.note(script, node));
            }
        }
        calls
    }

    fn note(&mut self, script: &Script, node: &Node) {
        let tree: &Tree = &script.parsed.tree;
        match &node.form {
            Form::Constant(Value::Text(text)) => drop(self.texts.insert(text.clone())),
            Form::Named(_, name) => drop(self.called.insert(name.clone())),
            Form::Closure(pointer, ..) => drop(self.called.insert(pointer.fn_name().into())),
            Form::Call(call) => {
                self.called.insert(call.name.clone());
                if call.module.is_none() && tree.function(&call.name, call.args.len()).is_none() {
                    self.note_call(script, &call.name, &call.args, 0);
                }
            }
            _ => {}
        }
        for link in node.links() {
            if let Step::Method(name, args) = &link.step {
                self.called.insert(name.clone());
                if tree.overloads(name, args.len()).next().is_none() {
                    self.note_call(script, name, args, 1);
                }
            }
        }
    }

    /// `before` is the number of arguments that stand before a dot.
    fn note_call(&mut self, script: &Script, name: &str, args: &[Node], before: usize) {
        let Some(function) = api::taking(name, before + args.len()) else { return };
        self.engine.insert(function.name);
        for (place, (parameter, arg)) in function.parameters[before..].iter().zip(args).enumerate() {
            match (parameter.holds, text_of(arg)) {
                (Param::Hook, Some(_)) if name == "search" => {}
                (Param::Hook, Some(hook)) => drop(self.sent.insert((hook.clone(), args.len() - place - 1))),
                (Param::Hook | Param::Answer, None) => self.sends_any |= !matches!(arg.form, Form::Constant(_)),
                (Param::Level, Some(level)) => {
                    let at = args.get(place + 1).and_then(|options| option_of(options, "at"));
                    self.exits.push((level.clone(), at.cloned(), script.at(arg.at)));
                }
                _ => {}
            }
        }
    }

    /// Whether one of the engine's functions is called.
    pub fn uses(&self, name: &str) -> bool {
        self.engine.contains(name)
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.called.contains(name)
    }

    /// Whether a function of that name may be called by a script in any way that is written out.
    pub fn mentions(&self, name: &str) -> bool {
        self.is_called(name) || self.texts.contains(name)
    }

    pub fn is_sent(&self, name: &str) -> bool {
        self.sent.iter().any(|(own, _)| own == name)
    }
}
