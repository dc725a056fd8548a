//! Compiles one function to bytecode, when a machine first calls it.
//!
//! Each node is lowered towards a `Goal`, so that a condition becomes jumps and a result lands where it is wanted.

mod calls;
mod chains;
mod flow;
mod known;
mod values;

use super::bytecode::{Code, Label, Op, Reg, RoutineId, Site};
use super::rules::Rules;
use super::syntax::{Form, Node, Tree, VariableId};
use crate::engine::content::value::{Handle, Value};
use rhai::Position;
use rustc_hash::FxHashMap;

const UNSHARED_REGISTERS: i32 = 40;

/// What is to become of a node's value.
#[derive(Clone, Copy)]
enum Goal {
    Ignore,
    /// The register is written last, so the node may still read it.
    Into(Reg),
    /// Jump if it is `when`. Any value but true or false is an error at the site.
    Branch {
        when: bool,
        to: Label,
        site: Site,
        /// The site is that of a `!`.
        negated: bool,
    },
    Return,
}

/// What `this` is in the function being lowered.
#[derive(Clone, Copy, PartialEq, Eq)]
enum This {
    /// The running object.
    Own,
    Absent,
    /// Whatever the caller has put in `Reg::THIS`.
    Given,
}

#[derive(Clone, Copy)]
struct LoopExits {
    goal: Goal,
    end: Label,
    next: Label,
    /// `continue` jumps backwards.
    next_is_behind: bool,
}

/// The function being lowered: the routine's own, or one that is compiled in place of a call.
struct Body<'a> {
    id: (usize, usize),
    tree: &'a Tree,
    this: This,
    registers: FxHashMap<VariableId, Reg>,
    loops: Vec<LoopExits>,
    /// For an inlined function: the goal of its result, where it ends, and its place among the inlined calls.
    inlined: Option<(Goal, Label, u32)>,
}

struct Lowering<'a> {
    rules: &'a Rules,
    code: Code,
    /// The first register that is not in use.
    free: i32,
    body: Body<'a>,
    /// The functions that the present one is inlined in.
    callers: Vec<(usize, usize)>,
    inlined_nodes: usize,
    unrolled_nodes: usize,
    /// Whether anything jumps to each label, and whether the next instruction can be reached.
    is_target: Vec<bool>,
    is_reachable: bool,
    /// Where the latest label that something jumps to is bound.
    latest_target: usize,
    /// How many `try`s are open.
    trying: usize,
    marks_lines: bool,
}

pub fn compile(rules: &Rules, id: RoutineId, marks_lines: bool) -> Code {
    let this = if id.own { This::Own } else { This::Given };
    let body = Body::new(rules, (id.script as usize, id.function as usize), this);
    let function = &body.tree.functions[body.id.1];
    let mut lowering = Lowering {
        rules,
        code: Code::default(),
        free: 0,
        body,
        callers: Vec::new(),
        inlined_nodes: 0,
        unrolled_nodes: 0,
        is_target: Vec::new(),
        is_reachable: true,
        latest_target: 0,
        trying: 0,
        marks_lines,
    };
    lowering.reserve(1);
    for &param in &function.params {
        let reg = lowering.reserve(1);
        lowering.body.registers.insert(param, reg);
    }
    for &param in
        function.params[function.captured..].iter().filter(|&&param| lowering.body.tree.variable(param).is_shared())
    {
        lowering.emit(Op::Share { variable: lowering.body.registers[&param] }, function.body.at);
    }
    lowering.lower(&function.body, Goal::Return);
    lowering.code
}

impl<'a> Body<'a> {
    fn new(rules: &'a Rules, id: (usize, usize), this: This) -> Self {
        let tree = &rules.scripts[id.0].parsed.tree;
        Self { id, tree, this, registers: FxHashMap::default(), loops: Vec::new(), inlined: None }
    }
}

impl<'a> Lowering<'a> {
    fn site(&self, at: Position) -> Site {
        Site { script: self.body.id.0 as u32, at, within: self.body.inlined.map(|(.., number)| number) }
    }

    fn emit(&mut self, op: Op, at: Position) {
        self.emit_for(op, self.site(at));
    }

    /// What cannot be reached is left out.
    fn emit_for(&mut self, op: Op, site: Site) {
        if !self.is_reachable {
            return;
        }
        if let Op::Jump { to }
        | Op::Branch { to, .. }
        | Op::BranchIfSome { to, .. }
        | Op::BranchIfSame { to, .. }
        | Op::BranchIfWithin { to, .. } = op
        {
            self.is_target[to.0 as usize] = true;
        }
        self.is_reachable = !matches!(op, Op::Jump { .. } | Op::Repeat { .. } | Op::Return { .. });
        self.code.sites.push(site);
        self.code.ops.push(op);
    }

    fn mark_line(&mut self, at: Position) {
        if self.marks_lines {
            self.emit(Op::Reach, at);
        }
    }

    fn label(&mut self) -> Label {
        self.code.labels.push(0);
        self.is_target.push(false);
        Label(self.code.labels.len() as u32 - 1)
    }

    /// For a label that only earlier instructions jump to. A jump to just here is dropped.
    fn bind(&mut self, label: Label) {
        let is_target = self.is_target[label.0 as usize];
        let jumps_here = matches!(self.code.ops.last(), Some(Op::Jump { to }) if *to == label);
        if jumps_here && self.latest_target < self.code.ops.len() && self.trying == 0 {
            self.code.ops.pop();
            self.code.sites.pop();
        }
        if is_target {
            self.bind_entry(label);
        }
    }

    /// For a label that a later instruction or an error may lead to.
    fn bind_entry(&mut self, label: Label) {
        self.code.labels[label.0 as usize] = self.code.ops.len() as u32;
        self.latest_target = self.code.ops.len();
        self.is_reachable = true;
    }

