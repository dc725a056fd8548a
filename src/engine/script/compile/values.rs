//! Lowers names, literals and operators.

use super::{Goal, Lowering, This};
use crate::engine::content::value::{Closure, Items, Text, Value};
use crate::engine::script::bytecode::{Mistake, Op, Reg};
use crate::engine::script::library::operators::{Operator, Sign};
use crate::engine::script::library::{convert, engine};
use crate::engine::script::syntax::{Form, Node, VariableId};
use rhai::{FnPtr, Position};
use triomphe::Arc;

impl<'a> Lowering<'a> {
    /// The register that holds the node's value already, if one does.
    pub(super) fn held(&mut self, node: &'a Node) -> Option<Reg> {
        match &node.form {
            _ if let Some(value) = self.known(node) => Some(self.constant(value)),
            Form::Variable(id) if !self.body.tree.variable(*id).is_shared() => Some(self.body.registers[id]),
            Form::This if self.body.this == This::Own => Some(self.own_object()),
            Form::This => {
                let this = if self.body.this == This::Given { Reg::THIS } else { self.constant(Value::Absent) };
                self.emit(Op::NeedThis { this }, node.at);
                Some(this)
            }
            _ => None,
        }
    }

    /// The script and the place among its constants that a name stands for.
    fn constant_named(&self, module: Option<&str>, name: &str) -> Option<(usize, usize)> {
        let script = self.rules.script_of(module, self.body.id.0)?;
        let tree = &self.rules.scripts[script].parsed.tree;
        let constant = tree.constant(name)?;
        // The value of a constant may use an earlier one of the same name.
        let own = self.callers.first().copied().unwrap_or(self.body.id);
        let before = tree
            .constants
            .binary_search_by_key(&own.1, |(_, function)| *function)
            .ok()
            .filter(|_| own == (script, self.body.id.1));
        let earlier = before
            .filter(|&before| before <= constant)
            .and_then(|before| tree.constants[..before].iter().rposition(|(own, _)| own == name));
        Some((script, earlier.unwrap_or(constant)))
    }

    pub(super) fn named(&self, module: Option<&str>, name: &str) -> Option<Value> {
        if let Some((script, constant)) = self.constant_named(module, name) {
            return self.rules.scripts[script].constants[constant].get().cloned();
        }
        let function = || self.body.tree.all_named(name).first().and_then(|_| FnPtr::new(name).ok());
        engine::global(name).or_else(|| function().map(convert::named_function)).filter(|_| module.is_none())
    }

    pub(super) fn name(&mut self, node: &'a Node, goal: Goal) {
        if let Some(value) = self.held(node) {
            return self.deliver(value, goal, node.at);
        }
        match &node.form {
            Form::Variable(id) => {
                let shared = self.body.registers[id];
                self.produce(goal, node.at, |to| Op::Load { to, shared });
            }
            Form::Named(module, name) => match self.constant_named(module.as_deref(), name) {
                Some((script, constant)) => self.produce(goal, node.at, |to| Op::Constant { to, script, constant }),
                None => self.emit(Op::Fail(Mistake::NoVariable(name.clone())), node.at),
            },
            _ => {}
        }
    }

    pub(super) fn declaration(&mut self, variable: VariableId, value: &'a Node, goal: Goal, at: Position) {
        let declared = self.body.tree.variable(variable);
        // A name for a known value needs no register of its own, and may so be resolved where it is used.
        if let Some(value) = self.known(value).filter(|_| !declared.written) {
            let reg = self.constant(value);
            self.body.registers.insert(variable, reg);
        } else {
            let reg = self.reserve(1);
            self.lower(value, Goal::Into(reg));
            self.adopt(variable, reg, at);
        }
        self.deliver_constant((), goal, at);
    }

    /// Makes a register that has just been filled the home of a new variable.
    pub(super) fn adopt(&mut self, variable: VariableId, reg: Reg, at: Position) {
        self.body.registers.insert(variable, Reg::at(reg.index));
        if self.body.tree.variable(variable).is_shared() {
            self.emit(Op::Share { variable: Reg::at(reg.index) }, at);
        }
    }

    pub(super) fn all(&mut self, nodes: &'a [Node]) -> Box<[Reg]> {
        self.operands(&nodes.iter().collect::<Vec<_>>()).into()
    }

    pub(super) fn joined(&mut self, parts: &'a [Node], goal: Goal, at: Position) {
        let is_empty = |part: &&Node| matches!(&part.form, Form::Constant(Value::Text(text)) if text.is_empty());
        let parts = self.operands(&parts.iter().filter(|part| !is_empty(part)).collect::<Vec<_>>()).into();
        self.produce(goal, at, |to| Op::Join { to, parts });
    }

    pub(super) fn list(&mut self, items: &'a [Node], goal: Goal, at: Position) {
        let items = self.all(items);
        self.produce(goal, at, |to| Op::List { to, items });
    }

    pub(super) fn map(&mut self, entries: &'a [(Text, Node)], goal: Goal, at: Position) {
        let values = self.operands(&entries.iter().map(|(_, value)| value).collect::<Vec<_>>());
        let mut entries: Box<[(Text, Reg)]> = entries.iter().map(|(key, _)| key.clone()).zip(values).collect();
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        self.produce(goal, at, |to| Op::Map { to, entries });
    }

    pub(super) fn unary(&mut self, sign: Sign, of: &'a Node, goal: Goal, at: Position) {
        if let (Sign::Not, Goal::Branch { when, to, .. }) = (sign, goal) {
            return self.lower(of, Goal::Branch { when: !when, to, site: self.site(at), negated: true });
        }
        let of = self.operand(of);
        self.produce(goal, at, |to| Op::Unary { to, sign, of });
    }

    pub(super) fn binary(&mut self, operator: Operator, [left, right]: &'a [Node; 2], goal: Goal, at: Position) {
        let left = self.operand_before(left, right.writes);
        let right = self.operand(right);
        self.produce(goal, at, |to| Op::Binary { to, operator, left, right });
    }

    pub(super) fn closure(
        &mut self,
        pointer: &Arc<FnPtr>,
        function: usize,
        captured: &[VariableId],
        goal: Goal,
        at: Position,
    ) {
        let function = Some((self.body.id.0 as u32, function as u32));
        let bare = Closure { pointer: pointer.clone(), function, captured: Items::new() };
        if captured.is_empty() {
            return self.deliver_constant(Value::Closure(Arc::new(bare)), goal, at);
        }
        let captured = captured.iter().map(|id| self.body.registers[id]).collect();
        self.produce(goal, at, |to| Op::Closure { to, bare, captured });
    }
}
