//! rhai with its standard library, as Rockery sets it up: its types named, and some functions replaced.

use super::convert::Foreign;
use super::maths;
use crate::engine::content::value::{Handle, Opaque, Value};
use crate::engine::limits;
use crate::engine::script::api::directions;
use crate::engine::script::errors::Stop;
use rhai::packages::{Package, StandardPackage};
use rhai::{Dynamic, Engine, EvalAltResult, ImmutableString, Module, Position};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

pub type RhaiResult<T = Dynamic> = Result<T, Box<EvalAltResult>>;

#[derive(Clone)]
pub struct Vars;
#[derive(Clone)]
pub struct Settings;

static STANDARD: LazyLock<Arc<Module>> = LazyLock::new(|| StandardPackage::new().as_shared_module());
static OURS: LazyLock<Arc<Module>> = LazyLock::new(|| Arc::new(our_module()));
static NAMING: LazyLock<Engine> = LazyLock::new(standard);

/// The standard functions, with the numbers of parameters that each takes.
pub static FUNCTIONS: LazyLock<BTreeMap<String, BTreeSet<usize>>> = LazyLock::new(|| {
    let listed = bare().collect_fn_metadata(None, |f| Some((f.metadata.name.to_string(), f.metadata.num_params)), true);
    let keywords = [("type_of", 1), ("Fn", 1), ("is_shared", 1), ("is_def_var", 1), ("is_def_fn", 2)]
        .into_iter()
        .chain((1..9).map(|n| ("call", n)));
    let ours = directions::PLAIN.iter().chain(&maths::MATHS).filter_map(|(signature, _)| signature.split_once('('));
    let plain = ours.map(|(name, params)| (name, params.split(',').count()));
    let mut known: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
    for (name, count) in listed.into_iter().chain(keywords.chain(plain).map(|(name, count)| (name.to_owned(), count))) {
        known.entry(name).or_default().insert(count);
    }
    known
});

/// rhai's limits count all that a value holds, at any depth, so they only back up ours.
const ALL_ITEMS: usize = 4 << 20;

/// An engine with rhai's own functions only.
fn bare() -> Engine {
    let mut engine = Engine::new_raw();
    engine.register_global_module(STANDARD.clone());
    engine
}

/// With ours too, but for those that reach the world.
pub fn standard() -> Engine {
    let mut engine = bare();
    engine.register_global_module(OURS.clone());
    engine.set_max_string_size(limits::VALUE_BYTES).set_max_array_size(ALL_ITEMS).set_max_map_size(ALL_ITEMS);
    engine.set_max_expr_depths(64, 64).set_fail_on_invalid_map_property(false);
    engine
}

/// What `vars`, `settings` and `me` stand for.
pub fn global(name: &str) -> Option<Value> {
    match name {
        "vars" => Some(Foreign::holding(Dynamic::from(Vars), 0)),
        "settings" => Some(Foreign::holding(Dynamic::from(Settings), 0)),
        "me" => Some(Handle::This.into()),
        _ => None,
    }
}

pub fn is<T: Clone + Send + Sync + 'static>(value: &Value) -> bool {
    value.inside::<Foreign>().is_some_and(|foreign| foreign.value.is::<T>())
}

/// The type's name as scripts know it.
pub fn type_of(value: &Value) -> &'static str {
    match value {
        Value::None | Value::Captured(_) | Value::Absent => "()",
        Value::Bool(_) => "bool",
        Value::Int(_) => "i64",
        Value::Float(_) => "f64",
        Value::Char(_) => "char",
        Value::Text(_) => "string",
        Value::List(_) => "array",
        Value::Record(_) => "map",
        Value::Closure(_) => "Fn",
        Value::Object(_) => "object",
        Value::Opaque(_) => {
            value.inside::<Foreign>().map_or("search result", |foreign| NAMING.map_type_name(foreign.value.type_name()))
        }
    }
}

#[cold]
pub fn mismatch(wanted: &str, found: &Value) -> Stop {
    EvalAltResult::ErrorMismatchDataType(wanted.into(), type_of(found).into(), Position::NONE).into()
}

fn our_module() -> Module {
    let mut module = Module::new();
    module.set_custom_type::<Vars>("vars").set_custom_type::<Settings>("settings");
    module.set_custom_type::<Handle>("object").set_custom_type::<triomphe::Arc<Opaque>>("search result");
    for name in ["to_string", "to_debug", "print", "debug"] {
        module.set_native_fn(name, |handle: &mut Handle| Ok(Value::Object(*handle).to_string()));
    }
    for (name, eighths) in [("turn_right", 2), ("turn_left", 6), ("opposite", 4)] {
        module.set_native_fn(name, move |name: &str| Ok(directions::named(name)?.turned(eighths).name.to_string()));
    }
    module.set_native_fn("dx", |name: &str| Ok(i64::from(directions::named(name)?.dx)));
    module.set_native_fn("dy", |name: &str| Ok(i64::from(directions::named(name)?.dy)));
    maths::register(&mut module);
    replace_unbounded(&mut module);
    module.build_index();
    module
}

/// Safe versions of what could block, or take any amount of memory before a limit is looked at.
fn replace_unbounded(module: &mut Module) {
    const NO_SLEEP: &str = "a script cannot sleep; count ticks in a state field";
    module.set_native_fn("sleep", |_: i64| -> RhaiResult { Err(NO_SLEEP.into()) });
    module.set_native_fn("sleep", |_: f64| -> RhaiResult { Err(NO_SLEEP.into()) });
    module.set_native_fn("pad", |text: &mut ImmutableString, length: i64, padding: ImmutableString| {
        let missing = (length.clamp(0, limits::TEXT_BYTES as i64 + 1) as usize).saturating_sub(text.chars().count());
        text.make_mut().extend(padding.chars().cycle().take(missing));
        Ok(())
    });
    module.set_native_fn("replace", |text: &mut ImmutableString, old: &str, new: &str| replace(text, old, new));
    module.set_native_fn("replace", |text: &mut ImmutableString, old: char, new: &str| {
        replace(text, &old.to_string(), new)
    });
}

fn replace(text: &mut ImmutableString, old: &str, new: &str) -> RhaiResult<()> {
    if text.matches(old).count().saturating_mul(new.len()) > limits::TEXT_BYTES {
        return Err(EvalAltResult::ErrorDataTooLarge("text".into(), Position::NONE).into());
    }
    if !text.is_empty() {
        *text = text.replace(old, new).into();
    }
    Ok(())
}
