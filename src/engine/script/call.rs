//! Calling a script: from the memo where it can be, else in the interpreter. The gate is here too.

use super::api::{self, Answer, Args, Class, Function};
use super::convert::{from_script, to_script};
use super::machine::{Machine, Phase};
use super::memo::{self, Node, Step, Tree};
use super::output::{Failure, Fault};
use super::rules::{FnId, Hook};
use super::{budget, lend};
use crate::engine::content::value::{Handle, Value};
use crate::engine::limits;
use crate::engine::problem::At;
use rhai::{Caches, Dynamic, EvalAltResult, EvalContext, GlobalRuntimeState, NativeCallContext, Position, Scope};
use smallvec::SmallVec;

pub type Native = Result<Dynamic, Box<EvalAltResult>>;

/// What the interpreter keeps between calls of one script, chiefly which function each name means.
pub struct Session {
    state: GlobalRuntimeState,
    caches: Caches,
    scope: Scope<'static>,
}

/// The gate's traffic during one interpreted call.
#[derive(Default)]
pub struct Tape {
    /// Answers that the memo has had already, last first. They are given again without being carried out.
    replay: Vec<Value>,
    recording: bool,
    /// Whether `recorded` holds the whole rest of the call.
    whole: bool,
    /// For the profile: the question to blame is the one asked when this many answers are left to replay.
    blame: Option<usize>,
    recorded: Vec<(&'static Function, Args, Value)>,
}

impl Machine {
    /// The one gate: every read, roll and effect of a script passes through here.
    #[inline]
    fn gate(&mut self, function: &Function, args: &[Value]) -> Answer {
        match function.class {
            Class::NotesReads => {}
            Class::Effect if self.phase != Phase::Rules => {
                return Err(
                    "this would change the run, which only `start`, `tick`, `edited` and what they call may do".into(),
                );
            }
            Class::Interface if self.phase == Phase::Rules => {
                return Err(format!(
                    "`{}` belongs to the interface, so the rules cannot use it; see the script reference",
                    function.name
                )
                .into());
            }
            Class::Effect => {}
            Class::Interface | Class::KeepsAwake => self.stays_awake = true,
        }
        (function.run)(self, args)
    }

    /// Calls a function for the object in the current frame. `args` is a list, or nothing.
    #[inline]
    pub(super) fn call(&mut self, function: FnId, tree: &Tree, args: &Value) -> Answer {
        if self.profile.is_some() {
            return self.profiled(|machine| machine.walk(function, tree, args));
        }
        self.walk(function, tree, args)
    }

    #[inline]
    fn walk(&mut self, function: FnId, tree: &Tree, args: &Value) -> Answer {
        if self.plain {
            let interpret = |machine: &mut Self| machine.interpret(function, args, Tape::default()).0;
            return if self.tracer.is_some() { self.trace_call(function, interpret) } else { interpret(self) };
        }
        let Some(mut node) = tree.roots.find_identical(args).or_else(|| tree.roots.find(args)) else {
            return self.go_on_interpreting(function, tree, args, None, Some(args.clone()));
        };

        loop {
            while let Some(next) = self.quickly(node) {
                node = next;
            }
            let answer = match &node.step {
                Step::Return(Value::None) => return Ok(Value::None),
                Step::Return(value) => return Ok(value.clone()),
                Step::Interpret => {
                    return self.go_on_interpreting(function, tree, args, Some(node), None);
                }
                Step::Ask(asked, asked_with) => self.gate(asked, asked_with)?,
            };

            match node.next.find(&answer) {
                Some(next) => node = next,
                None => return self.go_on_interpreting(function, tree, args, Some(node), Some(answer)),
            }
        }
    }

