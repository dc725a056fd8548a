//! Writes one key of a form into the text, and touches no other line.

use super::form::Form;
use super::shape::{Holds, Table};
use crate::authoring::edit::toml_text;
use crate::engine::content::value::Value;
use toml_edit::{DocumentMut, InlineTable, Item};

/// Whether a new table of this sort gets a `[heading]`, given that the one around it has.
fn has_heading(holds: Holds) -> bool {
    matches!(holds, Holds::Named(_)) || holds.table().is_some_and(|table| table.has_heading)
}

fn new_table(has_heading: bool) -> Item {
    let mut table = toml_edit::Table::new();
    table.set_implicit(true);
    if has_heading { Item::Table(table) } else { Item::Value(InlineTable::new().into()) }
}

/// Replaces a value, keeping the comment and the space around it.
fn replace(item: &mut Item, mut value: toml_edit::Value) {
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}

/// Turns a bare value into the table or the list that it stands for.
fn unfold(item: &mut Item, holds: Holds) {
    let Some(mut bare) = item.as_value().cloned() else { return };
    bare.decor_mut().clear();
    match holds {
        Holds::List(..) if !bare.is_array() => replace(item, [bare].into_iter().collect()),
        Holds::List(..) => {}
        _ if bare.is_inline_table() => {}
        _ => {
            let is_off = matches!(holds, Holds::TableOrOff(..)) && bare.is_bool();
            let short = holds.table().and_then(|table| table.short).filter(|_| !is_off);
            replace(item, short.map(|short| (short, bare)).into_iter().collect());
        }
    }
}

fn set_in_list(list: &mut Item, index: usize, value: Option<toml_edit::Value>) {
    match (list, value) {
        (Item::ArrayOfTables(tables), None) if index < tables.len() => drop(tables.remove(index)),
        (Item::ArrayOfTables(tables), Some(toml_edit::Value::InlineTable(new))) => tables.push(new.into_table()),
        (Item::Value(toml_edit::Value::Array(items)), None) if index < items.len() => drop(items.remove(index)),
        (Item::Value(toml_edit::Value::Array(items)), Some(mut new)) => {
            let indent = items.iter().last().and_then(|last| last.decor().prefix()?.as_str()?.rsplit_once('\n'));
            new.decor_mut().set_prefix(indent.map_or(" ".into(), |(_, indent)| format!("\n{indent}")));
            items.push_formatted(new);
        }
        _ => {}
    }
}

fn set_within(item: &mut Item, holds: Holds, slot: &[String], value: Option<toml_edit::Value>) -> Option<()> {
    let (step, rest) = slot.split_first()?;
    let inner = holds.inner(step)?;
    let is_short = holds.table().is_some_and(|table| table.short == Some(step.as_str()));
    // A declaration that holds a table cannot be written bare.
    let is_bare = item.is_none() || item.as_value().is_some_and(|value| !value.is_inline_table());
    if let Some(value) = value.as_ref().filter(|value| is_short && is_bare && !value.is_inline_table()) {
        replace(item, value.clone());
        return Some(());
    }
    if item.is_none() {
        *item = new_table(false);
    }
    unfold(item, holds);
    if let Holds::List(..) = holds {
        let index = step.parse().ok()?;
        if !rest.is_empty() {
            return set_within(item.get_mut(index)?, inner, rest, value);
        }
        set_in_list(item, index, value);
        return Some(());
    }
    let is_headed = item.as_table().is_some_and(|table| !table.is_dotted());
    let table = item.as_table_like_mut()?;
    if !rest.is_empty() {
        let mut entry = if is_headed && has_heading(inner) { new_table(true) } else { Item::None };
        match table.get_mut(step) {
            Some(there) => set_within(there, inner, rest, value)?,
            None if value.is_none() => {}
            None => {
                set_within(&mut entry, inner, rest, value)?;
                table.insert(step, entry);
            }
        }
    } else {
        if value.is_some() {
            for excluded in
                holds.table().iter().flat_map(|own| own.keys).filter(|key| key.unless == Some(step.as_str()))
            {
                table.remove(excluded.name);
            }
        }
        match value {
            Some(toml_edit::Value::InlineTable(new))
                if is_headed && has_heading(inner) && !table.contains_key(step) =>
            {
                drop(table.insert(step, Item::Table(new.into_table())))
            }
            value => toml_text::set(table, step, value),
        }
    }
    if let Some(braces) =
        item.as_inline_table_mut().filter(|braces| !braces.is_dotted() && !braces.to_string().contains('\n'))
    {
        braces.fmt();
    }
    Some(())
}

/// Sets the key at a slot of a file that has this table at its top. `None` takes it out.
pub fn set(
    document: &mut DocumentMut,
    top: &'static Table,
    slot: &[String],
    value: Option<&Value>,
) -> Result<(), String> {
    let done = set_within(document.as_item_mut(), Holds::Table(top), slot, value.and_then(Value::to_toml));
    done.ok_or_else(|| format!("`{}` cannot be set as the file is written; change it in the text", slot.join(".")))
}

impl Form {
    /// The same in this form's file, keeping what a change would otherwise stop it from inheriting.
    pub fn write(&self, document: &mut DocumentMut, slot: &[String], value: Option<&Value>) -> Result<(), String> {
        for end in (1..slot.len()).filter(|_| value.is_some() || self.written(slot).is_none()) {
            let (around, step) = (&slot[..end], &slot[end]);
            let is_inherited_list =
                matches!(self.holds(around), Some(Holds::List(..))) && self.written(around).is_none();
            if is_inherited_list && self.node(around).is_some() {
                set(document, self.table, around, Some(&self.value(around)))?;
            }
            let Some(table) = self.holds(around).and_then(Holds::table) else { continue };
            let is_fresh = |key: &str| table.key(key).is_some_and(|key| key.starts_afresh);
            let is_own =
                self.written(around).is_some_and(|own| !own.is_table() || own.pairs().any(|(key, _)| is_fresh(key)));
            // Another file has a layout of its own.
            if let Some(inherited) = self.node(around).filter(|_| is_fresh(step) && step != "file" && !is_own) {
                set(document, self.table, around, Some(&inherited.value()))?;
            }
        }
        set(document, self.table, slot, value)?;
        // A bare value, or a table that only changed what it inherits, goes with its last key.
        for end in (1..slot.len()).rev().filter(|_| value.is_none()) {
            let left = slot[..end].iter().try_fold(document.as_item(), |item, step| item.get(step));
            let is_empty = left.and_then(Item::as_table_like).is_some_and(|table| table.is_empty());
            let is_an_entry = matches!(self.holds(&slot[..end - 1]), Some(Holds::Named(_) | Holds::NamedOrLine(_)));
            if is_empty && (!is_an_entry || self.is_inherited(&slot[..end])) {
                set(document, self.table, &slot[..end], None)?;
            }
        }
        Ok(())
    }
}
