//! Calls from bytecode: of routines, of the engine, of functions that are values, and of methods.

use super::Registers;
use crate::engine::content::value::{Closure, Handle, Text, Value};
use crate::engine::limits;
use crate::engine::script::api::{self, Args, Function, Param};
use crate::engine::script::bytecode::{HostCall, Method, Reg, Routine, ScriptCall, Site};
use crate::engine::script::errors::{Outcome, too_deep};
use crate::engine::script::library::{self, Native, engine};
use crate::engine::script::machine::Machine;
use crate::engine::script::output::Fault;
use smallvec::SmallVec;
use std::mem::ManuallyDrop;
use std::rc::Rc;
use triomphe::Arc;

/// What a function value comes to, for some number of arguments.
pub enum Callee {
    Script(Rc<Routine>, Arc<Closure>),
    /// One of the engine's functions or the library's.
    Library(Text),
}

/// What a method gave, and whether rhai would write back the properties that led to it.
pub(super) type Called = Outcome<(Value, bool)>;

impl Machine {
    #[inline(never)]
    pub(super) fn call_routine(&mut self, regs: &mut Registers, call: &ScriptCall) -> Outcome<()> {
        if call.of_module && self.module_depth >= limits::HOOK_DEPTH {
            return Err(too_deep(limits::HOOK_DEPTH).into());
        }
        let routine = self.routine(call.routine);
        let mut frame = self.frame_of(&routine)?;
        let variables = &mut frame[routine.code.slot(Reg::THIS)..];
        if routine.has_this {
            variables[0].set(if call.gives_this { Handle::This.into() } else { Value::Absent });
        }
        for (place, arg) in call.args.iter().enumerate() {
            regs.pass(*arg, &mut variables[place + 1]);
        }
        self.module_depth += usize::from(call.of_module);
        let (outcome, _) = self.run_frame(&routine, &mut frame, &mut regs[call.to]);
        self.module_depth -= usize::from(call.of_module);
        routine.clear(&mut frame);
        routine.give_back(frame);
        outcome.map_err(|stop| match call.of_module {
            true => stop.leaving_script(call.routine.script as usize, &self.rules).into(),
            false => stop.leaving_function(&routine.name),
        })
    }

    /// Calls a routine with copies of `captured` and `args`, and lends it `this`.
    #[inline(always)]
    fn call_with_this(
        &mut self,
        routine: &Routine,
        mut this: Option<&mut Value>,
        captured: &[Value],
        args: &[&Value],
        result: &mut Value,
    ) -> Outcome<()> {
        let (site, first) = (self.site, routine.code.slot(Reg::THIS));
        let mut frame = self.frame_of(routine)?;
        match &mut this {
            Some(this) => frame[first].take_from(this),
            None if routine.has_this => frame[first].set(Value::Absent),
            None => {}
        }
        for (place, value) in captured.iter().enumerate() {
            frame[first + 1 + place].set_to(value);
        }
        for (place, arg) in args.iter().enumerate() {
            frame[first + 1 + captured.len() + place].set_to(arg);
        }
        let (outcome, _) = self.run_frame(routine, &mut frame, result);
        if let Some(this) = this {
            this.take_from(&mut frame[first]);
        }
        routine.clear(&mut frame);
        routine.give_back(frame);
        self.site = site;
        outcome.map_err(|stop| stop.leaving_function(&routine.name).placed(site, &self.rules))
    }

    /// The running script's function that a value stands for, if it takes that many arguments.
    pub(in crate::engine::script) fn script_callee(&mut self, closure: &Arc<Closure>, args: usize) -> Option<Callee> {
        let script = self.site.script;
        let tree = &self.rules.scripts[script as usize].parsed.tree;
        let function = match closure.function {
            Some((own, function)) if own == script => function as usize,
            Some(_) => return None,
            None => tree.function(closure.pointer.fn_name(), args)?,
        };
        let fits = tree.functions[function].params.len() == closure.captured.len() + args;
        let id = self.rules.routine(script as usize, function, false);
        fits.then(|| Callee::Script(self.routine(id), closure.clone()))
    }

