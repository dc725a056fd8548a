//! Lowers blocks, conditions, loops and `try`.

use super::{Goal, LoopExits, Lowering};
use crate::engine::content::value::Value;
use crate::engine::script::bytecode::{Counting, Handler, Label, Op, Reg};
use crate::engine::script::library::operators::Operator;
use crate::engine::script::syntax::{Arm, Form, Head, Loop, Node, Switch, VariableId};
use rhai::Position;

fn is_empty(block: &Node) -> bool {
    matches!(&block.form, Form::Block(statements) if statements.is_empty())
}

impl<'a> Lowering<'a> {
    pub(super) fn block(&mut self, statements: &'a [Node], goal: Goal, at: Position) {
        self.mark_line(at);
        let Some((last, earlier)) = statements.split_last() else { return self.deliver_constant((), goal, at) };
        for statement in earlier {
            self.mark_line(statement.at);
            self.lower(statement, Goal::Ignore);
        }
        self.mark_line(last.at);
        self.lower(last, goal);
    }

    pub(super) fn choice(&mut self, [condition, then, otherwise]: &'a [Node; 3], goal: Goal, at: Position) {
        // rhai does not ask of such a condition that it be true or false.
        if is_empty(then) && is_empty(otherwise) {
            self.lower(condition, Goal::Ignore);
            return self.deliver_constant((), goal, at);
        }
        let (second, end) = (self.label(), self.label());
        self.branch(condition, false, second);
        self.lower(then, goal);
        if !(matches!(goal, Goal::Ignore) && is_empty(otherwise)) {
            self.emit(Op::Jump { to: end }, at);
        }
        self.bind(second);
        self.lower(otherwise, goal);
        self.bind(end);
    }

    /// `&&` and `||`: the first part that is `decisive` gives the result.
    pub(super) fn short_circuit(&mut self, parts: &'a [Node], decisive: bool, goal: Goal, at: Position) {
        let (decided, end) = (self.label(), self.label());
        if let (Goal::Branch { when, to, .. }, Some((last, earlier))) = (goal, parts.split_last()) {
            for part in earlier {
                self.branch(part, decisive, if when == decisive { to } else { end });
            }
            self.branch(last, when, to);
        } else {
            for part in parts {
                self.branch(part, decisive, decided);
            }
            self.deliver_constant(!decisive, goal, at);
            self.emit(Op::Jump { to: end }, at);
            self.bind(decided);
            self.deliver_constant(decisive, goal, at);
        }
        self.bind(end);
    }

    pub(super) fn first_of(&mut self, parts: &'a [Node], goal: Goal, at: Position) {
        let (value, end) = (self.reserve(1), self.label());
        for (place, part) in parts.iter().enumerate() {
            if place > 0 {
                self.emit(Op::BranchIfSome { value, to: end }, at);
            }
            self.lower(part, Goal::Into(value));
        }
        self.bind(end);
        self.deliver(Reg { spent: true, ..value }, goal, at);
    }

    pub(super) fn switch(&mut self, switch: &'a Switch, goal: Goal, at: Position) {
        let conditions_write = switch.arms.iter().any(|arm| arm.condition.writes);
        let value = Reg::at(self.operand_before(&switch.value, conditions_write).index);
        let bodies: Vec<Label> = switch.arms.iter().map(|_| self.label()).collect();
        // Single values are tried before ranges. An arm with both is tried once, so that its condition is compiled once.
        for with_values in [true, false] {
            for (arm, &body) in switch.arms.iter().zip(&bodies) {
                let has_condition = !matches!(arm.condition.form, Form::Constant(Value::Bool(true)));
                let ranges_first = has_condition && !arm.values.is_empty();
                self.try_arm(value, arm, with_values, with_values == ranges_first, has_condition, body);
            }
        }
        let end = self.label();
        match switch.otherwise {
            Some(arm) => self.emit(Op::Jump { to: bodies[arm] }, at),
            None => {
                self.deliver_constant((), goal, at);
                self.emit(Op::Jump { to: end }, at);
            }
        }
        for (arm, body) in switch.arms.iter().zip(bodies) {
            self.bind(body);
            self.mark_line(arm.body.at);
            self.lower(&arm.body, goal);
            self.emit(Op::Jump { to: end }, at);
        }
        self.bind(end);
    }

    fn try_arm(&mut self, value: Reg, arm: &'a Arm, values: bool, ranges: bool, has_condition: bool, body: Label) {
        let (at, before) = (arm.body.at, self.code.ops.len());
        let to = if has_condition { self.label() } else { body };
        for case in arm.values.iter().filter(|_| values) {
            let case = self.constant(case.clone());
            self.emit(Op::BranchIfSame { value, case, to }, at);
        }
        for range in arm.ranges.iter().filter(|_| ranges) {
            self.emit(Op::BranchIfWithin { value, range: range.clone(), to }, at);
        }
        if has_condition && self.code.ops.len() > before {
            let missed = self.label();
            self.emit(Op::Jump { to: missed }, at);
            self.bind(to);
            self.branch(&arm.condition, true, body);
            self.bind(missed);
        }
    }

    /// Lowers something with several ways out, some perhaps within a `try`, which must not catch what the goal may raise.
    fn through_register(&mut self, goal: Goal, at: Position, lower: impl FnOnce(&mut Self, Goal)) {
        if let Goal::Ignore = goal {
            return lower(self, goal);
        }
        let value = self.reserve(1);
        lower(self, Goal::Into(value));
        self.deliver(Reg { spent: true, ..value }, goal, at);
    }

