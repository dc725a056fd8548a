//! The values that settings, tuning, state and vars hold, and that scripts exchange with the world.

mod copying;
mod list;
mod nesting;
mod table;
mod text;

pub use copying::Scalar;
pub use list::{Items, List};
pub use nesting::Summary;
pub use table::{Entries, Table};
pub use text::Text;

use super::stable_hash::StableHash;
use std::any::Any;
use std::fmt;
use triomphe::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActorId(pub u32);

/// A script's hold on an object. Only `Actor` can be stored; the others last for one call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handle {
    /// The object whose script is running, wherever it has moved.
    This,
    /// A cell counted from where `this` is now.
    Beside {
        dx: i32,
        dy: i32,
    },
    /// A cell counted from where `this` was when the call began.
    Near {
        layer: u8,
        dx: i32,
        dy: i32,
    },
    Cell {
        layer: u8,
        x: i32,
        y: i32,
    },
    Actor(ActorId),
}

/// A native result, such as a distance field, that scripts can hold but not look into.
#[derive(Debug)]
pub struct Opaque(pub Box<dyn Any + Send + Sync>);

/// A function as a value.
#[derive(Clone, Debug)]
pub struct Closure {
    pub pointer: Arc<rhai::FnPtr>,
    /// The script that it was written in and its place among that script's functions, unless it goes by its name.
    pub function: Option<(u32, u32)>,
    pub captured: Items,
}

impl Drop for Closure {
    fn drop(&mut self) {
        nesting::drop_flat(self.captured.iter_mut());
    }
}

/// The variants that can own memory come first and together, which makes telling them from the others one comparison.
#[derive(Debug, Default)]
pub enum Value {
    Text(Text),
    List(List),
    Record(Table),
    Opaque(Arc<Opaque>),
    /// It never leaves a script, nor do the last three.
    Closure(Arc<Closure>),
    #[default]
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    Object(Handle),
    Char(char),
    /// The number of a variable that closures share.
    Captured(u32),
    /// The `this` of a function that was called without one, or a shared variable while a method is at work on it.
    Absent,
}

const _: () = assert!(size_of::<Value>() == 16);

/// Floats compare by their bits, so that equal values always behave alike.
impl PartialEq for Value {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::None, Self::None) => true,
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => a == b,
            _ => self.eq_slowly(other),
        }
    }
}

impl Value {
    fn eq_slowly(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Float(a), Self::Float(b)) => a.to_bits() == b.to_bits(),
            (Self::List(a), Self::List(b)) => a == b,
            (Self::Record(a), Self::Record(b)) => a == b,
            (Self::Char(a), Self::Char(b)) => a == b,
            (Self::Object(a), Self::Object(b)) => a == b,
            (Self::Opaque(a), Self::Opaque(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }

    pub fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::List(List::sealed(items.into_iter().map(Into::into).collect()))
    }

    pub fn record<K: Into<Text>>(entries: impl IntoIterator<Item = (K, Value)>) -> Self {
        Self::Record(Table::sealed(entries.into_iter().map(|(key, value)| (key.into(), value)).collect()))
    }

    pub fn opaque(inside: impl Any + Send + Sync) -> Self {
        Self::Opaque(Arc::new(Opaque(Box::new(inside))))
    }

    /// What an opaque value holds, if that is a `T`.
    pub fn inside<T: Any>(&self) -> Option<&T> {
        if let Self::Opaque(opaque) = self { opaque.0.downcast_ref() } else { None }
    }

    pub fn is_none(&self) -> bool {
        matches!(self, Self::None)
    }

    #[inline]
    pub fn as_int(&self) -> Option<i64> {
        if let Self::Int(number) = self { Some(*number) } else { None }
    }

    #[inline]
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Int(number) => Some(*number as f64),
            Self::Float(number) => Some(*number),
            _ => None,
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// A list's items; nothing for any other value.
    pub fn items(&self) -> &[Value] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// A record's entry; `None` when it is absent or empty.
    pub fn get(&self, key: &str) -> Option<&Value> {
        if let Self::Record(entries) = self { entries.get(key).filter(|value| !value.is_none()) } else { None }
    }

    /// True, or a number other than zero.
    pub fn is_on(&self) -> bool {
        matches!(self, Self::Bool(true)) || self.as_number().is_some_and(|number| number != 0.0)
    }

