//! The keys of a declaration, which depend on each other and on the table that it is in.

use super::form::Form;
use super::shape::Holds;
use super::theme_keys::DECLARATION;
use crate::authoring::slots::{Slot, slot};
use crate::engine::content::field::{self, Field, FieldType};
use crate::engine::content::node::Data;
use crate::engine::content::value::Value;
use crate::engine::problem::Problems;

/// What `type` calls it.
pub fn type_key(holds: &FieldType) -> &'static str {
    match holds {
        FieldType::Bool => "bool",
        FieldType::Int => "int",
        FieldType::Float => "float",
        FieldType::Text => "text",
        FieldType::Kind => "kind",
        FieldType::Sprite => "sprite",
        FieldType::Sound => "sound",
        FieldType::Level => "level",
        FieldType::Object => "object",
        FieldType::List(_) => "list",
        FieldType::Record(_) => "table",
    }
}

impl Form {
    fn is_declaration(&self, at: &[String]) -> bool {
        self.holds(at).and_then(Holds::table).is_some_and(|table| std::ptr::eq(table, &DECLARATION))
    }

    /// The declaration that a key is in, as far as it can be read.
    pub fn declaration_around(&self, key: &[String]) -> Option<Field> {
        let around = &key[..key.len().checked_sub(1)?];
        let node = self.node(around).filter(|_| self.is_declaration(around))?;
        Some(Field::read(around.last()?, node, &Problems::default()))
    }

    /// Whether a key means anything where it is. One that is written always shows.
    pub fn offers(&self, at: &[String]) -> bool {
        let Some((name, around)) = at.split_last() else { return true };
        let key = self.holds(around).and_then(Holds::table).and_then(|table| table.key(name));
        if let Some(other) = key.and_then(|key| key.unless) {
            return self.node(&[around, &slot(&[other])].concat()).is_none();
        }
        let Some(field) = self.declaration_around(at).filter(|_| self.node(at).is_none()) else { return true };
        let table = if at[0] == "kinds" { &at[2] } else { &at[0] };
        let is_outermost = around.len() == if at[0] == "kinds" { 4 } else { 2 };
        match name.as_str() {
            "carry" => table == "vars" && is_outermost,
            "goal" => table == "settings" && is_outermost,
            "describes" => table == "settings" && is_outermost && field.holds == FieldType::Text,
            "brush" | "placed" | "fixed" => table == "state" && is_outermost,
            "link" => table == "state",
            "min" | "max" | "choices" | "labels" => {
                !matches!(field.holds, FieldType::Bool | FieldType::Object | FieldType::Record(_))
            }
            "multiline" => field.holds == FieldType::Text,
            "entry_of" => field.holds == FieldType::Int,
            "item" | "colours" => matches!(field.holds, FieldType::List(_)),
            "fields" => matches!(field.holds, FieldType::Record(_)),
            _ => true,
        }
    }

    /// The other keys that have to change with one, for its declaration to stay sound.
    pub fn along_with(&self, at: &[String], value: Option<&Value>) -> Vec<(Slot, Option<Value>)> {
        let (Some(old), Some((name, around))) = (self.declaration_around(at), at.split_last()) else {
            return Vec::new();
        };
        let beside = |key: &str| -> Slot { [around, &slot(&[key])].concat() };
        let mut changes = Vec::new();
        let new = match (name.as_str(), value) {
            ("default", None) if !self.is_inherited(around) => {
                return vec![(beside("type"), Some(type_key(&old.holds).into()))];
            }
            ("choices", Some(choices)) => {
                let mut new = old.clone();
                new.choices = choices.items().to_vec();
                new
            }
            ("type", Some(name)) if name.as_text() != Some(type_key(&old.holds)) => {
                let Some(mut bare) = self.node(around).map(field::long_form) else { return changes };
                bare.data = Data::Table([("type".to_owned(), bare.with(Data::Plain(name.clone())))].into());
                let new = Field::read(&old.name, &bare, &Problems::default());
                let is_number = |field: &Field| matches!(field.holds, FieldType::Int | FieldType::Float);
                let limits = (!is_number(&old) || !is_number(&new)).then_some(["min", "max"]).into_iter().flatten();
                let unsuited = ["choices", "item", "fields", "placed"].into_iter().chain(limits).map(beside);
                changes.extend(unsuited.filter(|key| self.written(key).is_some()).map(|key| (key, None)));
                new
            }
            _ => return changes,
        };
        let default = self.value(&beside("default"));
        if !default.is_none() && new.validate(default).is_err() {
            let mut optional = new;
            optional.default = Value::None;
            changes.push((beside("default"), Some(optional.blank()).filter(|blank| !blank.is_none())));
        }
        changes
    }
}
