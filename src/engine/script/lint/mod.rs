//! Finds at load what would otherwise fail in play: unknown functions, fields, vars, kinds, tags, sounds and sprites.

mod copies;
mod hooks;

use super::api::{self, BUILT_IN_FIELDS, Param, options};
use super::library::convert;
use super::library::engine::FUNCTIONS as STANDARD;
use super::meter::Meter;
use super::rules::{Rules, Script};
use super::syntax::Tree;
use crate::engine::content::field;
use crate::engine::content::theme::Kind;
use crate::engine::content::value::Value;
use crate::engine::problem::{At, Problems, suggest, unknown};
use rhai::{ASTFlags, ASTNode, Expr, FnCallExpr, Namespace, Position, Stmt};
use std::path::Path;

struct Lint<'a> {
    rules: &'a Rules,
    script: &'a Script,
    /// The script's place among all.
    number: usize,
    /// The kinds that run this script.
    kinds: Vec<&'a Kind>,
    problems: &'a Problems,
}

pub fn check(rules: &Rules, problems: &Problems) {
    let may_hold_actors = copies::lists_that_may_hold_actors(rules);
    for (number, script) in rules.scripts.iter().enumerate() {
        let users = rules.theme.kinds.iter().zip(&rules.kind_scripts).filter(|(_, own)| **own == Some(number));
        let lint = Lint { rules, script, number, kinds: users.map(|(kind, _)| kind).collect(), problems };
        lint.top_level();
        lint.hooks();
        if lint.is_authors_own() {
            lint.idle_functions();
            lint.changes_to_copies(&may_hold_actors);
        }
        script.parsed.ast.walk(&mut |path: &[ASTNode]| {
            lint.node(path);
            !problems.is_full()
        });
    }
}

fn property(expr: &Expr) -> Option<(&str, Position)> {
    match expr {
        Expr::Property(names, position) => Some((&names.2, *position)),
        Expr::Dot(chain, ..) | Expr::Index(chain, ..) => property(&chain.lhs),
        _ => None,
    }
}

fn literal(expr: &Expr) -> Option<Value> {
    convert::seal(convert::literal(&expr.get_literal_value(None)?), &mut Meter::unlimited()).ok()
}

fn variable(expr: &Expr) -> Option<&str> {
    match expr {
        Expr::ThisPtr(_) => Some("this"),
        Expr::Variable(variable, ..) => Some(&variable.1),
        _ => None,
    }
}

/// The name and the number of parameters of each of a script's functions.
fn signatures(tree: &Tree) -> impl Iterator<Item = (&str, usize)> {
    tree.named_functions().map(|(_, function)| (function.name.as_str(), function.params.len()))
}