    pub fn type_name(&self) -> &'static str {
        match self {
            Self::None | Self::Captured(_) | Self::Absent => "nothing",
            Self::Bool(_) => "true or false",
            Self::Int(_) => "a whole number",
            Self::Float(_) => "a number with a fraction",
            Self::Text(_) | Self::Char(_) => "text",
            Self::List(_) => "a list",
            Self::Record(_) => "a table",
            Self::Object(_) => "an object",
            Self::Opaque(_) => "a search result",
            Self::Closure(_) => "a function",
        }
    }

    pub fn hash(&self, hash: StableHash) -> StableHash {
        match self {
            Self::Bool(on) => hash.number(1).number(u64::from(*on)),
            Self::Int(number) => hash.number(2).number(*number as u64),
            Self::Float(number) => hash.number(3).number(number.to_bits()),
            Self::Text(text) => hash.number(4).text(text),
            Self::List(items) => items.iter().fold(hash.number(5), |h, item| item.hash(h)).number(items.len() as u64),
            Self::Record(entries) => entries.iter().fold(hash.number(6), |h, (key, value)| value.hash(h.text(key))),
            Self::Object(Handle::Actor(id)) => hash.number(7).number(id.0.into()),
            _ => hash.number(0),
        }
    }

    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Self::Bool(on) => (*on).into(),
            Self::Int(number) => (*number).into(),
            Self::Float(number) => (*number).into(),
            Self::Text(text) => text.as_str().into(),
            Self::List(items) => items.iter().map(Self::to_json).collect(),
            Self::Record(entries) => entries.iter().map(|(key, value)| (key.as_str(), value.to_json())).collect(),
            Self::Object(Handle::Actor(id)) => serde_json::json!({ "$actor": id.0 }),
            _ => serde_json::Value::Null,
        }
    }

    pub fn from_json(json: &serde_json::Value) -> Self {
        use serde_json::Value as Json;
        match json {
            Json::Null => Self::None,
            Json::Bool(on) => Self::Bool(*on),
            Json::Number(number) => number.as_i64().map_or(Self::Float(number.as_f64().unwrap_or(0.0)), Self::Int),
            Json::String(text) => text.as_str().into(),
            Json::Array(items) => Self::list(items.iter().map(Self::from_json)),
            Json::Object(entries) => match entries.get("$actor").and_then(Json::as_u64) {
                Some(id) => ActorId(id as u32).into(),
                None => Self::record(entries.iter().map(|(key, value)| (key, Self::from_json(value)))),
            },
        }
    }

    /// The value as TOML writes it; `None` for what TOML cannot hold.
    pub fn to_toml(&self) -> Option<toml_edit::Value> {
        Some(match self {
            Self::Bool(on) => (*on).into(),
            Self::Int(number) => (*number).into(),
            Self::Float(number) => (*number).into(),
            Self::Text(text) => text.as_str().into(),
            Self::List(items) => items.iter().filter_map(Self::to_toml).collect(),
            Self::Record(entries) => entries.iter().filter_map(|(k, v)| Some((k.as_str(), v.to_toml()?))).collect(),
            _ => return None,
        })
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |parts: Vec<String>| parts.join(", ");
        match self {
            Self::None | Self::Captured(_) | Self::Absent => write!(f, "()"),
            Self::Char(letter) => write!(f, "{letter}"),
            Self::Bool(on) => write!(f, "{on}"),
            Self::Int(number) => write!(f, "{number}"),
            Self::Float(number) => write!(f, "{number}"),
            Self::Text(text) => write!(f, "{text}"),
            Self::List(items) => write!(f, "[{}]", joined(items.iter().map(Self::to_string).collect())),
            Self::Record(all) => write!(f, "{{{}}}", joined(all.iter().map(|(k, v)| format!("{k}: {v}")).collect())),
            Self::Object(Handle::This) => write!(f, "this"),
            Self::Object(Handle::Beside { dx, dy } | Handle::Near { dx, dy, .. }) => write!(f, "cell [{dx}, {dy}]"),
            Self::Object(Handle::Cell { x, y, .. }) => write!(f, "cell at {x},{y}"),
            Self::Object(Handle::Actor(id)) => write!(f, "actor {}", id.0),
            Self::Opaque(_) | Self::Closure(_) => write!(f, "{}", self.type_name()),
        }
    }
}

macro_rules! value_from {
    ($($type:ty => $make:expr),* $(,)?) => {$(
        impl From<$type> for Value {
            #[inline]
            fn from(value: $type) -> Self {
                $make(value)
            }
        }
    )*};
}

value_from! {
    () => |()| Value::None,
    bool => Value::Bool,
    char => Value::Char,
    i64 => Value::Int,
    i32 => |number: i32| Value::Int(number.into()),
    usize => |number: usize| Value::Int(number as i64),
    f64 => Value::Float,
    Text => Value::Text,
    &str => |text: &str| Value::Text(text.into()),
    String => |text: String| Value::Text(text.into()),
    Handle => Value::Object,
    ActorId => |id| Value::Object(Handle::Actor(id)),
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::None, Into::into)
    }
}
