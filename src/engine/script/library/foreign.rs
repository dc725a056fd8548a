//! Calls into rhai's own library, paying for what goes in and what comes out.

use super::convert::{from_rhai, to_rhai};
use super::engine::{self, RhaiResult};
use super::operators::{OPERATORS, SIGNS};
use crate::engine::content::value::Value;
use crate::engine::limits;
use crate::engine::script::errors::{Outcome, Stop};
use crate::engine::script::machine::Machine;
use rhai::{Dynamic, Engine, EvalAltResult, EvalContext, Module, Scope};
use smallvec::SmallVec;
use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, LazyLock, Once};

/// What a call takes besides its values.
const CALL_STEPS: usize = 150;
/// For each byte that `parse_json` reads.
const PARSE_STEPS: usize = 100;

static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = engine::standard();
    engine.set_max_operations(limits::LIST_ITEMS as u64 * 16).set_optimization_level(rhai::OptimizationLevel::None);
    engine.on_print(|text| PRINTED.set(text.into())).on_debug(|text, _, _| PRINTED.set(text.into()));
    engine
});

/// What rhai does in its syntax rather than in a function, as functions. An operator's is named as its variant is.
static HELPERS: LazyLock<Arc<Module>> = LazyLock::new(|| {
    let mut text = format!(
        "fn Shown(a) {{ `${{a}}` }}
         fn Item(a, index) {{ a[index] }}
         fn WithItem(a, index, item) {{ a[index] = item; a }}
         fn Items(a) {{ let all = []; for item in a {{ all.push(item); if all.len() > {} {{ break; }} }} all }}",
        limits::LIST_ITEMS
    );
    for (operator, symbol) in OPERATORS {
        text += &format!("fn {operator:?}(a, b) {{ a {symbol} b }}");
        if operator.can_update() {
            text += &format!("fn Update{operator:?}(a, b) {{ a {symbol}= b; a }}");
        }
    }
    for (sign, symbol) in SIGNS {
        text += &format!("fn {sign:?}(a) {{ {symbol}a }}");
    }
    ENGINE.compile(text).expect("the helpers are sound").shared_lib().clone()
});

thread_local! {
    static PRINTED: RefCell<String> = const { RefCell::new(String::new()) };
    static EXPECTS_PANIC: Cell<bool> = const { Cell::new(false) };
}

/// `None` if the work panics, which is then not reported. In a browser a panic ends the program, so there it is.
pub fn without_panic<T>(work: impl FnOnce() -> T) -> Option<T> {
    static QUIETEN: Once = Once::new();
    QUIETEN.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !EXPECTS_PANIC.get() || cfg!(panic = "abort") {
                report(info);
            }
        }));
    });
    let outer = EXPECTS_PANIC.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    EXPECTS_PANIC.set(outer);
    result.ok()
}

/// What scripts call the type that Rust calls so.
pub fn type_name(in_rust: &str) -> &str {
    ENGINE.map_type_name(in_rust)
}

impl Machine {
    fn in_rhai(&mut self, name: &str, work: impl FnOnce(&mut EvalContext) -> RhaiResult) -> Outcome {
        self.meter.spend(CALL_STEPS);
        self.meter.check()?;
        let mut state = ENGINE.new_global_runtime_state();
        if name == "get_fn_metadata_list" {
            let script = &self.rules.scripts[self.site.script as usize];
            self.meter.spend(script.parsed.tree.functions.len() * CALL_STEPS);
            state.lib.push(script.parsed.ast.shared_lib().clone());
        } else {
            state.lib.push(HELPERS.clone());
        }
        let mut scope = Scope::new();
        let result =
            without_panic(|| work(&mut EvalContext::new(&ENGINE, &mut state, &mut self.caches, &mut scope, None)));
        match result.ok_or_else(|| format!("`{name}` cannot work with these values"))? {
            Ok(value) => Ok(from_rhai(&value, &mut self.meter)?),
            Err(mut error) => {
                self.meter.spend(CALL_STEPS);
                error.clear_position();
                Err(Stop::Error(error))
            }
        }
    }

    fn all_to_rhai<'a>(&mut self, values: impl Iterator<Item = &'a Value>) -> Outcome<SmallVec<[Dynamic; 4]>> {
        values.map(|value| Ok(to_rhai(value, &mut self.meter)?)).collect()
    }

    /// One of the `HELPERS`.
    pub fn foreign_helper(&mut self, name: &str, args: &[Value]) -> Outcome {
        let mut args = self.all_to_rhai(args.iter())?;
        self.in_rhai(name, |context| {
            let result = context.call_fn_raw(name, false, false, &mut args.iter_mut().collect::<SmallVec<[_; 4]>>());
            result.map_err(|error| match *error {
                EvalAltResult::ErrorInFunctionCall(.., inner, _) => inner,
                other => other.into(),
            })
        })
    }

    /// One of rhai's functions. `first` is `Value::Absent` if it has no arguments. For `print` and `debug`, the result is
    /// what they would print.
    pub fn foreign_call(&mut self, name: &str, first: &mut Value, others: &[Value], constant: bool) -> Outcome {
        if name == "set_tag" || name == "set$tag" {
            return Err("values cannot carry a tag; keep the number beside the value, in a map".to_owned().into());
        }
        if name == "parse_json" {
            self.meter.spend(first.as_text().map_or(0, str::len) * PARSE_STEPS);
        }
        let has_first = !matches!(first, Value::Absent);
        let mut args = self.all_to_rhai(has_first.then_some(&*first).into_iter().chain(others))?;
        if let Some(first) = args.first_mut().filter(|_| constant) {
            *first = first.take().into_read_only();
        }
        let result = self.in_rhai(name, |context| {
            let result = context.call_native_fn_raw(name, true, &mut args.iter_mut().collect::<SmallVec<[_; 4]>>())?;
            Ok(match name {
                "print" | "debug" => PRINTED.take().into(),
                // rhai gives these in the order of a hash table.
                "get_fn_metadata_list" => {
                    let mut functions: rhai::Array = result.try_cast().unwrap_or_default();
                    functions.sort_by_cached_key(Dynamic::to_string);
                    functions.into()
                }
                _ => result,
            })
        })?;
        if has_first && super::may_change(name) {
            *first = from_rhai(&args[0], &mut self.meter)?;
        }
        Ok(result)
    }
}
