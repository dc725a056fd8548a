//! The functions that rhai treats as part of the language, or that must know the running script.

use super::collections::gives;
use super::{Working, convert, engine};
use crate::engine::content::value::{Text, Value};
use crate::engine::script::api;
use crate::engine::script::errors::{Outcome, Stop};
use crate::engine::script::machine::Machine;

fn print(m: &mut Machine, function: &str, of: &mut Value) -> Outcome<Option<Value>> {
    let text = m.foreign_call(function, of, &[], false)?;
    gives(m.gate(&api::PRINT, &[text])?)
}

impl Machine {
    /// Whether the running script could call a function of that name.
    pub(super) fn knows_function(&self, name: &str) -> bool {
        let is_own = !self.rules.scripts[self.site.script as usize].parsed.tree.all_named(name).is_empty();
        (is_own || api::named(name).is_some() || engine::FUNCTIONS.contains_key(name))
            && rhai::is_valid_function_name(name)
    }
}

fn is_defined(m: &Machine, this_type: Option<&Value>, name: &Value, params: &Value) -> Outcome<Option<Value>> {
    let (Value::Text(name), Value::Int(params), None | Some(Value::Text(_))) = (name, params, this_type) else {
        return Ok(None);
    };
    let tree = &m.rules.scripts[m.site.script as usize].parsed.tree;
    let mut functions = tree.overloads(name, usize::try_from(*params).unwrap_or(usize::MAX));
    gives(functions.any(|function| tree.functions[function].this_type.as_deref() == this_type.and_then(Value::as_text)))
}

pub const FUNCTIONS: &[(&str, usize, Working)] = &[
    ("type_of", 1, |_, of, _| gives(engine::type_of(of))),
    ("take", 1, |_, of, _| gives(std::mem::take(of))),
    ("to_string", 1, |m, of, _| {
        let mut text = Text::new();
        m.append_shown(&mut text, of)?;
        gives(text)
    }),
    ("print", 1, |m, of, _| print(m, "print", of)),
    ("debug", 1, |m, of, _| print(m, "debug", of)),
    ("print", 0, |m, _, _| print(m, "print", &mut "".into())),
    ("debug", 0, |m, _, _| print(m, "print", &mut "".into())),
    ("Fn", 1, |m, of, _| match of {
        Value::Text(name) => {
            m.meter.take_memory(200 + name.len() * 4);
            gives(convert::named_function(rhai::FnPtr::new(name.as_str()).map_err(Stop::Error)?))
        }
        _ => Err(engine::mismatch("string", of)),
    }),
    // The compiler passes the names that are in view first.
    ("is_def_var", 2, |m, names, args| match &args[0] {
        Value::Text(_) => {
            m.meter.spend(names.items().len());
            gives(names.items().contains(&args[0]))
        }
        other => Err(engine::mismatch("string", other)),
    }),
    ("is_def_fn", 2, |m, name, args| is_defined(m, None, name, &args[0])),
    ("is_def_fn", 3, |m, this_type, args| is_defined(m, Some(this_type), &args[0], &args[1])),
];