impl Lint<'_> {
    fn at(&self, position: Position) -> At {
        self.script.at(position)
    }

    /// Whether it lies in the theme's own project. The author of a mod is not told about the style of the game.
    fn is_authors_own(&self) -> bool {
        let themes = self.rules.theme.path().ancestors().find(|folder| folder.ends_with("themes"));
        themes.and_then(Path::parent).is_none_or(|project| self.script.source.path.starts_with(project))
    }

    fn error(&self, position: Position, message: String) {
        self.problems.error(&self.at(position), message);
    }

    fn top_level(&self) {
        for statement in self.script.parsed.ast.statements().iter().take_while(|_| !self.problems.is_full()) {
            match statement {
                Stmt::Var(_, flags, _) if flags.contains(ASTFlags::CONSTANT) => {}
                Stmt::Import(..) | Stmt::Noop(_) => {}
                other => self.error(other.position(), "only functions and `const` values can stand outside a function; keep state under `state` or `[vars]` in the theme".into()),
            }
        }
    }

    fn node(&self, path: &[ASTNode]) {
        match path.last() {
            Some(ASTNode::Stmt(Stmt::FnCall(call, position)) | ASTNode::Expr(Expr::FnCall(call, position))) => {
                self.call(call, *position, false)
            }
            Some(ASTNode::Expr(Expr::MethodCall(call, position))) => self.call(call, *position, true),
            Some(ASTNode::Stmt(Stmt::Import(_, position))) => {
                self.error(
                    *position,
                    "scripts cannot import; name the file under `[modules]` in the theme, then call `name::function()`"
                        .into(),
                );
            }
            Some(ASTNode::Stmt(Stmt::Assignment(assignment))) => self.assignment(&assignment.1.lhs, &assignment.1.rhs),
            Some(ASTNode::Expr(Expr::Dot(chain, ..))) => {
                if let Some((owner, (name, position))) = variable(&chain.lhs).zip(property(&chain.rhs)) {
                    self.access(owner, name, position);
                }
            }
            Some(ASTNode::Expr(Expr::Variable(variable, _, position))) if !variable.2.is_empty() => {
                let module = self.module(&variable.2);
                if let Some(tree) = module.filter(|tree| tree.constant(&variable.1).is_none()) {
                    self.error(
                        *position,
                        unknown("constant", &variable.1, tree.constants.iter().map(|(name, _)| name)),
                    );
                }
            }
            _ => {}
        }
    }

    /// The script that a name before `::` stands for; it is an error if there is none.
    fn module(&self, namespace: &Namespace) -> Option<&Tree> {
        let script = self.rules.script_of(Some(namespace.root()), self.number);
        if script.is_none() {
            let modules = self.rules.theme.modules.keys();
            self.error(namespace.position(), unknown("entry under `[modules]` named", namespace.root(), modules));
        }
        script.map(|script| &self.rules.scripts[script].parsed.tree)
    }

    fn access(&self, owner: &str, name: &str, position: Position) {
        let theme = &self.rules.theme;
        let declared = |what: &str, fields| {
            field::position(fields, name).is_none().then(|| unknown(what, name, field::names(fields)))
        };
        let message = match (owner, self.kinds.first()) {
            ("vars", _) => declared("var", &theme.vars),
            ("settings", _) => declared("setting", &theme.settings),
            _ if BUILT_IN_FIELDS.contains(&name) => None,
            // Kinds that share a script may each have fields that the others lack.
            ("this" | "me", Some(first)) => (!self.kinds.iter().any(|kind| kind.field_names().any(|own| own == name)))
                .then(|| api::no_field(first, name)),
            ("this" | "me", None) => (!self.rules.field_names.contains(name))
                .then(|| unknown("state field or tuning value", name, &self.rules.field_names)),
            _ => None,
        };
        message.into_iter().for_each(|message| self.error(position, message));
    }

    fn assignment(&self, target: &Expr, value: &Expr) {
        if let Expr::Variable(variable, _, position) = target
            && !variable.2.is_empty()
        {
            let name = &variable.1;
            return self.error(*position, format!("`{name}` is a constant; keep what changes under `[vars]`"));
        }
        let Expr::Dot(chain, ..) = target else { return };
        let (Some(owner), Expr::Property(names, position)) = (variable(&chain.lhs), &chain.rhs) else { return };
        let name = names.2.as_str();
        let own = matches!(owner, "this" | "me") && !self.kinds.is_empty();
        if owner == "settings" {
            self.error(*position, "settings belong to the level and play cannot change them; use a var".into());
        } else if own && self.kinds.iter().all(|kind| field::position(&kind.tuning, name).is_some()) {
            self.error(*position, api::constant(name));
        } else if let Expr::StringConstant(text, position) = value {
            let lists = if owner == "vars" {
                vec![&self.rules.theme.vars]
            } else {
                self.kinds.iter().filter(|_| own).map(|kind| &kind.state).collect()
            };
            let fields = lists.into_iter().flatten().filter(|field| field.name == name);
            let verdicts: Vec<_> = fields.map(|field| field.accept(text.as_str().into())).collect();
            if let Some(Err(message)) = verdicts.first().filter(|_| verdicts.iter().all(Result::is_err)) {
                self.error(*position, message.clone());
            }
        }
    }

    fn call(&self, call: &FnCallExpr, position: Position, method: bool) {
        let (name, given) = (call.name.as_str(), call.args.len());
        if name == "**" {
            self.problems.warn(
                &self.at(position),
                "`**` with fractions differs between platforms, which breaks replays; multiply, or use `exp` and `ln`",
            );
        }
        if call.op_token.is_some() || !crate::engine::content::text::is_identifier(name) {
            return;
        }
        // A closure that captures is compiled as a call of `curry`.
        if ["eval", "curry", "sleep"].contains(&name) {
            let is_closure = matches!(call.args.first(), Some(Expr::DynamicConstant(first, _)) if first.is_fnptr());
            if method || name != "curry" || !is_closure {
                self.error(
                    position,
                    format!("`{name}` is not available to scripts; write the code out, and count ticks to wait"),
                );
            }
            return;
        }
        if !call.namespace.is_empty() {
            if let Some(module) = self.module(&call.namespace).filter(|module| module.function(name, given).is_none()) {
                self.expect_among(name, given, signatures(module).collect(), position);
            }
            return;
        }
        let own = &self.script.parsed.tree;
        if own.overloads(name, given).next().is_some() {
            return;
        }
        let receiver = usize::from(method);
        let is_standard = STANDARD.get(name).is_some_and(|counts| counts.contains(&(given + receiver)));
        match api::taking(name, given + receiver) {
            Some(function) if !is_standard => {
                self.arguments(&function.parameters[receiver..], &call.args);
                let place = function.parameters.iter().position(|parameter| parameter.holds == Param::Options);
                self.options(function.options, place.and_then(|place| call.args.get(place.checked_sub(receiver)?)));
            }
            _ if is_standard => {}
            _ => match api::named(name) {
                Some(function) => self.error(
                    position,
                    format!("this is the wrong number of arguments; write `{}`", function.signature()),
                ),
                None if !method && own.has_variable(name) => self.error(
                    position,
                    format!("no function `{name}`; to call a closure in a variable, write `{name}.call(…)`"),
                ),
                None => {
                    let words = STANDARD.iter().filter(|(name, _)| name.starts_with(char::is_alphabetic));
                    let standard = words.flat_map(|(name, counts)| {
                        counts.iter().map(move |count| (name.as_str(), count.saturating_sub(receiver)))
                    });
                    let all = signatures(own).chain(api::functions().map(|f| (f.name, f.required()))).chain(standard);
                    self.expect_among(name, given, all.collect(), position);
                }
            },
        }
    }

    fn expect_among(&self, name: &str, given: usize, functions: Vec<(&str, usize)>, position: Position) {
        match functions.iter().find(|(own, _)| *own == name) {
            _ if functions.contains(&(name, given)) => {}
            Some((_, count)) => self.error(
                position,
                format!("`{name}` takes {}, not {given}", crate::engine::content::text::counted(*count, "argument")),
            ),
            None => self.error(position, unknown("function", name, functions.iter().map(|(name, _)| name))),
        }
    }

    /// Only warns, as the call may never be reached.
    fn options(&self, known: options::Known, given: Option<&Expr>) {
        let Some(Expr::Map(entries, _)) = given.filter(|_| !known.is_empty()) else { return };
        for (key, value) in &entries.0 {
            let check = |value: &Value| options::check(known, &key.name, value, &self.rules.theme);
            let wrong_key = check(&Value::None).map_err(|why| (key.pos, why));
            let wrong_value = |()| check(&literal(value).unwrap_or_default()).map_err(|why| (value.position(), why));
            if let Err((position, why)) = wrong_key.and_then(wrong_value) {
                self.problems.warn(&self.at(position), why);
            }
        }
    }

    fn arguments(&self, parameters: &[api::Parameter], args: &[Expr]) {
        let mut kind: Option<&Kind> = None;
        for (param, arg) in parameters.iter().map(|parameter| parameter.holds).zip(args) {
            if let (Expr::Map(entries, _), Param::Options, Some(kind)) = (arg, param, kind) {
                for (key, _) in entries.0.iter().filter(|(key, _)| field::position(&kind.state, &key.name).is_none()) {
                    self.error(key.pos, api::no_field(kind, &key.name));
                }
            }
            let Some(value) = literal(arg) else { continue };
            match param.resolve(self.rules, value.clone()) {
                Err(message) => self.error(arg.position(), message),
                Ok(Value::Int(id)) if param == Param::Kind => kind = self.rules.theme.kinds.get(id as usize),
                Ok(Value::None) if param == Param::Hook => {
                    let hint = suggest(&value.to_string(), &self.rules.function_names);
                    if self
                        .rules
                        .function_names
                        .iter()
                        .any(|name| strsim::damerau_levenshtein(name, &value.to_string()) <= 2)
                    {
                        self.problems
                            .warn(&self.at(arg.position()), format!("no script has a function `{value}`{hint}"));
                    }
                }
                Ok(_) => {}
            }
        }
    }
}
