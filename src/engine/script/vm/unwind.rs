//! What becomes of an error: `catch` takes it, or it leaves the routine.

use super::Registers;
use crate::engine::content::value::Value;
use crate::engine::script::errors::{Outcome, Stop};
use crate::engine::script::library::convert::from_rhai;
use crate::engine::script::machine::Machine;
use parking_lot::Mutex;
use rhai::{Dynamic, EvalAltResult, Map};

/// What making an error and its words takes.
const ERROR_STEPS: usize = 400;

/// A caught error, kept in a register in case it is thrown again.
struct Caught(Mutex<Option<Box<EvalAltResult>>>);

impl Machine {
    /// Where to go on after the instruction at `pc` has failed, or the error as the caller gets it.
    #[cold]
    pub(super) fn unwind(&mut self, regs: &mut Registers, pc: usize, stop: Stop) -> Outcome<usize> {
        let code = regs.code;
        let mut site = code.sites[pc];
        let mut stop = stop.placed(site, &self.rules);
        while let Some(inlined) = site.within.map(|number| &code.inlined[number as usize]) {
            stop = if inlined.of_module {
                stop.leaving_script(site.script as usize, &self.rules).into()
            } else {
                stop.leaving_function(&inlined.name).placed(inlined.site, &self.rules)
            };
            site = inlined.site;
        }
        let mut error = match stop {
            Stop::Error(error) if error.is_catchable() => error,
            other => return Err(other),
        };
        self.meter.spend(ERROR_STEPS + code.handlers.len());
        for handler in code.handlers.iter().filter(|handler| handler.covers.contains(&pc)) {
            if let Some((catch, variable)) = handler.catch {
                if let Some(variable) = variable {
                    let seen = from_rhai(&as_caught(&mut error), &mut self.meter);
                    regs[variable] = seen.map_err(|fault| Stop::from(fault).placed(site, &self.rules))?;
                }
                regs[handler.caught] = Value::opaque(Caught(Mutex::new(Some(error))));
                return Ok(code.place(catch));
            }
            if let EvalAltResult::ErrorRuntime(thrown, position) = &*error
                && thrown.is_unit()
                && let Some(mut first) =
                    regs[handler.caught].inside::<Caught>().and_then(|caught| caught.0.lock().take())
            {
                first.set_position(*position);
                error = first;
            }
        }
        Err(Stop::Error(error))
    }
}

/// What the variable of a `catch` holds: the value that was thrown, or a map that describes the error.
fn as_caught(error: &mut EvalAltResult) -> Dynamic {
    if let EvalAltResult::ErrorRuntime(thrown, _) = error.unwrap_inner() {
        return thrown.clone();
    }
    let position = error.take_position();
    let mut map = Map::new();
    let mut put = |key: &str, value: Dynamic| drop(map.insert(key.into(), value));
    put("message", error.to_string().into());
    if let Some(line) = position.line() {
        put("line", (line as i64).into());
        put("position", (position.position().unwrap_or(0) as i64).into());
    }
    put("error", format!("{error:?}").split('(').next().unwrap_or_default().into());
    match &*error {
        EvalAltResult::ErrorFunctionNotFound(name, _) | EvalAltResult::ErrorNonPureMethodCallOnConstant(name, _) => {
            put("function", name.into());
        }
        EvalAltResult::ErrorInFunctionCall(name, source, ..) => {
            put("function", name.into());
            put("source", source.into());
        }
        EvalAltResult::ErrorMismatchDataType(wanted, found, _)
        | EvalAltResult::ErrorMismatchOutputType(wanted, found, _) => {
            put("requested", wanted.into());
            put("actual", found.into());
        }
        EvalAltResult::ErrorArrayBounds(length, index, _)
        | EvalAltResult::ErrorStringBounds(length, index, _)
        | EvalAltResult::ErrorBitFieldBounds(length, index, _) => {
            put("length", (*length as i64).into());
            put("index", (*index).into());
        }
        EvalAltResult::ErrorVariableNotFound(name, _)
        | EvalAltResult::ErrorDataRace(name, _)
        | EvalAltResult::ErrorAssignmentToConstant(name, _) => put("variable", name.into()),
        EvalAltResult::ErrorDotExpr(property, _) => put("property", property.into()),
        EvalAltResult::ErrorIndexingType(types, _) => put("type", types.into()),
        _ => {}
    }
    map.into()
}
