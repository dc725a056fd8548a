//! What the names and numbers in a field's value refer to.

use crate::authoring::edit::links;
use crate::engine::content::campaign::Campaign;
use crate::engine::content::field::{self, Field};
use crate::engine::content::scenario::{Object, Scenario};
use crate::engine::content::theme::Theme;
use crate::engine::content::value::Value;
use crate::ui::common::atlas::Atlas;
use crate::ui::common::look;
use egui::Color32;

#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub theme: &'a Theme,
    pub level: &'a Scenario,
    pub campaign: Option<&'a Campaign>,
    pub atlas: &'a Atlas,
}

/// A value that a menu offers.
pub struct Choice {
    pub value: Value,
    pub words: String,
    pub colour: Option<Color32>,
}

impl Choice {
    pub fn new(value: impl Into<Value>, words: impl Into<String>) -> Self {
        Self { value: value.into(), words: words.into(), colour: None }
    }
}

pub fn colour_of_entry(list: &Field, index: usize) -> Option<Color32> {
    list.colours.iter().cycle().nth(index).map(|colour| look::colour(*colour))
}

impl Scope<'_> {
    /// The entries of the list setting that a field picks from.
    pub fn entries_for(&self, field: &Field) -> Option<Vec<Choice>> {
        let index = field::position(&self.theme.settings, field.entry_of.as_ref()?)?;
        let list = &self.theme.settings[index];
        let choice = |(index, entry): (usize, &Value)| {
            let name = entry.get("name").unwrap_or(entry).as_text().filter(|name| !name.is_empty());
            let words = name.map_or_else(|| format!("{} {}", list.label, index + 1), String::from);
            Choice { colour: colour_of_entry(list, index), ..Choice::new(index + 1, words) }
        };
        Some(self.level.settings.get(index)?.items().iter().enumerate().map(choice).collect())
    }

    /// The level's objects, as a field that links names them.
    pub fn objects_for(&self, field: &Field) -> Option<Vec<Choice>> {
        let key = field.link.as_ref()?;
        let choice = |object: &Object| {
            let value = object.piece.named(&self.theme[object.piece.kind], key)?;
            Some(Choice::new(value.clone(), links::name_of(&object.piece, self.theme, key)))
        };
        Some(self.level.objects.iter().filter_map(choice).collect::<Vec<_>>()).filter(|all| !all.is_empty())
    }
}