    pub(super) fn repetition(&mut self, repeated: &'a Loop, goal: Goal, at: Position) {
        self.through_register(goal, at, |this, goal| {
            let (top, done, end) = (this.label(), this.label(), this.label());
            let exits = LoopExits { goal, end, next: top, next_is_behind: true };
            match &repeated.head {
                Head::While(condition) => {
                    this.bind_entry(top);
                    this.branch(condition, false, done);
                    this.loop_body(&repeated.body, exits);
                    this.emit(Op::Repeat { to: top }, at);
                }
                // In rhai, `continue` passes over this condition.
                Head::Do(condition, repeats) => {
                    this.bind_entry(top);
                    this.loop_body(&repeated.body, exits);
                    this.branch(condition, !repeats, done);
                    this.emit(Op::Repeat { to: top }, at);
                }
                Head::For { item, counter: None, over, body_nodes }
                    if let Some(items) = this.few_items(*item, over, *body_nodes) =>
                {
                    this.unrolled(*item, items, &repeated.body, exits);
                }
                Head::For { item, counter, over, .. } => {
                    this.for_loop(*item, *counter, over, &repeated.body, exits, at)
                }
            }
            this.bind(done);
            this.deliver_constant((), goal, at);
            this.bind(end);
        });
    }

    fn loop_body(&mut self, body: &'a Node, exits: LoopExits) {
        self.body.loops.push(exits);
        self.lower(body, Goal::Ignore);
        self.body.loops.pop();
    }

    fn for_loop(
        &mut self,
        item: VariableId,
        counter: Option<VariableId>,
        over: &'a Node,
        body: &'a Node,
        exits: LoopExits,
        at: Position,
    ) {
        let state = self.reserve(3);
        self.begin_for(state, over);
        let mut declare = |variable: VariableId| {
            let reg = self.reserve(1);
            self.adopt(variable, reg, at);
            (reg, self.body.tree.variable(variable).is_shared())
        };
        let (item, is_shared) = declare(item);
        let counter = counter.map(declare);
        let landing = if is_shared { self.reserve(1) } else { item };
        let rounds = self.reserve(1);
        if counter.is_some() {
            self.deliver_constant(-1, Goal::Into(rounds), at);
        }
        let round = self.label();
        self.emit(Op::Jump { to: exits.next }, at);
        self.bind_entry(round);
        if is_shared {
            self.emit(Op::Store { shared: item, from: landing }, at);
        }
        if let Some((counter, is_shared)) = counter {
            let by = self.constant(1.into());
            self.emit(Op::Update { target: rounds, operator: Operator::Add, by }, at);
            let copy = if is_shared {
                Op::Store { shared: counter, from: rounds }
            } else {
                Op::Move { to: counter, from: rounds }
            };
            self.emit(copy, at);
        }
        self.loop_body(body, LoopExits { next_is_behind: false, ..exits });
        self.bind(exits.next);
        self.emit(Op::Next { state, item: landing, body: round }, at);
    }

    fn begin_for(&mut self, state: Reg, over: &'a Node) {
        let op = match &over.form {
            Form::Binary(operator @ (Operator::Until | Operator::Through), ends) => {
                let ends = self.all(&ends[..]);
                let by = if *operator == Operator::Until { Counting::Until } else { Counting::Through };
                Op::Count { state, from: ends[0], until: ends[1], by }
            }
            Form::Call(call) if call.args.len() == 3 && self.is_library_call(call, "range") => {
                let args = self.all(&call.args);
                Op::Count { state, from: args[0], until: args[1], by: Counting::Step(args[2]) }
            }
            _ => Op::Walk { state, over: self.operand(over) },
        };
        self.emit(op, over.at);
    }

    pub(super) fn leave_loop(&mut self, value: &'a Node, at: Position) {
        if let Some(&LoopExits { goal, end, .. }) = self.body.loops.last() {
            self.lower(value, goal);
            self.emit(Op::Jump { to: end }, at);
        }
    }

    pub(super) fn next_round(&mut self, at: Position) {
        if let Some(&LoopExits { next: to, next_is_behind, .. }) = self.body.loops.last() {
            self.emit(if next_is_behind { Op::Repeat { to } } else { Op::Jump { to } }, at);
        }
    }

    pub(super) fn leave_function(&mut self, value: &'a Node, at: Position) {
        match self.body.inlined {
            Some((goal, end, _)) => {
                self.lower(value, goal);
                self.emit(Op::Jump { to: end }, at);
            }
            None => self.lower(value, Goal::Return),
        }
    }

    pub(super) fn attempt(
        &mut self,
        tried: &'a Node,
        error: Option<VariableId>,
        handling: &'a Node,
        goal: Goal,
        at: Position,
    ) {
        self.through_register(goal, at, |this, goal| {
            let (catch, end, caught) = (this.label(), this.label(), this.reserve(1));
            let error = error.map(|variable| (variable, this.reserve(1)));
            this.trying += 1;
            let start = this.code.ops.len();
            this.lower(tried, goal);
            let covers = start..this.code.ops.len();
            this.code.handlers.push(Handler { covers, caught, catch: Some((catch, error.map(|(_, reg)| reg))) });
            this.emit(Op::Jump { to: end }, at);
            this.bind_entry(catch);
            let start = this.code.ops.len();
            if let Some((variable, reg)) = error {
                this.adopt(variable, reg, at);
            }
            this.lower(handling, Goal::Ignore);
            this.code.handlers.push(Handler { covers: start..this.code.ops.len(), caught, catch: None });
            this.trying -= 1;
            this.deliver_constant((), goal, at);
            this.bind(end);
        });
    }
}
