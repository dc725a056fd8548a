//! rhai's operators and standard functions, for the bytecode.
//!
//! The common ones are written here for the common types. Whatever they decline goes to rhai's own, through `foreign`,
//! which also gives each error its usual words.

mod callbacks;
mod collections;
pub mod convert;
pub mod engine;
pub mod foreign;
mod language;
pub mod maths;
pub mod operators;
mod simple;
pub mod sorting;

pub use collections::exact_index;

use super::api;
use super::errors::Outcome;
use super::machine::Machine;
use crate::engine::content::value::Value;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// Takes constant time and no memory. The second argument is `()` if there is only one. `None` declines.
pub type Simple = fn(&Value, &Value) -> Option<Value>;
/// Gets its first argument in place and may take the others. `None` declines, with nothing done.
pub type Working = fn(&mut Machine, &mut Value, &mut [Value]) -> Outcome<Option<Value>>;

/// One of rhai's functions, by its name and its number of parameters.
#[derive(Default)]
pub struct Native {
    pub simple: Option<Simple>,
    pub working: Option<Working>,
}

/// By name, and then by the number of parameters.
static NATIVES: LazyLock<FxHashMap<&str, [Native; 4]>> = LazyLock::new(|| {
    let mut natives: FxHashMap<_, [Native; 4]> = FxHashMap::default();
    for &(name, params, simple) in simple::FUNCTIONS {
        natives.entry(name).or_default()[params].simple = Some(simple);
    }
    for &(name, params, working) in
        [maths::FUNCTIONS, collections::FUNCTIONS, callbacks::FUNCTIONS, language::FUNCTIONS].concat().iter()
    {
        natives.entry(name).or_default()[params].working = Some(working);
    }
    natives
});

/// The functions that can change their first argument.
#[rustfmt::skip]
const CHANGING: [&str; 34] = [
    "append", "chop", "clear", "crop", "dedup", "drain", "fill_with", "for_each", "insert", "make_lower", "make_upper",
    "mixin", "pad", "pop", "push", "remove", "replace", "retain", "reverse", "set", "set_bit", "set_bits", "shift", "sort",
    "sort_by", "sort_desc", "splice", "split", "take", "trim", "truncate", "write_be", "write_le", "write_utf8",
];
/// The others that call a function, which can change the items as its `this`.
#[rustfmt::skip]
const CALLING_BACK: [&str; 14] = [
    "all", "call", "filter", "find", "find_map", "index_of", "map", "order", "order_by", "reduce", "reduce_rev", "some",
    "write_ascii", "zip",
];
/// These also stand as properties, as in `list.len`.
const GETTERS: [&str; 9] = ["len", "is_empty", "floor", "ceiling", "round", "int", "fraction", "is_odd", "is_even"];

pub fn native(name: &str, params: usize) -> Option<&'static Native> {
    NATIVES.get(name)?.get(params).filter(|native| native.simple.is_some() || native.working.is_some())
}

pub fn getter(name: &str) -> Option<&'static Native> {
    native(name, 1).filter(|_| GETTERS.contains(&name))
}

pub fn may_change(name: &str) -> bool {
    CHANGING.contains(&name) || CALLING_BACK.contains(&name)
}

/// Whether a method of this name leaves its first argument as it is, and runs no script.
pub fn only_reads(name: &str, params: usize) -> bool {
    !may_change(name) && api::taking(name, params).is_none()
}

/// Whether rhai refuses the method on a constant. That includes a few that change nothing.
pub fn needs_variable(name: &str, of: &Value) -> bool {
    let on_lists = ["get", "extract", "order", "order_by", "order_desc"];
    match of {
        Value::List(_) => CHANGING.contains(&name) || on_lists.contains(&name),
        _ => CHANGING.contains(&name),
    }
}

/// Whether rhai hands the method its first argument by reference. After such a method, the properties that led to it
/// are written back.
pub fn is_by_reference(name: &str, of: &Value) -> bool {
    match of {
        _ if ["type_of", "is_shared", "call", "print", "debug"].contains(&name) => false,
        Value::List(_) | Value::Record(_) | Value::Object(_) | Value::Opaque(_) => true,
        Value::Int(_) => ["to_string", "to_debug"].contains(&name) || CHANGING.contains(&name),
        _ => CHANGING.contains(&name),
    }
}
