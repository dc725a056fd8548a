//! Warns of a change to a copy that is then thrown away, as in `for e in vars.list { e.hp -= 1; }`.

use super::Lint;
use crate::engine::content::field::{Field, FieldType};
use crate::engine::content::value::Text;
use crate::engine::script::library;
use crate::engine::script::rules::Rules;
use crate::engine::script::syntax::{Form, Head, Link, Node, Step, VariableId};
use rhai::Position;
use rustc_hash::{FxHashMap, FxHashSet};

/// The methods whose only point is the change that they make.
const ONLY_CHANGE: [&str; 7] = ["push", "append", "insert", "clear", "sort", "reverse", "truncate"];

/// What a function does with one variable.
#[derive(Default)]
struct Uses {
    first_change: Option<Position>,
    /// A part of it is read.
    is_read: bool,
    /// It is passed on or stored, so its changes may last.
    is_kept: bool,
}

/// `vars.NAME`, `this.NAME` or `me.NAME` at the head of a chain.
fn stored_at<'a>(root: &Node, links: &'a [Link]) -> Option<(&'static str, &'a Text)> {
    let owner = match &root.form {
        Form::This => "this",
        Form::Named(None, name) => ["vars", "me"].into_iter().find(|own| name == *own)?,
        _ => return None,
    };
    if let Step::Property(name) = &links.first()?.step { Some((owner, name)) } else { None }
}

/// The names of the vars and fields into which some script puts what is not plainly a map or a list.
pub fn lists_that_may_hold_actors(rules: &Rules) -> FxHashSet<Text> {
    let is_map = |node: &Node| matches!(node.form, Form::Map(_) | Form::List(_));
    let are_maps = |node: &Node| match &node.form {
        Form::List(items) => items.iter().all(is_map),
        _ => is_map(node),
    };
    let mut names = FxHashSet::default();
    let mut note = |node: &Node| {
        let (root, put) = match (&node.form, node.links()) {
            (Form::Assign(assignment), [_] | [_, Link { step: Step::Index(_), .. }]) => {
                (&assignment.root, &assignment.value)
            }
            (Form::Chain(root, _), [_, Link { step: Step::Method(name, args), .. }])
                if let Some(last) = args.last().filter(|_| ["push", "append", "insert"].contains(&name.as_str())) =>
            {
                (&**root, last)
            }
            _ => return,
        };
        let is_from_itself =
            matches!(&put.form, Form::Chain(own, links) if stored_at(own, links) == stored_at(root, node.links()));
        names.extend(
            stored_at(root, node.links()).filter(|_| !are_maps(put) && !is_from_itself).map(|(_, name)| name.clone()),
        );
    };
    for function in rules.scripts.iter().flat_map(|script| &script.parsed.tree.functions) {
        function.body.walk(&mut note);
    }
    names
}

fn uses_in(body: &Node) -> FxHashMap<VariableId, Uses> {
    let mut all: FxHashMap<VariableId, Uses> = FxHashMap::default();
    let mut roots: FxHashSet<*const Node> = FxHashSet::default();
    body.walk(&mut |node| {
        let root = match &node.form {
            Form::Chain(root, _) => root,
            Form::Assign(assignment) => &assignment.root,
            Form::Variable(id) if !roots.contains(&std::ptr::from_ref(node)) => {
                return all.entry(*id).or_default().is_kept = true;
            }
            _ => return,
        };
        let Form::Variable(id) = root.form else { return };
        roots.insert(root);
        let uses = all.entry(id).or_default();
        match (&node.form, node.links().last().map(|link| &link.step)) {
            (Form::Assign(_), _) => uses.first_change = uses.first_change.or(Some(root.at)),
            (_, Some(Step::Method(name, _))) if ONLY_CHANGE.contains(&name.as_str()) => {
                uses.first_change = uses.first_change.or(Some(root.at))
            }
            (_, Some(Step::Method(name, args))) if !library::only_reads(name, args.len() + 1) => uses.is_kept = true,
            _ => uses.is_read = true,
        }
    });
    all
}

impl Lint<'_> {
    /// The var or the state field that an expression reads, whole or one item of it, and how that is written.
    fn stored(&self, node: &Node) -> Option<(&Field, String)> {
        let Form::Chain(root, links) = &node.form else { return None };
        let is_of_item = matches!(links[..], [_, Link { step: Step::Index(_), .. }]);
        let (owner, name) = stored_at(root, links).filter(|_| links.len() == 1 || is_of_item)?;
        let is_it = |field: &&Field| field.name == *name;
        let field = match owner {
            "vars" => self.rules.theme.vars.iter().find(is_it),
            _ => self.kinds.iter().flat_map(|kind| &kind.state).find(is_it),
        };
        Some((field?, format!("{owner}.{name}{}", if is_of_item { "[…]" } else { "" })))
    }

    pub(super) fn changes_to_copies(&self, may_hold_actors: &FxHashSet<Text>) {
        let tree = &self.script.parsed.tree;
        let holds_no_actors = |field: &Field| match &field.holds {
            FieldType::List(Some(_)) => field.with_inner().iter().all(|inner| inner.holds != FieldType::Object),
            FieldType::List(None) | FieldType::Record(_) => !may_hold_actors.contains(&field.name),
            _ => false,
        };
        for function in &tree.functions {
            let all = uses_in(&function.body);
            function.body.walk(&mut |node| {
                let (id, source, is_item) = match &node.form {
                    Form::Loop(repeated) if let Head::For { item, over, .. } = &repeated.head => (*item, over, true),
                    Form::Let(id, value) => (*id, &**value, false),
                    _ => return,
                };
                let Some(uses) = all.get(&id).filter(|uses| !uses.is_kept && !tree.variable(id).captured) else { return };
                let Some((at, (field, written))) = uses.first_change.zip(self.stored(source)) else { return };
                let name = &tree.variable(id).name;
                let message = match is_item {
                    _ if !holds_no_actors(field) => return,
                    true => format!(
                        "`{name}` is a copy of an item, so this leaves `{written}` as it is; write \
                         `for i in 0..{written}.len() {{ … }}` and change `{written}[i]`"
                    ),
                    false if uses.is_read => return,
                    false => format!("`{name}` is a copy, so this leaves `{written}` as it is; change that itself, or end with `{written} = {name};`"),
                };
                self.problems.warn(&self.at(at), message);
            });
        }
    }
}