    /// Runs the script on from a node, or from the start. `answer` is one that the memo has no branch for.
    #[inline(never)]
    fn go_on_interpreting(
        &mut self,
        function: FnId,
        tree: &Tree,
        args: &Value,
        node: Option<&Node>,
        answer: Option<Value>,
    ) -> Answer {
        let known = answer.is_none();
        let recording = !known && tree.has_room(node.map_or(&tree.roots, |node| &node.next), self.memo_nodes);
        let earlier = std::iter::successors(node.map(|node| &node.trail), |trail| trail.earlier.as_ref());
        let mut replay: Vec<Value> = answer.iter().chain(earlier.map(|trail| &trail.answer)).cloned().collect();
        // The first of them all is the call's arguments, which no question asked for.
        replay.pop();
        let (result, tape) = self.interpret(
            function,
            args,
            Tape {
                replay,
                recording,
                blame: (!recording).then_some(usize::from(!known)),
                whole: true,
                recorded: Vec::new(),
            },
        );
        if let Some(value) = result.as_ref().ok().filter(|_| recording) {
            let last = if tape.whole { Step::Return(value.clone()) } else { Step::Interpret };
            let (steps, answers): (Vec<Step>, Vec<Value>) =
                tape.recorded.into_iter().map(|(f, args, answer)| (Step::Ask(f, args), answer)).unzip();
            self.memo_nodes +=
                tree.grow(node, answer.into_iter().chain(answers).zip(steps.into_iter().chain([last])), &self.rules);
        }
        result
    }

    #[inline(never)]
    fn interpret(&mut self, function: FnId, args: &Value, tape: Tape) -> (Answer, Tape) {
        let outer = std::mem::replace(&mut self.tape, tape);
        self.profile.iter_mut().for_each(|profile| profile.interpreted());
        let mut args: SmallVec<[Dynamic; 4]> = args.items().iter().map(to_script).collect();
        let result = budget::within_call(|| self.evaluate(function, &mut args));
        let tape = std::mem::replace(&mut self.tape, outer);
        // What `tick` gives back is of no use, so its last expression may be anything.
        let wanted = function.name != Hook::Tick as usize;
        (result.and_then(|value| if wanted { Ok(from_script(&value)?) } else { Ok(Value::None) }), tape)
    }

    fn evaluate(&mut self, function: FnId, args: &mut [Dynamic]) -> Result<Dynamic, Fault> {
        if self.depth >= limits::CALL_DEPTH {
            return Err(too_deep().into());
        }
        let rules = self.rules.clone();
        let (engine, script) = (rules.engine(self.stepping), &rules.scripts[function.script]);
        let kept = if self.stepping { None } else { self.sessions[function.script].pop() };
        let mut session = kept.unwrap_or_else(|| {
            let mut state = engine.new_global_runtime_state();
            state.lib.push(script.library());

            Box::new(Session { state, caches: Caches::new(), scope: Scope::new() })
        });
        let mut this = Dynamic::from(Handle::This);
        let mut args: SmallVec<[&mut Dynamic; 5]> = [&mut this].into_iter().chain(args).collect();
        let outer_script = std::mem::replace(&mut self.script, function.script);
        self.depth += 1;
        let result = lend::lend(self, || {
            let Session { state, caches, scope } = &mut *session;
            EvalContext::new(engine, state, caches, scope, None).call_fn_raw(
                &rules.function_names[function.name],
                true,
                true,
                &mut args,
            )
        });
        self.depth -= 1;
        self.script = outer_script;
        match result {
            Ok(value) => {
                self.sessions[function.script].extend((!self.stepping).then_some(session));
                Ok(value.flatten())
            }
            Err(error) => Err(self.failure.take().unwrap_or_else(|| self.explain(*error, function.script))),
        }
    }

    pub(super) fn place(&self, script: usize, position: Position) -> Option<At> {
        Some(At::line_column(&self.rules.scripts[script].source, position.line()?, position.position().unwrap_or(1)))
    }

