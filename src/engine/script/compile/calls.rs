//! Lowers calls: of the script's own functions and a module's, of the engine's, and of the library's.

use super::{Body, Goal, Lowering, This};
use crate::engine::content::value::Text;
use crate::engine::script::api::{self, Function, Param};
use crate::engine::script::bytecode::{Argument, HostCall, Inlined, Method, Mistake, Op, Reg, ScriptCall};
use crate::engine::script::bytecode::{Chain, Link, Step};
use crate::engine::script::library::operators::Operator;
use crate::engine::script::library::{self, convert};
use crate::engine::script::syntax::{Call, Form, Node};
use rhai::Position;

/// A function of up to this many nodes is compiled in place of its call, ...
const INLINED_NODES: usize = 120;
/// ... until a routine has taken in this many, or this many calls lie within each other.
const ALL_INLINED_NODES: usize = 1500;
const INLINED_DEPTH: usize = 4;

/// A script's function as the target of a call.
#[derive(Clone, Copy)]
pub(super) struct Callee {
    pub id: (usize, usize),
    pub this: This,
    pub of_module: bool,
}

impl<'a> Lowering<'a> {
    /// Whether the call is of the library's function of that name, which the script has not hidden.
    pub(super) fn is_library_call(&self, call: &Call, name: &str) -> bool {
        call.name == name && call.module.is_none() && self.body.tree.function(name, call.args.len()).is_none()
    }

    pub(super) fn call(&mut self, call: &'a Call, goal: Goal, at: Position) {
        let of_module = call.module.is_some();
        let script = self.rules.script_of(call.module.as_deref(), self.body.id.0);
        let find = |script: usize| {
            Some((script, self.rules.scripts[script].parsed.tree.function(&call.name, call.args.len())?))
        };
        if let Some(id) = script.and_then(find) {
            let callee = Callee { id, this: if of_module { This::Own } else { This::Absent }, of_module };
            return self.call_script(callee, &call.args, goal, at);
        }
        if of_module {
            return self.emit(Op::Fail(Mistake::NoFunction(call.name.clone())), at);
        }
        let native = library::native(&call.name, call.args.len());
        if let Some(function) = api::taking(&call.name, call.args.len()).filter(|_| native.is_none()) {
            return self.call_host(function, None, &call.args, goal, at);
        }
        match &call.args[..] {
            [Node { form: Form::Binary(operator @ (Operator::Until | Operator::Through), ends), .. }, value]
                if call.name == "contains" =>
            {
                let regs = self.operands(&[&ends[0], &ends[1], value]);
                self.produce(goal, at, |to| Op::InRange {
                    to,
                    value: regs[2],
                    from: regs[0],
                    operator: *operator,
                    until: regs[1],
                });
            }
            [Node { form: Form::Variable(id), .. }] if call.name == "is_shared" => {
                self.deliver_constant(self.body.tree.variable(*id).captured, goal, at);
            }
            _ => self.call_library(call, goal, at),
        }
    }

    /// The arguments of a call. rhai reads a variable that comes first after it has worked out the others.
    fn arguments(&mut self, args: &'a [Node]) -> Vec<Reg> {
        match args {
            [first @ Node { form: Form::Variable(_) | Form::This, .. }, others @ ..] => {
                let others = self.all(others);
                [self.operand(first)].into_iter().chain(others).collect()
            }
            _ => self.all(args).into(),
        }
    }

    /// As a chain of one method on the first argument.
    fn call_library(&mut self, call: &'a Call, goal: Goal, at: Position) {
        let (root, shared, mut args) = match (call.lends_first, call.args.split_first()) {
            (true, Some((first, others))) => {
                let args = self.all(others).into();
                let (root, shared) = self.root(first);
                (root, shared, args)
            }
            (_, Some(_)) => {
                let mut args = if call.is_operator { self.all(&call.args).into() } else { self.arguments(&call.args) };
                let first = args.remove(0);
                let is_safe = first.spent || library::only_reads(&call.name, call.args.len());
                (if is_safe { first } else { self.copy(first, at) }, None, args)
            }
            (_, None) => (self.constant(crate::engine::content::value::Value::Absent), None, Vec::new()),
        };
        self.keep_apart(root, &mut args, at);
        let method = self.method(&call.name, args.into(), false);
        let links = Box::new([Link { step: Step::Method(method), optional: false, at }]);
        self.produce(goal, at, |to| {
            Op::Chain(Box::new(Chain { to, root, shared, constant: false, links, assigned: None }))
        });
    }

    pub(super) fn copy(&mut self, from: Reg, at: Position) -> Reg {
        let to = self.reserve(1);
        self.emit(Op::Move { to, from }, at);
        Reg { spent: true, ..to }
    }

    /// A chain has its root to itself while it runs, so an argument that is the same variable becomes a copy.
    pub(super) fn keep_apart(&mut self, root: Reg, args: &mut [Reg], at: Position) {
        for arg in args.iter_mut().filter(|arg| arg.index == root.index && !root.is_constant()) {
            *arg = self.copy(*arg, at);
        }
    }

