//! Values between the interpreter and the world.

use crate::engine::content::value::{Handle, Opaque, Value};
use crate::engine::limits;
use rhai::Dynamic;
use std::sync::Arc;

#[inline]
pub fn to_script(value: &Value) -> Dynamic {
    match value {
        Value::None => Dynamic::UNIT,
        Value::Bool(on) => (*on).into(),
        Value::Int(number) => (*number).into(),
        Value::Float(number) => (*number).into(),
        Value::Text(text) => text.clone().into(),
        Value::List(items) => Dynamic::from_array(items.iter().map(to_script).collect()),
        Value::Record(entries) => {
            Dynamic::from_map(entries.iter().map(|(k, v)| (k.as_str().into(), to_script(v))).collect())
        }
        Value::Object(handle) => Dynamic::from(*handle),
        Value::Opaque(opaque) => Dynamic::from(opaque.clone()),
    }
}

#[inline]
pub fn from_script(value: &Dynamic) -> Result<Value, String> {
    nested(value, 0)
}

fn nested(value: &Dynamic, depth: usize) -> Result<Value, String> {
    if let Ok(text) = value.as_immutable_string_ref() {
        return Ok(Value::Text(text.clone()));
    }
    let plain = (value.as_int().map(Value::Int))
        .or_else(|_| value.as_float().map(Value::Float))
        .or_else(|_| value.as_bool().map(Value::Bool))
        .or_else(|_| value.as_unit().map(Value::from));
    if let Ok(plain) = plain {
        return Ok(plain);
    }
    if let Some(handle) = value.read_lock::<Handle>() {
        return Ok(Value::Object(*handle));
    }
    if depth >= limits::VALUE_DEPTH {
        return Err(format!("this value is nested beyond the limit of {} lists or maps", limits::VALUE_DEPTH));
    }
    if let Ok(items) = value.as_array_ref() {
        return Ok(Value::List(Arc::new(items.iter().map(|item| nested(item, depth + 1)).collect::<Result<_, _>>()?)));
    }
    if let Ok(entries) = value.as_map_ref() {
        let entries = entries.iter().map(|(key, item)| nested(item, depth + 1).map(|item| (key.as_str().into(), item)));
        return Ok(Value::Record(Arc::new(entries.collect::<Result<_, _>>()?)));
    }
    if let Some(opaque) = value.read_lock::<Arc<Opaque>>() {
        return Ok(Value::Opaque(opaque.clone()));
    }
    let letter = value.as_char().map(|letter| letter.to_string().into());
    letter.map_err(|_| "only numbers, text, lists, maps and objects can leave a script; this is none of those".into())
}
