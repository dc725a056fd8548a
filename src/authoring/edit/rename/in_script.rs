//! Where a script names something. Text in quotes is judged by where it goes: into which function, or beside which field.

use super::{Meaning, Renamed, Sort, Wanted, all_fields, replaced};
use crate::engine::problem::{At, Source};
use crate::engine::script::api::{self, Param};
use rhai::{AST, ASTNode, Expr, FnCallExpr, Position, Stmt};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The parameters of script functions that hold words for people, or keys of the script's own choosing.
const WORDS: [&str; 6] = ["text", "label", "reason", "colour", "key", "name"];
const DIRECTIONS: [&str; 5] = ["up", "down", "left", "right", "here"];

struct Judge<'a> {
    wanted: Wanted<'a>,
    ast: &'a AST,
}

/// The last name in a chain such as `this.target.kind`.
fn last_property(expr: &Expr) -> Option<&str> {
    match expr {
        Expr::Property(names, _) => Some(&names.2),
        Expr::Dot(chain, ..) => last_property(&chain.rhs),
        _ => None,
    }
}

fn expression<'a>(node: &ASTNode<'a>) -> Option<&'a Expr> {
    if let ASTNode::Expr(expr) = node { Some(expr) } else { None }
}

impl Judge<'_> {
    /// Of text that is compared with, or stored in, a property of this name.
    fn in_property(&self, property: Option<&str>) -> Meaning {
        let fields = all_fields(self.wanted.theme).filter(|field| Some(field.name.as_str()) == property);
        let mut meanings = fields.map(|field| self.wanted.in_field(field));
        match meanings.next() {
            _ if property == Some("kind") => self.wanted.as_sort(Sort::Kind),
            Some(first) if meanings.all(|other| other == first) => first,
            _ => Meaning::Unknown,
        }
    }

    fn as_argument(&self, call: &FnCallExpr, is_method: bool, argument: &Expr) -> Meaning {
        let Some(index) = call.args.iter().position(|own| std::ptr::eq(own, argument)) else { return Meaning::Unknown };
        if ["==", "!=", "contains"].contains(&call.name.as_str()) && call.args.len() == 2 {
            return self.in_property(last_property(&call.args[1 - index]));
        }
        let is_own = |function: rhai::ScriptFnMetadata<'_>| {
            function.name == call.name && function.params.len() == call.args.len()
        };
        if !call.namespace.is_empty() || self.ast.iter_functions().any(is_own) {
            return Meaning::Unknown;
        }
        let Some(function) = api::named(&call.name) else {
            return if ["print", "debug"].contains(&call.name.as_str()) { Meaning::Other } else { Meaning::Unknown };
        };
        let place = index + usize::from(is_method);
        let called = function.parameters.get(place).map_or("", |parameter| parameter.name);
        let holds_at = |place: usize| function.parameters.get(place).map(|parameter| parameter.holds);
        let earlier = place.checked_sub(1).and_then(holds_at).zip(index.checked_sub(1));
        match (holds_at(place), earlier.map(|(param, index)| (param, &call.args[index]))) {
            (Some(Param::Kind | Param::Tag), _) => self.wanted.as_sort(Sort::Kind),
            (Some(Param::Level), _) => self.wanted.as_sort(Sort::Level),
            (Some(Param::Sound), _) => self.wanted.as_sort(Sort::Sound),
            (Some(Param::Track), _) => self.wanted.as_sort(Sort::Track),
            (Some(Param::Sprite), _) => self.wanted.as_sprite(),
            (Some(Param::Any), Some((Param::Field | Param::Var, Expr::StringConstant(field, _)))) => {
                self.in_property(Some(field))
            }
            (Some(Param::Any), _) if WORDS.contains(&called) => Meaning::Other,
            (Some(Param::Any | Param::List | Param::Options) | None, _) => Meaning::Unknown,
            (Some(_), _) => Meaning::Other,
        }
    }

    /// Of the expression at the end of a path from the top of the script.
    fn of(&self, path: &[ASTNode<'_>]) -> Meaning {
        let [.., parent, last] = path else { return Meaning::Unknown };
        let Some(own) = expression(last) else { return Meaning::Unknown };
        match parent {
            ASTNode::Expr(Expr::FnCall(call, _)) | ASTNode::Stmt(Stmt::FnCall(call, _)) => {
                self.as_argument(call, false, own)
            }
            ASTNode::Expr(Expr::MethodCall(call, _)) => self.as_argument(call, true, own),
            ASTNode::Stmt(Stmt::Assignment(assignment)) => self.in_property(last_property(&assignment.1.lhs)),
            ASTNode::Expr(Expr::Array(..)) => self.of(&path[..path.len() - 1]),
            ASTNode::Expr(Expr::Map(entries, _)) => {
                match entries.0.iter().find(|(_, value)| std::ptr::eq(value, own)).map(|(key, _)| key.name.as_str()) {
                    Some("icon") => self.wanted.as_sprite(),
                    key => self.in_property(key),
                }
            }
            _ => Meaning::Unknown,
        }
    }

    /// Whether the theme or its scripts use the name for anything else. Only of a kind can that be ruled out.
    fn is_ambiguous(&self) -> bool {
        let Wanted { theme, name, sort } = self.wanted;
        let holds_it = |field: &crate::engine::content::field::Field| {
            let mut values = field.choices.iter().chain([&field.default]).chain(field.default.items());
            self.wanted.in_field(field) != Meaning::It && values.any(|value| value.as_text() == Some(name))
        };
        sort != Sort::Kind
            || [&theme.actions, &theme.commands].iter().any(|table| table.contains_key(name))
            || theme.sprites.contains_key(name)
            || theme.check_sound(name).is_ok()
            || theme.find_layer(name).is_ok()
            || DIRECTIONS.contains(&name)
            || all_fields(theme).any(|field| field.name == name || holds_it(field))
            || theme.all_sprites().any(|sprite| sprite.row_named(name).is_some())
            || theme.all_scripts().any(|script| script.text.contains(&format!("fn {name}(")))
    }
}

