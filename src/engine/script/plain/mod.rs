//! `--plain`: scripts in rhai's own interpreter, as the reference for the bytecode. It is for the desktop only.
//!
//! The limits are the bytecode's, so all work is first done with that, and then undone. rhai's own guards only back
//! them up, and it needs a large stack.

mod engine;
mod lend;

use super::api::{Answer, Args, Function};
use super::bytecode::{RoutineId, Site};
use super::errors::{Stop, too_deep};
use super::library::convert::{from_rhai, seal, to_rhai};
use super::library::engine::RhaiResult;
use super::library::foreign::without_panic;
use super::machine::Machine;
use super::meter::Meter;
use super::output::{Failure, Fault, Reason};
use crate::engine::content::value::{Handle, Value};
use crate::engine::limits;
use rhai::{Caches, Dynamic, EvalAltResult, EvalContext, GlobalRuntimeState, Position, Scope};
use smallvec::SmallVec;
use std::rc::Rc;

/// The stack that rhai needs for the deepest values and calls that the bytecode allows.
pub const STACK_BYTES: usize = 512 << 20;

/// What rhai keeps between calls of one script, chiefly which function each name means.
struct Session {
    state: GlobalRuntimeState,
    caches: Caches,
}

#[derive(Default)]
pub struct Interpreter {
    /// The bytecode has passed the work that is under way.
    pub running: bool,
    scripts: Vec<Option<Rc<engine::Prepared>>>,
    sessions: Vec<Vec<Session>>,
    /// Why the script that is being stopped has to stop.
    failure: Option<Fault>,
}

impl Machine {
    /// Does `work` with the bytecode, and then, unless that has passed a limit, again from the same state with rhai.
    pub(super) fn run_plainly<T>(&mut self, work: impl Fn(&mut Self) -> Result<T, Fault>) -> Result<T, Fault> {
        let (world, interface) = (self.world.clone(), self.interface.clone());
        let output = std::mem::take(&mut self.output);
        let watchers = (self.profile.take(), self.tracer.take());
        let judged = work(self);
        (self.profile, self.tracer) = watchers;
        self.output = output;
        self.interface = interface;
        self.load(world);
        let judged_at = match judged.err() {
            Some(fault) if fault.reason != Reason::Mistake => return Err(fault),
            other => other.and_then(|fault| fault.at),
        };
        self.interpreter.running = true;
        let result = work(self);
        self.interpreter.running = false;
        // A few of rhai's errors have no place.
        result.map_err(|fault| Box::new(Failure { at: fault.at.or(judged_at), ..*fault }))
    }

    pub(super) fn interpret(&mut self, function: RoutineId, args: &[Value]) -> Answer {
        let args =
            args.iter().map(|arg| to_rhai(arg, &mut Meter::unlimited())).collect::<Result<SmallVec<[_; 4]>, _>>();
        let result = self.evaluate(function, &mut args?)?;
        if self.rules.written(function).name == "tick" { Ok(Value::None) } else { from_rhai(&result, &mut self.meter) }
    }

    fn evaluate(&mut self, function: RoutineId, args: &mut [Dynamic]) -> Result<Dynamic, Fault> {
        if self.depth >= limits::CALL_DEPTH * 2 {
            return Err(too_deep(limits::HOOK_DEPTH));
        }
        let (rules, script) = (self.rules.clone(), function.script as usize);
        self.interpreter.scripts.resize(rules.scripts.len(), None);
        self.interpreter.sessions.resize_with(rules.scripts.len(), Vec::new);
        let prepared =
            self.interpreter.scripts[script].get_or_insert_with(|| Rc::new(engine::prepare(&rules, script))).clone();
        let mut session = self.interpreter.sessions[script].pop().unwrap_or_else(|| {
            let mut state = prepared.engine.new_global_runtime_state();
            state.lib.push(prepared.functions.clone());
            Session { state, caches: Caches::new() }
        });
        let mut this = Dynamic::from(Handle::This);
        let mut args: SmallVec<[&mut Dynamic; 5]> = [&mut this].into_iter().chain(args).collect();
        let outer = self.site;
        self.site.script = script as u32;
        self.depth += 1;
        let result = lend::lend(self, || {
            let mut scope = Scope::new();
            let mut context =
                EvalContext::new(&prepared.engine, &mut session.state, &mut session.caches, &mut scope, None);
            without_panic(|| context.call_fn_raw(&rules.written(function).name, true, true, &mut args))
                .unwrap_or_else(|| Err("rhai's interpreter broke down in this function".into()))
        });
        self.depth -= 1;
        self.site = outer;
        if let Some(failure) = self.interpreter.failure.take() {
            return Err(failure);
        }
        let value = result.map_err(|error| Stop::Error(error).leaving_script(script, &rules))?;
        self.interpreter.sessions[script].push(session);
        Ok(value.flatten())
    }

    /// A script can catch a failure that has passed through a library function. It then gets no further answer.
    fn unless_failed(&mut self) -> Result<&mut Self, Fault> {
        self.interpreter.failure.take().map_or(Ok(self), Err)
    }

    /// Keeps a failure for `evaluate`, and stops the script.
    #[cold]
    fn abort(&mut self, mut fault: Fault, site: Site) -> Box<EvalAltResult> {
        fault.at = fault.at.or_else(|| self.rules.place(site.script as usize, site.at));
        self.interpreter.failure.get_or_insert(fault);
        EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into()
    }

    fn ask_plainly(
        &mut self,
        function: &'static Function,
        given: &[&mut Dynamic],
        index: Option<usize>,
    ) -> Result<Dynamic, Fault> {
        let mut args = Args::new();
        for (place, arg) in given.iter().enumerate() {
            let value = from_rhai(arg, &mut self.meter)?;
            args.push(match function.parameters.get(place) {
                Some(parameter) => self.resolve(parameter.holds, value)?,
                None => seal(value, &mut self.meter)?,
            });
        }
        args.extend(index.map(Value::from));
        to_rhai(&self.gate(function, &args)?, &mut Meter::unlimited())
    }
}

/// `index` is the field or var that a property stands for; it goes last among the arguments.
fn enter_gate(at: Position, function: &'static Function, args: &[&mut Dynamic], index: Option<usize>) -> RhaiResult {
    let entered = lend::borrow(|machine| {
        machine.site.at = at;
        let site = machine.site;
        machine
            .unless_failed()
            .and_then(|machine| machine.ask_plainly(function, args, index))
            .map_err(|fault| machine.abort(fault, site))
    });
    entered.unwrap_or(Ok(Dynamic::UNIT))
}

/// A module's function runs as part of its caller, for the same object.
fn enter_module(function: RoutineId, args: &mut [&mut Dynamic]) -> RhaiResult {
    let mut args: SmallVec<[Dynamic; 4]> = args.iter().map(|arg| arg.flatten_clone()).collect();
    let entered = lend::borrow(|machine| {
        let site = machine.site;
        machine
            .unless_failed()
            .and_then(|machine| machine.evaluate(function, &mut args))
            .map_err(|fault| machine.abort(fault, site))
    });
    entered.unwrap_or(Ok(Dynamic::UNIT))
}

fn print(text: &str) {
    lend::borrow(|machine| {
        machine.interpreter.failure.is_none() && machine.gate(&super::api::PRINT, &[text.into()]).is_ok()
    });
}