    #[inline]
    pub(in crate::engine::script) fn call_callee(
        &mut self,
        callee: &Callee,
        this: Option<&mut Value>,
        args: &[&Value],
        result: &mut Value,
    ) -> Outcome<()> {
        match callee {
            Callee::Script(routine, closure) => self.call_with_this(routine, this, &closure.captured, args, result),
            Callee::Library(name) => {
                let mut args: Args = args.iter().map(|arg| (*arg).clone()).collect();
                self.call_by_name(name, this.unwrap_or(&mut Value::Absent), &mut args).map(|value| *result = value)
            }
        }
    }

    /// For the engine and the library, `this` is the first argument.
    fn call_by_name(&mut self, name: &str, this: &mut Value, args: &mut [Value]) -> Outcome {
        const LOOK_UP_STEPS: usize = 100;
        if self.depth >= limits::CALL_DEPTH {
            return Err(too_deep(limits::CALL_DEPTH).into());
        }
        self.meter.spend(LOOK_UP_STEPS);
        self.meter.check()?;
        let (first, others) = match (this, args) {
            (Value::Absent, [first, others @ ..]) => (first, others),
            both => both,
        };
        let params = usize::from(!matches!(first, Value::Absent)) + others.len();
        // The library can call itself this way, through a list of functions.
        self.depth += 1;
        let answer = self.call_native(library::native(name, params), first, others);
        self.depth -= 1;
        match (answer?, api::taking(name, params)) {
            (Some(answer), _) => Ok(answer),
            (None, Some(function)) => {
                let args = std::iter::once(&*first).chain(&*others).take(params).map(|arg| (arg.clone(), false));
                self.ask(function, args)
            }
            (None, None) => self.foreign_call(name, first, others, false),
        }
    }

    fn call_value(&mut self, function: &Arc<Closure>, this: Option<&mut Value>, args: &[Value]) -> Outcome {
        let callee = self.script_callee(function, args.len());
        let callee = callee.unwrap_or_else(|| Callee::Library(function.pointer.fn_name().into()));
        let mut result = Value::None;
        self.call_callee(&callee, this, &args.iter().collect::<SmallVec<[_; 4]>>(), &mut result).map(|()| result)
    }

    #[inline]
    fn call_native(
        &mut self,
        native: Option<&Native>,
        first: &mut Value,
        others: &mut [Value],
    ) -> Outcome<Option<Value>> {
        let Some(native) = native else { return Ok(None) };
        match native.simple.and_then(|simple| simple(first, others.first().unwrap_or(&Value::None))) {
            Some(answer) => Ok(Some(answer)),
            None => native.working.map_or(Ok(None), |working| working(self, first, others)),
        }
    }

    /// Goes through the gate. Each argument says whether it has been resolved already.
    #[inline]
    fn ask(&mut self, function: &'static Function, given: impl Iterator<Item = (Value, bool)>) -> Outcome {
        let mut args = Args::new();
        for ((value, is_resolved), parameter) in given.zip(&function.parameters) {
            args.push(if is_resolved { value } else { self.resolve(parameter.holds, value)? });
        }
        Ok(self.gate(function, &args)?)
    }

    /// Puts the answer in `to`.
    #[inline(never)]
    pub(super) fn call_host(&mut self, regs: &mut Registers, call: &HostCall, to: Reg) -> Outcome<()> {
        let mut args = ManuallyDrop::new([const { Value::None }; api::MOST_ARGUMENTS]);
        let args = &mut args[..call.args.len()];
        let mut answer =
            ManuallyDrop::new(self.fill_arguments(regs, call, args).and_then(|()| self.gate(call.function, args)));
        super::clear(args);
        match &mut *answer {
            Ok(answer) => regs[to].take_from(answer),
            Err(_) => return Ok(ManuallyDrop::into_inner(answer).map(drop)?),
        }
        Ok(())
    }

