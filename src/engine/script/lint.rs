//! Finds at load what would otherwise fail in play: unknown functions, fields, vars, kinds, tags, sounds and sprites.

use super::api::{self, BUILT_IN_FIELDS, Param};
use super::rules::{HOOKS, Rules, Script};
use crate::engine::content::field;
use crate::engine::content::theme::Kind;
use crate::engine::content::value::Value;
use crate::engine::problem::{At, Problems, suggest, unknown};
use rhai::{ASTFlags, ASTNode, Expr, FnCallExpr, Position, Stmt};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

/// rhai's own functions, with the numbers of parameters that each takes.
static STANDARD: LazyLock<BTreeMap<String, BTreeSet<usize>>> = LazyLock::new(|| {
    let engine = super::engine::standard();
    let listed = engine.collect_fn_metadata(None, |f| Some((f.metadata.name.to_string(), f.metadata.num_params)), true);
    let keywords = [("type_of", 1), ("Fn", 1), ("is_shared", 1), ("is_def_var", 1), ("is_def_fn", 2)]
        .into_iter()
        .chain((1..9).map(|n| ("call", n)));
    let plain = api::PLAIN.iter().filter_map(|(signature, _)| Some((signature.split_once('(')?.0, 1)));
    let mut known: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
    for (name, count) in listed.into_iter().chain(keywords.chain(plain).map(|(name, count)| (name.to_owned(), count))) {
        known.entry(name).or_default().insert(count);
    }
    known
});

struct Lint<'a> {
    rules: &'a Rules,
    script: &'a Script,
    /// The kinds that run this script.
    kinds: Vec<&'a Kind>,
    problems: &'a Problems,
}

pub fn check(rules: &Rules, problems: &Problems) {
    for (number, script) in rules.scripts.iter().enumerate() {
        let users = rules.theme.kinds.iter().zip(&rules.kind_scripts).filter(|(_, own)| **own == Some(number));
        let lint = Lint { rules, script, kinds: users.map(|(kind, _)| kind).collect(), problems };
        lint.top_level(rules.game == Some(number));
        script.ast.walk(&mut |path: &[ASTNode]| {
            lint.node(path);
            true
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

fn variable(expr: &Expr) -> Option<&str> {
    match expr {
        Expr::ThisPtr(_) => Some("this"),
        Expr::Variable(variable, ..) => Some(&variable.1),
        _ => None,
    }
}

impl Lint<'_> {
    fn at(&self, position: Position) -> At {
        At::line_column(&self.script.source, position.line().unwrap_or(1), position.position().unwrap_or(1))
    }

    fn error(&self, position: Position, message: String) {
        self.problems.error(&self.at(position), message);
    }

    fn definition(&self, name: &str) -> At {
        let start = self.script.source.text.find(&format!("fn {name}")).map_or(0, |start| start + 3);
        At { source: self.script.source.clone(), span: start..start + name.len() }
    }

    fn top_level(&self, is_game: bool) {
        let constants = super::engine::constants(&self.script.ast);
        for statement in self.script.ast.statements() {
            match statement {
                Stmt::Var(declared, flags, _) if flags.contains(ASTFlags::CONSTANT) && constants.contains(declared.0.as_str()) => {}
                Stmt::Import(..) | Stmt::Noop(_) => {}
                other => self.error(other.position(), "only functions and plain `const` values can stand outside a function; keep state under `state` or `[vars]` in the theme".into()),
            }
        }
        let is_hook = |name: &str| is_game || (!self.kinds.is_empty() && ["tick", "draw"].contains(&name));
        for (name, params) in HOOKS.iter().filter(|(name, _)| is_hook(name)) {
            let counts: Vec<usize> =
                self.script.ast.iter_functions().filter(|f| f.name == *name).map(|f| f.params.len()).collect();
            if !counts.is_empty() && !counts.contains(&params.len()) {
                self.problems.error(
                    &self.definition(name),
                    format!("the engine calls this hook as `fn {name}({})`", params.join(", ")),
                );
            }
        }
        let names: Vec<&str> = self.script.ast.iter_functions().map(|function| function.name).collect();
        for name in names
            .iter()
            .filter(|name| !names.contains(&"tick") && strsim::damerau_levenshtein(&name.to_lowercase(), "tick") <= 1)
        {
            if self.script.source.text.matches(name).count() == 1 {
                self.problems.warn(&self.definition(name), format!("nothing calls `{name}`; did you mean `tick`?"));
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
                self.error(
                    *position,
                    "a module's constants are its own; give it a function that returns the value".into(),
                );
            }
            _ => {}
        }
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
            let verdicts: Vec<_> = fields.map(|field| field.accept(text.clone().into())).collect();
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
        // A closure that captures is compiled as a call of `curry`, which has no name at its position.
        if ["eval", "curry", "sleep"].contains(&name) {
            if self.script.source.text.get(self.at(position).span) == Some(name) {
                self.error(
                    position,
                    format!("`{name}` is not available to scripts; write the code out, and count ticks to wait"),
                );
            }
            return;
        }
        if !call.namespace.is_empty() {
            let modules = &self.rules.theme.modules;
            let Some(index) = modules.get_index_of(call.namespace.root()) else {
                return self.error(
                    call.namespace.position(),
                    unknown("entry under `[modules]` named", call.namespace.root(), modules.keys()),
                );
            };
            let functions: Vec<_> = self.rules.scripts[self.rules.modules[index]]
                .ast
                .iter_functions()
                .map(|f| (f.name, f.params.len()))
                .collect();
            return self.expect_among(name, given, functions, position);
        }
        let own: Vec<_> = self.script.ast.iter_functions().map(|f| (f.name, f.params.len())).collect();
        if own.contains(&(name, given)) {
            return;
        }
        let receiver = usize::from(method);
        let is_standard = STANDARD.get(name).is_some_and(|counts| counts.contains(&(given + receiver)));
        match api::named(name).filter(|f| (f.required()..=f.parameters.len()).contains(&(given + receiver))) {
            Some(function) if !is_standard => self.arguments(&function.parameters[receiver..], &call.args),
            _ if is_standard => {}
            _ => match api::named(name) {
                Some(function) => self.error(
                    position,
                    format!("this is the wrong number of arguments; write `{}`", function.signature()),
                ),
                None => {
                    let standard = STANDARD.iter().flat_map(|(name, counts)| {
                        counts.iter().map(move |count| (name.as_str(), count.saturating_sub(receiver)))
                    });
                    let all = own.into_iter().chain(api::functions().map(|f| (f.name, f.required()))).chain(standard);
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

    fn arguments(&self, parameters: &[api::Parameter], args: &[Expr]) {
        let mut kind: Option<&Kind> = None;
        for (param, arg) in parameters.iter().map(|parameter| parameter.holds).zip(args) {
            if let (Expr::Map(entries, _), Param::Options, Some(kind)) = (arg, param, kind) {
                for (key, _) in entries.0.iter().filter(|(key, _)| field::position(&kind.state, &key.name).is_none()) {
                    self.error(key.pos, api::no_field(kind, &key.name));
                }
            }
            let Some(value) = arg.get_literal_value(None).and_then(|value| super::convert::from_script(&value).ok())
            else {
                continue;
            };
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