    /// Registers that stay in use until the node being lowered is done.
    fn reserve(&mut self, count: i32) -> Reg {
        self.free += count;
        self.code.variables = self.code.variables.max(self.free as usize);
        Reg::at(self.free - count)
    }

    fn constant(&mut self, value: Value) -> Reg {
        // Looking further back would make a function with very many constants slow to compile.
        let mut recent = self.code.constants.iter().enumerate().rev().take(64);
        let known = recent.find(|(_, known)| value.is_plain() && **known == value).map(|(index, _)| index);
        let index = known.unwrap_or_else(|| {
            self.code.constants.push(value);
            self.code.constants.len() - 1
        });
        Reg::at(-1 - index as i32)
    }

    fn own_object(&mut self) -> Reg {
        self.constant(Handle::This.into())
    }

    /// Carries a value that is in a register to its goal.
    fn deliver(&mut self, value: Reg, goal: Goal, at: Position) {
        match goal {
            Goal::Ignore => {}
            Goal::Into(to) if to.index == value.index => {}
            Goal::Into(to) => self.emit(Op::Move { to, from: value }, at),
            Goal::Return => self.emit(Op::Return { value }, at),
            Goal::Branch { when, to, site, negated } => match self.code.constant(value) {
                Some(Value::Bool(known)) if *known == when => self.emit(Op::Jump { to }, at),
                Some(Value::Bool(_)) => {}
                _ => self.emit_for(Op::Branch { condition: value, when, to, negated }, site),
            },
        }
    }

    fn deliver_constant(&mut self, value: impl Into<Value>, goal: Goal, at: Position) {
        if !matches!(goal, Goal::Ignore) {
            let value = self.constant(value.into());
            self.deliver(value, goal, at);
        }
    }

    /// Emits an instruction that has a result, and carries that to the goal.
    fn produce(&mut self, goal: Goal, at: Position, op: impl FnOnce(Reg) -> Op) {
        let to = if let Goal::Into(to) = goal { to } else { self.reserve(1) };
        self.emit(op(to), at);
        self.deliver(Reg { spent: true, ..to }, goal, at);
    }

    /// The node's value in a register of its own.
    fn result(&mut self, node: &'a Node) -> Reg {
        let to = self.reserve(1);
        self.lower(node, Goal::Into(to));
        Reg { spent: true, ..to }
    }

    /// A register that holds the node's value; a variable's own, where that will do.
    fn operand(&mut self, node: &'a Node) -> Reg {
        self.held(node).unwrap_or_else(|| self.result(node))
    }

    /// Likewise, but with a copy of a variable that may change before the value is used.
    fn operand_before(&mut self, node: &'a Node, later_writes: bool) -> Reg {
        let is_written = match node.form {
            Form::Variable(id) => self.body.tree.variable(id).written,
            _ => matches!(node.form, Form::This) && self.body.this == This::Given,
        };
        if is_written && later_writes { self.result(node) } else { self.operand(node) }
    }

    /// The values of nodes that are worked out from left to right.
    fn operands(&mut self, nodes: &[&'a Node]) -> Vec<Reg> {
        let last_writer = nodes.iter().rposition(|node| node.writes).unwrap_or(0);
        nodes.iter().enumerate().map(|(place, node)| self.operand_before(node, place < last_writer)).collect()
    }

    fn branch(&mut self, condition: &'a Node, when: bool, to: Label) {
        self.lower(condition, Goal::Branch { when, to, site: self.site(condition.at), negated: false });
    }

    fn lower(&mut self, node: &'a Node, goal: Goal) {
        let (at, free) = (node.at, self.free);
        match &node.form {
            _ if !self.is_reachable && !matches!(node.form, Form::Let(..)) => {}
            _ if let Some(value) = self.known(node) => self.deliver_constant(value, goal, at),
            Form::Constant(_) | Form::Variable(_) | Form::Named(..) | Form::This => self.name(node, goal),
            Form::Joined(parts) => self.joined(parts, goal, at),
            Form::List(items) => self.list(items, goal, at),
            Form::Map(entries) => self.map(entries, goal, at),
            Form::Unary(sign, of) => self.unary(*sign, of, goal, at),
            Form::Binary(operator, sides) => self.binary(*operator, sides, goal, at),
            Form::Closure(pointer, function, captured) => self.closure(pointer, *function, captured, goal, at),
            Form::And(parts) => self.short_circuit(parts, false, goal, at),
            Form::Or(parts) => self.short_circuit(parts, true, goal, at),
            Form::FirstOf(parts) => self.first_of(parts, goal, at),
            Form::Call(call) => self.call(call, goal, at),
            Form::Chain(root, links) => self.chain(root, links, goal),
            Form::Assign(assignment) => {
                self.assignment(assignment, at);
                self.deliver_constant((), goal, at);
            }
            // The variable's register stays in use until its block is done.
            Form::Let(variable, value) => return self.declaration(*variable, value, goal, at),
            Form::Block(statements) => self.block(statements, goal, at),
            Form::If(parts) => self.choice(parts, goal, at),
            Form::Switch(switch) => self.switch(switch, goal, at),
            Form::Loop(repeated) => self.repetition(repeated, goal, at),
            Form::Break(value) => self.leave_loop(value, at),
            Form::Continue => self.next_round(at),
            Form::Try(tried, error, handling) => self.attempt(tried, *error, handling, goal, at),
            Form::Throw(value) => {
                let value = self.operand(value);
                self.emit(Op::Throw { value }, at);
            }
            Form::Return(value) => self.leave_function(value, at),
        }
        // A register that serves one purpose keeps its type from call to call, which makes writing to it quicker.
        if self.free > UNSHARED_REGISTERS {
            self.free = free;
        }
    }
}