    #[inline(always)]
    fn fill_arguments(&mut self, regs: &mut Registers, call: &HostCall, args: &mut [Value]) -> Result<(), Fault> {
        for (place, (arg, value)) in call.args.iter().zip(args).enumerate() {
            let (param, given) = (call.function.parameters[place].holds, &regs[arg.reg]);
            let fitting = match *given {
                Value::Int(number) if arg.resolved || matches!(param, Param::Number | Param::Whole | Param::Any) => {
                    Value::Int(number)
                }
                Value::Float(number) if number.is_finite() && matches!(param, Param::Number | Param::Any) => {
                    Value::Float(number)
                }
                Value::Object(handle) if matches!(param, Param::Place | Param::Any) => Value::Object(handle),
                _ if arg.resolved => given.clone(),
                _ if param == Param::Place
                    && let Some(handle) = api::directions::as_place(given) =>
                {
                    Value::Object(handle)
                }
                _ => self.resolve(param, regs.take(arg.reg))?,
            };
            std::mem::forget(std::mem::replace(value, fitting));
        }
        Ok(())
    }

    pub(super) fn call_method(
        &mut self,
        regs: &mut Registers,
        method: &Method,
        of: &mut Value,
        constant: bool,
    ) -> Called {
        let name = method.name.as_str();
        let is_held = method.dotted
            && matches!(of, Value::Record(table) if matches!(table.find(&method.name), Some(Value::Closure(_))));
        if let (Some(host), None, [], false) = (&method.host, method.native, &method.own[..], is_held) {
            let others = host.args.iter().map(|arg| (regs.take(arg.reg), arg.resolved));
            return Ok((self.ask(host.function, std::iter::once((of.clone(), false)).chain(others))?, true));
        }
        let mut args: SmallVec<[Value; 3]> = method.args.iter().map(|arg| regs.take(*arg)).collect();
        if args.iter().any(|arg| self.captures_busy_variable(arg)) {
            return Err(rhai::EvalAltResult::ErrorDataRace(name.into(), rhai::Position::NONE).into());
        }
        if name == "call" {
            return Ok((self.call_first_function(of, &args, method.dotted)?, false));
        }
        if let Value::Record(table) = &*of
            && let Some(Value::Closure(function)) = table.find(&method.name).filter(|_| is_held).cloned()
        {
            return Ok((self.call_value(&function, Some(of), &args)?, false));
        }
        if let Some(function) = self.own_method(method, of) {
            let routine = self.routine(self.rules.routine(self.site.script as usize, function, false));
            let mut result = Value::None;
            self.call_with_this(&routine, Some(of), &[], &args.iter().collect::<SmallVec<[_; 4]>>(), &mut result)?;
            return Ok((result, false));
        }
        let is_by_name = matches!((name, &args[..]), ("map" | "filter", [Value::Text(_)]));
        let is_refused = constant && (is_by_name || library::needs_variable(name, of));
        let answer = match (self.call_native(method.native.filter(|_| !is_refused), of, &mut args)?, &method.host) {
            (Some(answer), _) => answer,
            (None, Some(host)) if !is_refused => {
                self.ask(host.function, std::iter::once(of.clone()).chain(args).map(|arg| (arg, false)))?
            }
            (None, _) => self.foreign_call(name, of, &args, is_refused)?,
        };
        Ok((answer, method.writes_back && library::is_by_reference(name, of)))
    }

    /// Whether it is a closure that shares a variable which a method is at work on.
    fn captures_busy_variable(&mut self, value: &Value) -> bool {
        let Value::Closure(closure) = value else { return false };
        self.meter.spend(closure.captured.len());
        let is_busy = |captured: &Value| matches!(captured, Value::Captured(number) if matches!(self.shared[*number as usize], Value::Absent));
        closure.captured.iter().any(is_busy)
    }

    /// `function.call(…)`, or `value.call(function, …)`, which makes the value its `this`.
    fn call_first_function(&mut self, of: &mut Value, args: &[Value], dotted: bool) -> Outcome {
        match (&*of, args) {
            (Value::Closure(function), args) => self.call_value(function, None, args),
            (_, [Value::Closure(function), args @ ..]) if dotted => self.call_value(function, Some(of), args),
            (_, [first, ..]) if dotted => Err(engine::mismatch("Fn", first)),
            _ => Err(engine::mismatch("Fn", of)),
        }
    }

    fn own_method(&self, method: &Method, of: &Value) -> Option<usize> {
        let Site { script, .. } = self.site;
        let functions = &self.rules.scripts[script as usize].parsed.tree.functions;
        let fits =
            |&function: &usize| functions[function].this_type.as_ref().is_none_or(|own| own == engine::type_of(of));
        method.own.iter().map(|&function| function as usize).find(fits)
    }
}
