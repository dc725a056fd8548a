//! Values on their way to rhai and back, and on their way out of a script.

use crate::engine::content::value::{Closure, Entries, Handle, Items, List, Opaque, Table, Value};
use crate::engine::limits;
use crate::engine::script::errors::too_long;
use crate::engine::script::meter::Meter;
use crate::engine::script::output::{Failure, Fault};
use rhai::{Dynamic, FnPtr};
use triomphe::Arc;

/// What rhai takes to make, go through and drop one value, and one list or map.
const VALUE_STEPS: usize = 16;
const CONTAINER_STEPS: usize = 60;

fn too_nested(limit: usize) -> Fault {
    Failure::over_limit(format!("this value is nested beyond the limit of {limit} lists or maps"))
}

pub fn check_depth(depth: usize) -> Result<(), Fault> {
    if depth < limits::LIBRARY_DEPTH { Ok(()) } else { Err(too_nested(limits::LIBRARY_DEPTH)) }
}

pub fn named_function(pointer: FnPtr) -> Value {
    Value::Closure(Arc::new(Closure { pointer: Arc::new(pointer), function: None, captured: Items::new() }))
}

pub fn to_rhai(value: &Value, meter: &mut Meter) -> Result<Dynamic, Fault> {
    nested_to_rhai(value, meter, 0)
}

fn enter(meter: &mut Meter, depth: usize) -> Result<(), Fault> {
    meter.spend(CONTAINER_STEPS);
    meter.check().and_then(|()| check_depth(depth))
}

fn nested_to_rhai(value: &Value, meter: &mut Meter, depth: usize) -> Result<Dynamic, Fault> {
    meter.spend(VALUE_STEPS);
    Ok(match value {
        Value::None | Value::Captured(_) | Value::Absent => Dynamic::UNIT,
        Value::Bool(on) => (*on).into(),
        Value::Int(number) => (*number).into(),
        Value::Float(number) => (*number).into(),
        Value::Char(letter) => (*letter).into(),
        Value::Text(text) => {
            meter.spend(text.len());
            meter.check()?;
            text.as_str().into()
        }
        Value::List(items) => {
            enter(meter, depth)?;
            Dynamic::from_array(
                items.iter().map(|item| nested_to_rhai(item, meter, depth + 1)).collect::<Result<_, _>>()?,
            )
        }
        Value::Record(entries) => {
            meter.spend(entries.len() * CONTAINER_STEPS + entries.key_bytes());
            enter(meter, depth)?;
            let entry = |(key, item): (&crate::engine::content::value::Text, _)| {
                Ok((key.as_str().into(), nested_to_rhai(item, meter, depth + 1)?))
            };
            Dynamic::from_map(entries.iter().map(entry).collect::<Result<_, Fault>>()?)
        }
        Value::Object(handle) => Dynamic::from(*handle),
        Value::Closure(closure) => {
            // rhai only passes a closure on or prints its name, so ours rides along unopened.
            let mut pointer = (*closure.pointer).clone();
            pointer.set_curry(closure.function.map(|_| Dynamic::from(closure.clone())));
            pointer.into()
        }
        Value::Opaque(opaque) => match value.inside::<Foreign>() {
            Some(foreign) => {
                meter.spend(foreign.bytes);
                meter.check()?;
                foreign.value.clone()
            }
            None => Dynamic::from(opaque.clone()),
        },
    })
}

/// One of rhai's values that the bytecode has no type for: a range, a blob, an iterator, `vars` or `settings`.
pub struct Foreign {
    pub value: Dynamic,
    bytes: usize,
}

impl Foreign {
    pub fn holding(value: Dynamic, bytes: usize) -> Value {
        Value::opaque(Self { value, bytes })
    }
}

pub fn from_rhai(value: &Dynamic, meter: &mut Meter) -> Result<Value, Fault> {
    nested_from_rhai(value, meter, 0)
}

/// The parser has bounded it.
pub fn literal(value: &Dynamic) -> Value {
    from_rhai(value, &mut Meter::unlimited()).unwrap_or_else(|_| value.to_string().into())
}

