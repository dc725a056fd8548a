//! Works out at compile time what depends on constants alone, and unrolls the short loops that this lays open.
//!
//! `for dx in -1..=1 { cell([dx, 0]) }` so becomes three looks at places that are known.

use super::{Goal, LoopExits, Lowering};
use crate::engine::content::value::Value;
use crate::engine::script::library::operators::Operator;
use crate::engine::script::library::{self, exact_index};
use crate::engine::script::syntax::{Form, Link, Node, Step, VariableId};

const UNROLLED_ROUNDS: usize = 9;
/// The most nodes that one loop may come to, and that unrolling may add to one routine.
const UNROLLED_NODES: usize = 500;
const ALL_UNROLLED_NODES: usize = 2000;
/// How far into an expression it looks, since each of the expression's parts is asked about again.
const KNOWN_DEPTH: usize = 4;

impl<'a> Lowering<'a> {
    /// The node's value, if it is known now and working it out cannot fail.
    pub(super) fn known(&self, node: &Node) -> Option<Value> {
        self.known_within(node, KNOWN_DEPTH)
    }

    fn known_within(&self, node: &Node, depth: usize) -> Option<Value> {
        let part = |node: &Node| self.known_within(node, depth.checked_sub(1)?);
        match &node.form {
            Form::Constant(value) => Some(value.clone()),
            Form::Variable(id) => self.code.constant(*self.body.registers.get(id)?).cloned(),
            Form::Named(module, name) => self.named(module.as_deref(), name),
            Form::Unary(sign, of) => sign.quickly(&part(of)?).map(Value::from),
            Form::Binary(operator, sides) => operator.quickly(&part(&sides[0])?, &part(&sides[1])?).map(Value::from),
            Form::List(items) if items.len() <= UNROLLED_ROUNDS => {
                let numbers = items.iter().map(|item| part(item).filter(|item| item.as_number().is_some()));
                numbers.collect::<Option<Vec<_>>>().map(Value::list)
            }
            Form::Chain(root, links) => links.iter().try_fold(part(root)?, |of, link| self.known_link(&of, link, part)),
            _ => None,
        }
    }

    fn known_link(&self, of: &Value, link: &Link, part: impl Fn(&Node) -> Option<Value>) -> Option<Value> {
        match (&link.step, of) {
            (Step::Index(index), Value::List(items)) => {
                Some(items[exact_index(items.len(), part(index)?.as_int()?)?].clone())
            }
            (Step::Property(name), Value::Record(entries)) => entries.find(name).cloned(),
            (Step::Method(name, args), Value::Text(_) | Value::List(_))
                if args.is_empty() && self.body.tree.all_named(name).is_empty() =>
            {
                library::native(name, 1)?.simple?(of, of)
            }
            _ => None,
        }
    }

    /// The items of a `for`, if they are known and few.
    pub(super) fn few_items(&mut self, item: VariableId, over: &Node, body_nodes: usize) -> Option<Vec<Value>> {
        let items = match &over.form {
            Form::Binary(operator @ (Operator::Until | Operator::Through), ends) => {
                let (from, until) = (self.known(&ends[0])?.as_int()?, self.known(&ends[1])?.as_int()?);
                let until = until.checked_add((*operator == Operator::Through).into())?;
                (from..until).take(UNROLLED_ROUNDS + 1).map(Value::Int).collect()
            }
            _ if let Value::List(items) = self.known(over)? => {
                items.iter().take(UNROLLED_ROUNDS + 1).cloned().collect::<Vec<_>>()
            }
            _ => return None,
        };
        let (variable, nodes) = (self.body.tree.variable(item), items.len() * body_nodes);
        let fits = items.len() <= UNROLLED_ROUNDS
            && nodes <= UNROLLED_NODES
            && self.unrolled_nodes + nodes <= ALL_UNROLLED_NODES;
        let is_unrolled = fits && !variable.written && !variable.captured;
        self.unrolled_nodes += if is_unrolled { nodes } else { 0 };
        is_unrolled.then_some(items)
    }

    pub(super) fn unrolled(&mut self, item: VariableId, items: Vec<Value>, body: &'a Node, exits: LoopExits) {
        for value in items {
            let (value, next) = (self.constant(value), self.label());
            self.body.registers.insert(item, value);
            self.body.loops.push(LoopExits { next, next_is_behind: false, ..exits });
            self.lower(body, Goal::Ignore);
            self.body.loops.pop();
            self.bind(next);
        }
    }
}
