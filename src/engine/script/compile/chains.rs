//! Lowers indexing, properties and methods, and assignments.

use super::calls::Callee;
use super::{Goal, Lowering, This};
use crate::engine::content::field;
use crate::engine::content::value::{Text, Value};
use crate::engine::script::bytecode::{self, Assigned, Chain, Mistake, Op, Property, Reg};
use crate::engine::script::syntax::{Assignment, Form, Link, Node, Step};
use crate::engine::script::{api, library};
use rhai::Position;

fn arguments_of(link: &Link) -> &[Node] {
    match &link.step {
        Step::Index(index) => std::slice::from_ref(index),
        Step::Property(_) => &[],
        Step::Method(_, args) => args,
    }
}

impl<'a> Lowering<'a> {
    /// The register that a chain works on in place, and the variable's name if closures share it.
    pub(super) fn root(&mut self, root: &'a Node) -> (Reg, Option<Text>) {
        match root.form {
            Form::Variable(id) if self.body.tree.variable(id).is_shared() => {
                (self.body.registers[&id], Some(self.body.tree.variable(id).name.clone()))
            }
            _ => (self.operand(root), None),
        }
    }

    pub(super) fn chain(&mut self, root: &'a Node, links: &'a [Link], goal: Goal) {
        if let (Form::This, This::Own, [Link { step: Step::Method(name, args), at, .. }]) =
            (&root.form, self.body.this, links)
        {
            let mut own = self.body.tree.overloads(name, args.len());
            match (own.next(), own.next()) {
                (Some(only), None) if self.body.tree.functions[only].this_type.is_none() => {
                    let callee = Callee { id: (self.body.id.0, only), this: This::Own, of_module: false };
                    return self.call_script(callee, args, goal, *at);
                }
                (None, _) if let Some(function) = api::taking(name, args.len() + 1) => {
                    let this = self.own_object();
                    return self.call_host(function, Some(this), args, goal, *at);
                }
                _ => {}
            }
        }
        let at = links.first().map_or(root.at, |link| link.at);
        let mut chain = self.linked(root, links, None);
        // What the world holds is never changed in place, so a copy of it can be left in a register at no cost.
        let is_of_world = matches!(self.code.constant(chain.root), Some(Value::Object(_) | Value::Opaque(_)));
        let is_read = chain.links.iter().all(|link| link.step.only_reads() && !link.optional);
        if is_of_world && is_read && links.len() > 1 && matches!(links[0].step, Step::Property(_)) {
            let mut rest = chain.links.into_vec();
            let (to, first) = (self.reserve(1), Box::new([rest.remove(0)]));
            self.emit(Op::Chain(Box::new(Chain { to, links: first, shared: None, ..chain })), at);
            chain = Chain { root: Reg { spent: true, ..to }, links: rest.into(), ..chain };
        }
        self.produce(goal, at, |to| Op::Chain(Box::new(Chain { to, ..chain })));
    }

    fn linked(&mut self, root: &'a Node, links: &'a [Link], mut assigned: Option<Assigned>) -> Chain {
        let nodes: Vec<&Node> = links.iter().flat_map(arguments_of).collect();
        let mut args = self.operands(&nodes);
        if root.writes {
            for arg in args.iter_mut().filter(|arg| !arg.spent && !arg.is_constant()) {
                *arg = self.copy(*arg, root.at);
            }
        }
        let constant = match root.form {
            Form::Variable(id) => self.body.tree.variable(id).constant,
            _ => self.is_file_constant(root),
        };
        let (reg, shared) = self.root(root);
        self.keep_apart(reg, &mut args, root.at);
        if let Some(assigned) = &mut assigned {
            self.keep_apart(reg, std::slice::from_mut(&mut assigned.value), root.at);
        }
        let mut args = args.into_iter();
        let mut lowered = Vec::new();
        for link in links {
            let own: Box<[Reg]> = args.by_ref().take(arguments_of(link).len()).collect();
            let step = match &link.step {
                Step::Index(_) => bytecode::Step::Index(own[0]),
                Step::Property(name) => bytecode::Step::Property(self.property(name)),
                Step::Method(name, _) => {
                    let writes_back = links.iter().any(|link| matches!(link.step, Step::Property(_)));
                    bytecode::Step::Method(bytecode::Method { writes_back, ..self.method(name, own, true) })
                }
            };
            lowered.push(bytecode::Link { step, optional: link.optional, at: link.at });
        }
        Chain { to: Reg::THIS, root: reg, shared, constant, links: lowered.into(), assigned }
    }

    fn is_file_constant(&self, node: &Node) -> bool {
        matches!(&node.form, Form::Named(module, name) if module.is_some() || self.body.tree.constant(name).is_some())
    }

    fn property(&mut self, name: &Text) -> Property {
        Property {
            name: name.clone(),
            key: self.constant(name.clone().into()),
            field: self.rules.field_names.get_index_of(name),
            built_in: api::BUILT_IN_FIELDS.iter().position(|own| name == own),
            var: field::position(&self.rules.theme.vars, name),
            setting: field::position(&self.rules.theme.settings, name),
            native: library::getter(name),
        }
    }

    pub(super) fn assignment(&mut self, assignment: &'a Assignment, at: Position) {
        let Assignment { root, links, operator, value } = assignment;
        if let (Form::Named(_, name), true) = (&root.form, links.is_empty() || self.is_file_constant(root)) {
            self.lower(value, Goal::Ignore);
            return self.emit(Op::Fail(Mistake::Constant(name.clone())), root.at);
        }
        let is_shared = matches!(root.form, Form::Variable(id) if self.body.tree.variable(id).is_shared());
        if links.is_empty() && !is_shared {
            let target = self.operand(root);
            match *operator {
                // Only a `this` that is absent can be a constant, and asking for it has failed.
                _ if target.is_constant() => {}
                None => self.lower(value, Goal::Into(target)),
                Some(operator) => {
                    let mut by = [self.operand(value)];
                    self.keep_apart(target, &mut by, at);
                    self.emit(Op::Update { target, operator, by: by[0] }, at);
                }
            }
            return;
        }
        let later_writes = links.iter().flat_map(arguments_of).any(|node| node.writes);
        let value = self.operand_before(value, later_writes);
        let chain = self.linked(root, links, Some(Assigned { operator: *operator, value }));
        self.produce(Goal::Ignore, at, |to| Op::Chain(Box::new(Chain { to, ..chain })));
    }
}