fn nested_from_rhai(value: &Dynamic, meter: &mut Meter, depth: usize) -> Result<Value, Fault> {
    meter.spend(VALUE_STEPS);
    let plain = (value.as_int().map(Value::Int))
        .or_else(|_| value.as_float().map(Value::Float))
        .or_else(|_| value.as_bool().map(Value::Bool))
        .or_else(|_| value.as_char().map(Value::Char))
        .or_else(|_| value.as_unit().map(Value::from));
    if let Ok(plain) = plain {
        return Ok(plain);
    }
    let within = |length: usize, what: &str, limit: usize, unit: &str| {
        if length <= limit { Ok(length) } else { Err(too_long(what, limit, unit)) }
    };
    if let Ok(text) = value.as_immutable_string_ref() {
        meter.spend(within(text.len(), "text", limits::TEXT_BYTES, "bytes")?);
        return Ok(text.as_str().into());
    }
    if let Ok(items) = value.as_array_ref() {
        within(items.len(), "list", limits::LIST_ITEMS, "items")?;
        enter(meter, depth)?;
        let items = items.iter().map(|item| nested_from_rhai(item, meter, depth + 1));
        return Ok(Value::List(List::unsealed(items.collect::<Result<_, _>>()?)));
    }
    if let Ok(entries) = value.as_map_ref() {
        within(entries.len(), "map", limits::LIST_ITEMS, "items")?;
        enter(meter, depth)?;
        let entries =
            entries.iter().map(|(key, item)| Ok((key.as_str().into(), nested_from_rhai(item, meter, depth + 1)?)));
        return Ok(Value::Record(Table::unsealed(entries.collect::<Result<Entries, Fault>>()?)));
    }
    if let Some(handle) = value.read_lock::<Handle>() {
        return Ok(Value::Object(*handle));
    }
    if let Some(opaque) = value.read_lock::<Arc<Opaque>>() {
        return Ok(Value::Opaque(opaque.clone()));
    }
    if let Some(pointer) = value.read_lock::<FnPtr>() {
        let ours = pointer.curry().first().and_then(|first| Some(first.read_lock::<Arc<Closure>>()?.clone()));
        return Ok(ours.map_or_else(|| named_function(pointer.clone()), Value::Closure));
    }
    // What `chars` gives holds a copy of its text, of a size that cannot be asked for.
    let unknown = if value.type_name().ends_with("CharsStream") { limits::TEXT_BYTES / 64 } else { CONTAINER_STEPS };
    let bytes =
        value.as_blob_ref().map_or(Ok(unknown), |blob| within(blob.len(), "blob", limits::LIST_ITEMS, "bytes"))?;
    meter.spend(bytes);
    Ok(Foreign::holding(value.flatten_clone(), bytes))
}

/// Whether the value can leave a script as it is.
#[inline]
pub fn is_sealed(value: &Value) -> bool {
    match value {
        Value::None | Value::Bool(_) | Value::Int(_) | Value::Float(_) | Value::Object(_) => true,
        Value::Text(text) => !text.is_growing(),
        Value::List(list) => list.summary().is_some(),
        Value::Record(table) => table.summary().is_some(),
        Value::Opaque(_) => value.inside::<Foreign>().is_none(),
        Value::Char(_) | Value::Closure(_) | Value::Captured(_) | Value::Absent => false,
    }
}

/// The value as the engine and other objects get it: sealed, within the limits, and with characters as text.
#[inline]
pub fn seal(value: Value, meter: &mut Meter) -> Result<Value, Fault> {
    if is_sealed(&value) { Ok(value) } else { nested_seal(&value, meter, 0) }
}

fn nested_seal(value: &Value, meter: &mut Meter, depth: usize) -> Result<Value, Fault> {
    meter.check()?;
    let sealed = match value {
        _ if is_sealed(value) => value.clone(),
        Value::List(_) | Value::Record(_) if depth >= limits::VALUE_DEPTH => {
            return Err(too_nested(limits::VALUE_DEPTH));
        }
        Value::Char(letter) => letter.to_string().into(),
        Value::Text(text) => {
            meter.take_memory(text.len());
            text.settled().into()
        }
        Value::List(items) => {
            meter.take_memory(List::bytes_for(items.len()));
            let items = items.iter().map(|item| nested_seal(item, meter, depth + 1));
            Value::List(List::sealed(items.collect::<Result<_, _>>()?))
        }
        Value::Record(entries) => {
            meter.take_memory(Table::bytes_for(entries.len()) * 2 + entries.key_bytes());
            let entry = |(key, item): (&crate::engine::content::value::Text, _)| {
                Ok((key.settled(), nested_seal(item, meter, depth + 1)?))
            };
            Value::Record(Table::sealed(entries.iter().map(entry).collect::<Result<_, Fault>>()?))
        }
        _ => return Err("only numbers, text, lists, maps and objects can leave a script; this is none of those".into()),
    };
    check_size(&sealed, depth).map(|()| sealed)
}

/// For a sealed value that lies within `depth` others.
pub fn check_size(value: &Value, depth: usize) -> Result<(), Fault> {
    let summary = value.summary();
    if depth + usize::from(summary.depth) > limits::VALUE_DEPTH {
        return Err(too_nested(limits::VALUE_DEPTH));
    }
    if summary.bytes as usize > limits::VALUE_BYTES {
        return Err(too_long("value", limits::VALUE_BYTES >> 20, "MB"));
    }
    Ok(())
}

/// Seals a constant list or map, so that handing it to the engine costs nothing, unless that would change it.
pub fn sealed_if_possible(value: Value) -> Value {
    let is_ready = match &value {
        Value::List(items) => items.iter().all(is_sealed),
        Value::Record(entries) => entries.values().all(is_sealed),
        _ => false,
    };
    if is_ready { nested_seal(&value, &mut Meter::unlimited(), 0).unwrap_or(value) } else { value }
}