    /// An error of the interpreter's own, in an author's words and at its innermost place.
    fn explain(&self, mut error: EvalAltResult, script: usize) -> Fault {
        while let EvalAltResult::ErrorInFunctionCall(.., inner, _) = error {
            error = *inner;
        }
        // Passing a limit loses the line on the way out, so only a stepping run knows it.
        let stepped = self.last_step.filter(|_| error.is_system_exception() || error.position().is_none());
        let (script, position) = stepped.unwrap_or((script, error.position()));
        let message = match error.clear_position() {
            EvalAltResult::ErrorTerminated(why, _) | EvalAltResult::ErrorRuntime(why, _) => why.to_string(),
            EvalAltResult::ErrorStackOverflow(_) => too_deep(),
            EvalAltResult::ErrorDataTooLarge(what, _) => format!("{what} is over the limit of {}", limits::LIST_ITEMS),
            EvalAltResult::ErrorUnboundThis(_) => {
                "this function has no `this`; call it as `this.name()`, or write `me`".into()
            }
            EvalAltResult::ErrorFunctionNotFound(call, _) => {
                format!("no function takes these values: `{call}`; check their types")
            }
            other => other.to_string(),
        };
        Box::new(Failure { message, at: self.place(script, position) })
    }

    /// Keeps a failure for `evaluate` and stops the script in a way that it cannot catch.
    #[cold]
    fn abort(&mut self, mut fault: Fault, position: Position) -> Box<EvalAltResult> {
        if fault.at.is_none() {
            let stepped = self.last_step.and_then(|(script, position)| self.place(script, position));
            fault.at = self.place(self.script, position).or(stepped);
        }
        self.failure = Some(fault);
        EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into()
    }

    /// The gate as the interpreter reaches it, with the tape running.
    #[inline]
    fn taped(&mut self, function: &'static Function, args: impl FnOnce(&Self) -> Result<Args, String>) -> Answer {
        if let Some(answer) = self.tape.replay.pop() {
            return Ok(answer);
        }
        let args = args(self)?;
        self.too_varied = false;
        let answer = self.gate(function, &args)?;
        if self.tape.recording {
            if std::mem::take(&mut self.too_varied) || self.tape.recorded.len() >= memo::DEPTH {
                (self.tape.recording, self.tape.whole) = (false, false);
            } else {
                self.tape.recorded.push((function, args, answer.clone()));
            }
        }
        Ok(answer)
    }
}

fn too_deep() -> String {
    format!(
        "calls are nested beyond the limit of {}; look for a function that calls itself, or use `post`",
        limits::CALL_DEPTH
    )
}

/// `index` is the field or var that a property stands for; it goes last among the arguments.
pub fn enter_gate(
    context: &NativeCallContext,
    function: &'static Function,
    args: &[&mut Dynamic],
    index: Option<usize>,
) -> Native {
    let entered = lend::borrow(|machine| {
        if let Some(profile) = &mut machine.profile
            && machine.tape.blame.take_if(|left| *left == machine.tape.replay.len()).is_some()
        {
            profile.blame(machine.script, context.call_position());
        }
        let prepare = |machine: &Machine| {
            let mut prepared = api::prepare(&machine.rules, function, args)?;
            prepared.extend(index.map(Value::from));
            Ok(prepared)
        };
        if let Some(Ok(args)) = machine.tracer.is_some().then(|| prepare(machine)) {
            machine.trace_question(function, &args, context.call_position());
        }
        let answer = machine.taped(function, prepare);
        if let Some(answer) = answer.as_ref().ok().filter(|_| machine.tracer.is_some()) {
            machine.trace_answer(answer);
        }
        answer.map(|answer| to_script(&answer)).map_err(|fault| machine.abort(fault, context.call_position()))
    });
    entered.unwrap_or(Ok(Dynamic::UNIT))
}

/// A module's function runs as part of its caller: same object, same tape, same budget.
pub fn enter_module(function: FnId, args: &mut [&mut Dynamic]) -> Native {
    let mut args: SmallVec<[Dynamic; 4]> = args.iter().map(|arg| arg.flatten_clone()).collect();
    let entered = lend::borrow(|machine| {
        machine.evaluate(function, &mut args).map_err(|fault| machine.abort(fault, Position::NONE))
    });
    entered.unwrap_or(Ok(Dynamic::UNIT))
}

pub fn print(text: &str) {
    lend::borrow(|machine| machine.taped(&api::PRINT, |_| Ok([text.into()].into_iter().collect())).is_ok());
}
