//! The standard functions on lists, maps and text that call nothing back, and what changing them costs.

use super::Working;
use crate::engine::content::value::{Entries, Items, List, Table, Text, Value};
use crate::engine::limits;
use crate::engine::script::errors::{Outcome, too_long};
use crate::engine::script::machine::Machine;
use crate::engine::script::output::Fault;

/// Items that are moved within a list in the time of one step.
const MOVED_PER_STEP: usize = 8;

/// A negative index counts from the end. `None` when it lies outside.
#[inline(always)]
pub fn exact_index(length: usize, index: i64) -> Option<usize> {
    let index = if index < 0 { index + length as i64 } else { index };
    ((index as u64) < length as u64).then_some(index as usize)
}

/// Likewise, but kept from 0 to the length.
pub fn clamped_index(length: usize, index: i64) -> usize {
    (if index < 0 { index + length as i64 } else { index }).clamp(0, length as i64) as usize
}

impl Machine {
    pub fn new_list(&mut self, items: Items) -> Outcome {
        if items.len() > limits::LIST_ITEMS {
            return Err(too_long("list", limits::LIST_ITEMS, "items").into());
        }
        self.meter.take_memory(List::bytes_for(items.len()));
        Ok(Value::List(List::unsealed(items)))
    }

    pub fn new_map(&mut self, entries: Entries) -> Value {
        self.meter.take_memory(Table::bytes_for(entries.len()));
        Value::Record(Table::unsealed(entries))
    }

    /// The items, to be changed; a shared list is copied first.
    #[inline]
    pub fn open_list<'a>(&mut self, list: &'a mut List) -> &'a mut Items {
        if !list.is_open_and_unshared() {
            self.meter.take_memory(List::bytes_for(list.len()));
        }
        list.open()
    }

    #[inline]
    pub fn open_map<'a>(&mut self, table: &'a mut Table) -> &'a mut Entries {
        if !table.is_open_and_unshared() {
            self.meter.take_memory(Table::bytes_for(table.len()));
        }
        table.open()
    }

    /// Opens a list that is about to grow.
    #[inline]
    pub fn make_room<'a>(&mut self, list: &'a mut List, more: usize) -> Result<&'a mut Items, Fault> {
        if list.len().saturating_add(more) > limits::LIST_ITEMS {
            return Err(too_long("list", limits::LIST_ITEMS, "items"));
        }
        self.meter.take_memory(more * size_of::<Value>());
        Ok(self.open_list(list))
    }

    pub fn push(&mut self, list: &mut List, item: Value) -> Result<(), Fault> {
        self.make_room(list, 1)?.push(item);
        Ok(())
    }

    /// The entry with that key, which is made as `()` if the map has none.
    pub fn entry<'a>(&mut self, table: &'a mut Table, key: &Text) -> Result<&'a mut Value, Fault> {
        self.meter.spend(key.len() / 16);
        let entries = self.open_map(table);
        if entries.len() >= limits::LIST_ITEMS && entries.find(key).is_none() {
            return Err(too_long("map", limits::LIST_ITEMS, "items"));
        }
        let (value, is_new) = entries.find_or_add(key);
        if is_new {
            self.meter.take_memory(Table::bytes_for(1) - Table::bytes_for(0) + key.heap_bytes());
        }
        Ok(value)
    }

    /// Pays for going through a map in the order of its keys.
    pub fn spend_on_order(&mut self, table: &Table) {
        let rounds = (table.len() | 1).ilog2() as usize + 1;
        self.meter.spend((table.len() * 2 + table.key_bytes() / 32) * rounds);
    }

    /// Where in the list an equal value is, from `start` on, or -1.
    pub(super) fn index_in(&mut self, list: &List, wanted: &Value, start: usize) -> Outcome<i64> {
        for (index, item) in list.iter().enumerate().skip(start) {
            if self.are_equal(item, wanted, 0)? {
                return Ok(index as i64);
            }
        }
        Ok(-1)
    }

    fn extract(&mut self, list: &List, start: i64, count: i64) -> Outcome<Option<Value>> {
        let rest = &list[clamped_index(list.len(), start)..];
        let count = count.clamp(0, rest.len() as i64) as usize;
        self.new_list(rest[..count].iter().cloned().collect()).map(Some)
    }
}

/// What a function that has done its work gives back.
pub(super) fn gives(value: impl Into<Value>) -> Outcome<Option<Value>> {
    Ok(Some(value.into()))
}

use Value::{Int, Record};
use std::mem::take;