    pub(super) fn method(&mut self, name: &Text, args: Box<[Reg]>, dotted: bool) -> Method {
        let tree = self.body.tree;
        let mut own: Box<[u32]> = tree.overloads(name, args.len()).filter(|_| dotted).map(|own| own as u32).collect();
        own.sort_by_key(|&own| tree.functions[own as usize].this_type.is_none());
        let host = api::taking(name, args.len() + 1).map(|function| self.host_call(function, 1, &args));
        Method {
            name: name.clone(),
            native: library::native(name, args.len() + 1),
            args,
            dotted,
            writes_back: false,
            own,
            host,
        }
    }

    /// `args` begin at the function's parameter `first`. A constant that does not fit is left to fail when it is reached.
    fn host_call(&mut self, function: &'static Function, first: usize, args: &[Reg]) -> HostCall {
        let argument = |(&reg, parameter): (&Reg, &api::Parameter)| {
            let known = self.code.constant(reg).filter(|value| convert::is_sealed(value)).cloned();
            match known.and_then(|value| parameter.holds.resolve(self.rules, value).ok()) {
                Some(value) => Argument { reg: self.constant(value), resolved: true },
                None => Argument { reg, resolved: false },
            }
        };
        HostCall { function, args: args.iter().zip(&function.parameters[first..]).map(argument).collect() }
    }

    pub(super) fn call_host(
        &mut self,
        function: &'static Function,
        receiver: Option<Reg>,
        args: &'a [Node],
        goal: Goal,
        at: Position,
    ) {
        let takes_place =
            receiver.is_none() && function.parameters.first().is_some_and(|first| first.holds == Param::Place);
        let regs: Vec<Reg> = match args {
            [first @ Node { form: Form::List(sides), at, .. }, others @ ..]
                if takes_place && sides.len() == 2 && self.known(first).is_none() =>
            {
                let (to, sides) = (self.reserve(1), self.all(sides));
                self.emit(Op::Offset { to, dx: sides[0], dy: sides[1] }, *at);
                [Reg { spent: true, ..to }].into_iter().chain(self.all(others)).collect()
            }
            _ if receiver.is_some() => receiver.into_iter().chain(self.all(args)).collect(),
            _ => self.arguments(args),
        };
        let call = Box::new(self.host_call(function, 0, &regs));
        self.produce(goal, at, |to| Op::Host { to, call });
    }

    pub(super) fn call_script(&mut self, callee: Callee, args: &'a [Node], goal: Goal, at: Position) {
        let is_method = callee.this == This::Own && !callee.of_module;
        let args = if is_method { self.all(args).into() } else { self.arguments(args) };
        if self.may_inline(callee) {
            return self.inline(callee, &args, goal, at);
        }
        let routine = self.rules.routine(callee.id.0, callee.id.1, callee.this == This::Own);
        let args = args.into();
        // A function that may replace its `this` is handed the running object like any other value.
        let gives_this = callee.this == This::Own;
        self.produce(goal, at, |to| {
            Op::Call(Box::new(ScriptCall { to, routine, args, gives_this, of_module: callee.of_module }))
        });
    }

    fn may_inline(&self, callee: Callee) -> bool {
        let tree = &self.rules.scripts[callee.id.0].parsed.tree;
        let facts = tree.functions[callee.id.1].facts;
        let is_open = callee.id == self.body.id || self.callers.contains(&callee.id);
        // Errors leave an inlined function only on their way out of the routine, so no `try` may lie on either side.
        let catches = facts.catches || self.trying > 0;
        let fits = facts.nodes <= INLINED_NODES && self.inlined_nodes + facts.nodes <= ALL_INLINED_NODES;
        fits && self.callers.len() < INLINED_DEPTH && !is_open && !catches && tree.keeps_this(callee.id.1)
    }

    fn inline(&mut self, callee: Callee, args: &[Reg], goal: Goal, at: Position) {
        let mut body = Body::new(self.rules, callee.id, callee.this);
        let function = &body.tree.functions[callee.id.1];
        let end = self.label();
        body.inlined = Some((goal, end, self.code.inlined.len() as u32));
        self.code.inlined.push(Inlined {
            name: function.name.clone(),
            site: self.site(at),
            of_module: callee.of_module,
        });
        self.inlined_nodes += function.facts.nodes;
        self.callers.push(self.body.id);
        let caller = std::mem::replace(&mut self.body, body);
        for (&param, &arg) in function.params.iter().zip(args) {
            let home = if self.body.tree.variable(param).written && !arg.spent { self.copy(arg, at) } else { arg };
            self.adopt(param, home, at);
        }
        self.lower(&function.body, goal);
        self.bind(end);
        self.body = caller;
        self.callers.pop();
    }
}
