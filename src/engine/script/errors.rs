//! Why a script stopped, and how that is put to its author.

use super::bytecode::Site;
use super::library::foreign;
use super::output::{Failure, Fault};
use super::rules::Rules;
use crate::engine::content::value::Value;
use crate::engine::limits;
use rhai::{EvalAltResult, Position};

pub type Outcome<T = Value> = Result<T, Stop>;

const TO_INT: &str = "write `.to_int()` after it, or use an actor's `column` or `row`";

pub enum Stop {
    /// One of the language's errors, just as rhai raises it. `catch` sees those that rhai lets it see.
    Error(Box<EvalAltResult>),
    /// A misuse of the engine, a limit, or an error in another file. Nothing catches it.
    Fault(Fault),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<String> for Stop {
    fn from(message: String) -> Self {
        Self::Fault(message.into())
    }
}

impl From<EvalAltResult> for Stop {
    fn from(error: EvalAltResult) -> Self {
        Self::Error(error.into())
    }
}

impl Stop {
    /// Says where it happened, unless that is known.
    #[cold]
    pub fn placed(mut self, site: Site, rules: &Rules) -> Self {
        match &mut self {
            Self::Error(error) if error.position().is_none() => drop(error.set_position(site.at)),
            Self::Fault(fault) if fault.at.is_none() => fault.at = rules.place(site.script as usize, site.at),
            _ => {}
        }
        self
    }

    /// As the caller of a function in the same file sees it.
    #[cold]
    pub fn leaving_function(self, name: &str) -> Self {
        match self {
            Self::Error(error) if error.is_catchable() => {
                EvalAltResult::ErrorInFunctionCall(name.into(), String::new(), error, Position::NONE).into()
            }
            other => other,
        }
    }

    /// As it is seen from outside the file that it happened in.
    #[cold]
    pub fn leaving_script(self, script: usize, rules: &Rules) -> Fault {
        match self {
            Self::Error(error) => explain(*error, script, rules),
            Self::Fault(fault) => fault,
        }
    }
}

pub fn too_deep(limit: usize) -> Fault {
    Failure::over_limit(format!(
        "calls are nested beyond the limit of {limit}; look for a function that calls itself, or use `post`"
    ))
}

pub fn too_long(what: &str, limit: usize, unit: &str) -> Fault {
    Failure::over_limit(format!("this {what} is over the limit of {limit} {unit}"))
}

/// One of rhai's errors in an author's words, at its innermost place.
fn explain(mut error: EvalAltResult, script: usize, rules: &Rules) -> Fault {
    let mut position = error.position();
    while let EvalAltResult::ErrorInFunctionCall(.., inner, _) = error {
        error = *inner;
        // rhai gives a data race no place, and that of an outer call would mislead.
        let is_race = matches!(error, EvalAltResult::ErrorDataRace(..));
        position = if is_race { error.position() } else { error.position().or_else(position) };
    }
    let mut fault: Fault = match error.clear_position() {
        EvalAltResult::ErrorTerminated(why, _) | EvalAltResult::ErrorRuntime(why, _) => why.to_string().into(),
        EvalAltResult::ErrorStackOverflow(_) => too_deep(limits::CALL_DEPTH),
        EvalAltResult::ErrorDataTooLarge(..) => too_long("text, list or map", limits::LIST_ITEMS, "bytes or items"),
        EvalAltResult::ErrorUnboundThis(_) => {
            "this function has no `this`; call it as `this.name()`, or write `me`".into()
        }
        EvalAltResult::ErrorDataRace(..) => {
            "this closure uses the variable that its method is at work on; give it a copy, as in `let all = list;`"
                .into()
        }
        EvalAltResult::ErrorFunctionNotFound(call, _) if call.starts_with("anon$") => {
            "this closure takes another number of arguments, or was made in another file".into()
        }
        EvalAltResult::ErrorFunctionNotFound(call, _) => {
            let call = call.replace("&str | ImmutableString | String", "string");
            format!("no function takes these values: `{call}`; check their types").into()
        }
        // rhai names a captured variable's wrapper here, which means nothing to an author.
        EvalAltResult::ErrorMismatchDataType(wanted, ..) if wanted == "bool" => {
            "this is neither `true` nor `false`; compare it with something".into()
        }
        EvalAltResult::ErrorMismatchDataType(wanted, found, _) if wanted == "i64" && found == "f64" => {
            format!("this should be a whole number, and has a fraction; {TO_INT}").into()
        }
        EvalAltResult::ErrorMismatchDataType(wanted, found, _) => {
            format!("Data type incorrect: {} (expecting {wanted})", foreign::type_name(found)).into()
        }
        EvalAltResult::ErrorIndexingType(types, _) if types.contains("[f64]") => {
            format!("an index is a whole number, and this has a fraction; {TO_INT}").into()
        }
        other => other.to_string().into(),
    };
    fault.at = rules.place(script, position);
    fault
}