pub const FUNCTIONS: &[(&str, usize, Working)] = &[
    ("push", 2, |m, of, args| match of {
        Value::List(list) => gives(m.push(list, take(&mut args[0]))?),
        _ => Ok(None),
    }),
    ("append", 2, |m, of, args| match (of, &args[0]) {
        (Value::List(list), Value::List(more)) => {
            m.make_room(list, more.len())?.extend(more.iter().cloned());
            gives(())
        }
        _ => Ok(None),
    }),
    ("insert", 3, |m, of, args| match (of, args) {
        (Value::List(list), [Int(index), item]) => {
            let index = clamped_index(list.len(), *index);
            m.meter.spend((list.len() - index) / MOVED_PER_STEP);
            m.make_room(list, 1)?.insert(index, take(item));
            gives(())
        }
        _ => Ok(None),
    }),
    ("pad", 3, |m, of, args| match (of, args) {
        (Value::List(list), [Int(length), item]) => {
            let more = usize::try_from(length.saturating_sub(list.len() as i64).clamp(0, i32::MAX.into())).unwrap_or(0);
            m.make_room(list, more)?.extend(std::iter::repeat_n(take(item), more));
            gives(())
        }
        _ => Ok(None),
    }),
    ("set", 3, |m, of, args| match (of, args) {
        (Record(table), [Value::Text(key), value]) => {
            m.entry(table, key)?.set(take(value));
            gives(())
        }
        (Value::List(list), [Int(index), value]) => {
            let index = clamped_index(list.len(), *index);
            if let Some(item) = m.open_list(list).get_mut(index) {
                item.set(take(value));
            }
            gives(())
        }
        _ => Ok(None),
    }),
    ("pop", 1, |m, of, _| match of {
        Value::List(list) => gives(m.open_list(list).pop()),
        _ => Ok(None),
    }),
    ("shift", 1, |m, of, _| remove(m, of, &mut [Int(0)])),
    ("remove", 2, remove),
    ("truncate", 2, |m, of, args| match (of, &args[0]) {
        (Value::List(list), Int(length)) => {
            m.open_list(list).truncate((*length).clamp(0, i32::MAX.into()) as usize);
            gives(())
        }
        _ => Ok(None),
    }),
    ("clear", 1, |m, of, _| match of {
        Value::List(_) => {
            of.set(m.new_list(Items::new())?);
            gives(())
        }
        Record(_) => {
            of.set(m.new_map(Entries::default()));
            gives(())
        }
        _ => Ok(None),
    }),
    ("reverse", 1, |m, of, _| match of {
        Value::List(list) => {
            m.meter.spend(list.len());
            m.open_list(list).reverse();
            gives(())
        }
        _ => Ok(None),
    }),
    ("extract", 2, |m, of, args| match (of, args) {
        (Value::List(list), [Int(start)]) => m.extract(list, *start, i64::MAX),
        _ => Ok(None),
    }),
    ("extract", 3, |m, of, args| match (of, args) {
        (Value::List(list), [Int(start), Int(count)]) => m.extract(list, *start, *count),
        _ => Ok(None),
    }),
    ("contains", 2, |m, of, args| match (&*of, &args[0]) {
        (Value::List(list), wanted) => gives(m.index_in(list, wanted, 0)? >= 0),
        (Record(table), Value::Text(key)) => {
            m.meter.spend(key.len() / 16);
            gives(table.find(key).is_some())
        }
        (Value::Text(text), Value::Text(part)) => {
            m.meter.spend(text.len() + part.len());
            gives(text.contains(part.as_str()))
        }
        _ => Ok(None),
    }),
    ("starts_with", 2, |m, of, args| match (&*of, &args[0]) {
        (Value::Text(text), Value::Text(part)) => {
            m.meter.spend(part.len() / 32);
            gives(text.starts_with(part.as_str()))
        }
        _ => Ok(None),
    }),
    ("len", 1, |m, of, _| match of {
        Value::Text(text) => {
            m.meter.spend(text.len() / 16);
            gives(text.chars().count())
        }
        _ => Ok(None),
    }),
    ("split", 2, |m, of, args| match (&*of, &args[0]) {
        (Value::Text(text), Value::Text(between)) if !text.is_empty() => {
            m.meter.spend(text.len() * 2);
            m.new_list(text.split(between.as_str()).map(Value::from).collect()).map(Some)
        }
        _ => Ok(None),
    }),
    ("parse_int", 1, |_, of, _| match of {
        Value::Text(text) if text.is_short() => Ok(text.parse().ok().map(Int)),
        _ => Ok(None),
    }),
    ("keys", 1, |m, of, _| match of {
        Record(table) => {
            m.spend_on_order(table);
            m.new_list(table.keys().cloned().map(Value::Text).collect()).map(Some)
        }
        _ => Ok(None),
    }),
    ("values", 1, |m, of, _| match of {
        Record(table) => {
            m.spend_on_order(table);
            m.new_list(table.values().cloned().collect()).map(Some)
        }
        _ => Ok(None),
    }),
];

fn remove(m: &mut Machine, of: &mut Value, args: &mut [Value]) -> Outcome<Option<Value>> {
    match (of, &args[0]) {
        (Value::List(list), Int(index)) => {
            m.meter.spend(list.len() / MOVED_PER_STEP);
            gives(exact_index(list.len(), *index).map(|index| m.open_list(list).remove(index)))
        }
        (Record(table), Value::Text(key)) => {
            m.meter.spend(key.len() / 16);
            gives(m.open_map(table).remove(key))
        }
        _ => Ok(None),
    }
}