/// Whether the place lies directly within the first braces after `start`.
fn is_directly_within(text: &str, start: usize, place: usize) -> bool {
    let depths = text[start..place].matches(['{', '}']).scan(0, |depth, brace| {
        *depth += if brace == "{" { 1 } else { -1 };
        Some(*depth)
    });
    let depths: Vec<i32> = depths.collect();
    depths.last() == Some(&1) && depths.iter().all(|depth| *depth > 0)
}

/// Text whose meaning cannot be told is taken for a kind, unless something else has the same name.
pub fn in_script(text: &str, wanted: Wanted<'_>, new: &str) -> Renamed {
    let old = wanted.name;
    let source = Arc::new(Source { text: text.into(), ..Source::default() });
    let line_of = |start: usize| At { source: source.clone(), span: start..start }.line();
    let offset = |position: Position| {
        At::line_column(&source, position.line().unwrap_or(1), position.position().unwrap_or(1)).span.start
    };
    let quoted = [format!("\"{old}\""), format!("`{old}`")];
    let starts: Vec<usize> =
        quoted.iter().flat_map(|quoted| text.match_indices(quoted)).map(|(start, _)| start).collect();

    let Some(ast) = crate::engine::script::parse(text) else {
        return Renamed { text: text.into(), doubtful: starts.into_iter().map(line_of).collect() };
    };
    let judge = Judge { wanted, ast: &ast };
    let mut meanings = BTreeMap::new();
    let mut switches = Vec::new();
    let mut doubtful = Vec::new();
    ast.walk(&mut |path: &[ASTNode<'_>]| {
        match path.last() {
            Some(ASTNode::Expr(Expr::StringConstant(own, position))) if own == old => {
                meanings.insert(offset(*position), judge.of(path));
            }
            Some(ASTNode::Expr(Expr::Map(entries, _))) if wanted.sort == Sort::Kind => {
                doubtful
                    .extend(entries.0.iter().filter(|(key, _)| key.name == old).filter_map(|(key, _)| key.pos.line()));
            }
            Some(ASTNode::Stmt(Stmt::Switch(switch, position))) => {
                switches.push((offset(*position), judge.in_property(last_property(&switch.0))));
            }
            _ => {}
        }
        true
    });

    // The syntax tree keeps no cases of a `switch`. What is neither in it nor a case stands in a comment.
    let as_case = |start: usize| {
        let after = text[start + old.len() + 2..].trim_start();
        let switch = switches.iter().rfind(|(at, _)| *at < start && is_directly_within(text, *at, start));
        switch.filter(|_| ["=>", "|", "if "].iter().any(|mark| after.starts_with(mark))).map(|(_, meaning)| *meaning)
    };
    let is_ambiguous = judge.is_ambiguous();
    let mut found = Vec::new();
    for start in starts {
        match meanings.get(&start).copied().or_else(|| as_case(start)) {
            Some(Meaning::Unknown) if is_ambiguous => doubtful.push(line_of(start)),
            Some(Meaning::It | Meaning::Unknown) => found.push(start..start + old.len() + 2),
            Some(Meaning::Other) | None => {}
        }
    }
    doubtful.sort();
    doubtful.dedup();
    Renamed { text: replaced(text, found, old, new), doubtful }
}
