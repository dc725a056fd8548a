//! What lists, tables and closures have in common: a summary of what they hold, and being dropped without recursion.
//!
//! A list or table is *sealed* when it carries a summary. All that the engine makes, and so all that the world holds, is
//! sealed; what a script makes or changes is *open*. Only open ones are changed in place. Snapshots share sealed ones
//! alone, so what a script has to copy, and is charged for, never depends on which snapshots exist.

use super::{Handle, Value};

/// What a value holds, at any depth.
#[derive(Clone, Copy, Debug, Default)]
pub struct Summary {
    /// The memory beyond the value's own 16 bytes, counting what is shared each time that it occurs.
    pub bytes: u32,
    /// How many lists and tables lie within each other.
    pub depth: u8,
    /// It holds a handle whose meaning depends on the running object.
    pub relative: bool,
    /// It holds something that the world cannot keep: a cell, a search result, or a number that is not finite.
    pub fleeting: bool,
}

/// Roughly what a list or table takes besides its items.
pub const CONTAINER_BYTES: usize = 64;

impl Summary {
    /// The summary of a container of these values, which takes `own_bytes` itself.
    pub(super) fn around<'a>(values: impl Iterator<Item = &'a Value>, own_bytes: usize) -> Self {
        let mut all = Self { bytes: u32::try_from(own_bytes).unwrap_or(u32::MAX), depth: 1, ..Self::default() };
        for one in values.map(Value::summary) {
            all.bytes = all.bytes.saturating_add(one.bytes);
            all.depth = all.depth.max(one.depth.saturating_add(1));
            all.relative |= one.relative;
            all.fleeting |= one.fleeting;
        }
        all
    }
}

impl Value {
    /// For what has not been sealed, it only says that the world cannot keep it.
    #[inline]
    pub fn summary(&self) -> Summary {
        let fleeting = Summary { fleeting: true, ..Summary::default() };
        match self {
            Self::None | Self::Bool(_) | Self::Int(_) | Self::Object(Handle::Actor(_)) => Summary::default(),
            Self::Float(number) => Summary { fleeting: !number.is_finite(), ..Summary::default() },
            Self::Text(text) => Summary { bytes: text.heap_bytes() as u32, ..Summary::default() },
            Self::List(list) => list.summary().unwrap_or(fleeting),
            Self::Record(table) => table.summary().unwrap_or(fleeting),
            Self::Object(handle) => Summary { relative: !matches!(handle, Handle::Cell { .. }), ..fleeting },
            Self::Opaque(_) | Self::Char(_) | Self::Closure(_) | Self::Captured(_) | Self::Absent => fleeting,
        }
    }

    /// The memory of a sealed value, unless it is the very same as `other`.
    pub fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        let is_shared = match (self, other) {
            (Self::Text(own), Some(Self::Text(other))) => own.as_ptr() == other.as_ptr(),
            (Self::List(own), Some(Self::List(other))) => own.is(other),
            (Self::Record(own), Some(Self::Record(other))) => own.is(other),
            _ => false,
        };
        if is_shared { 0 } else { self.summary().bytes as usize }
    }

    /// Whether dropping it would drop a container that holds containers.
    fn is_last_of_a_nest(&self) -> bool {
        let is_nested = |value: &Self| matches!(value, Self::List(_) | Self::Record(_) | Self::Closure(_));
        match self {
            Self::List(list) => list.is_open_and_unshared() && list.iter().any(is_nested),
            Self::Record(table) => table.is_open_and_unshared() && table.unordered().any(|(_, value)| is_nested(value)),
            Self::Closure(closure) => closure.is_unique() && closure.captured.iter().any(is_nested),
            _ => false,
        }
    }
}

/// Drops values one level at a time. A script can nest open values to any depth, which recursion would not survive.
#[inline(always)]
pub(super) fn drop_flat<'a>(values: impl Iterator<Item = &'a mut Value>) {
    let mut waiting = Vec::new();
    put_off(values, &mut waiting);
    if !waiting.is_empty() {
        drop_waiting(waiting);
    }
}

fn drop_waiting(mut waiting: Vec<Value>) {
    while let Some(mut value) = waiting.pop() {
        match &mut value {
            Value::List(list) => put_off(list.open().iter_mut(), &mut waiting),
            Value::Record(table) => put_off(table.open().values_mut(), &mut waiting),
            Value::Closure(closure) => put_off(triomphe::Arc::make_mut(closure).captured.iter_mut(), &mut waiting),
            _ => {}
        }
    }
}

/// The others go at once, so that a container that occurs twice is seen to be the last at its second place.
#[inline(always)]
fn put_off<'a>(values: impl Iterator<Item = &'a mut Value>, waiting: &mut Vec<Value>) {
    for value in values.filter(|value| !value.is_plain()) {
        if value.is_last_of_a_nest() {
            waiting.push(std::mem::take(value));
        }
        value.release();
    }
}
