//! What a form's menus offer.

use super::form::Form;
use super::shape::{Among, FileSort};
use crate::authoring::slots::slot;
use crate::engine::content::campaign::Campaign;
use crate::engine::content::files::{self, has_extension};
use crate::engine::content::font;
use crate::engine::content::theme::Theme;
use crate::engine::content::value::Value;
use crate::engine::problem::Problems;
use crate::play::library;
use crate::play::standalone::{MENU, start_name};
use indexmap::IndexSet;
use std::path::Path;

impl Among {
    /// A value as its menu shows it.
    pub fn words_for(self, value: &Value) -> String {
        match (self, value) {
            (Self::Next, Value::None) => "the following level".into(),
            (Self::Next, Value::Bool(_)) => "the end".into(),
            (Self::Starts, Value::None) => "its title screen or first level".into(),
            (Self::Starts, _) if value.as_text() == Some(MENU) => "the list of levels".into(),
            (Self::Layers, Value::None) => "the first".into(),
            (Self::Mirror, Value::Bool(true)) => "always".into(),
            (Self::Mirror, Value::None | Value::Bool(false)) => "never".into(),
            (_, Value::None) => "none".into(),
            (Self::Tracks, _) if value.as_text() == Some("") => "silence".into(),
            _ => value.to_string(),
        }
    }
}

impl Form {
    /// For the key at a slot.
    pub fn choices(&self, among: Among, at: &[String]) -> Vec<Value> {
        let names = |table: &str| self.names(&slot(&[table]));
        let of_kind = |kind: &str, key: &str| self.value(&slot(&["kinds", kind, key]));
        let state = || match at {
            [kinds, kind, ..] if kinds == "kinds" => self.names(&slot(&["kinds", kind, "state"])),
            _ => Vec::new(),
        };
        let within = |table: &'static str| names(table).into_iter().map(move |name| format!("{table}.{name}"));
        let state_or_vars = || state().into_iter().chain(within("vars")).chain(within("settings"));
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let offered: IndexSet<String> = match among {
            Among::Fixed(words) => words.iter().map(|word| (*word).to_owned()).collect(),
            Among::Kinds => {
                names("kinds").into_iter().filter(|kind| Some(kind) != at.get(1) || at[0] != "kinds").collect()
            }
            Among::CellKinds => names("kinds").into_iter().filter(|kind| !of_kind(kind, "actor").is_on()).collect(),
            Among::Tags => {
                let kinds = names("kinds");
                let tags = kinds.iter().filter_map(|kind| self.node(&slot(&["kinds", kind, "tags"])));
                let tags = tags.flat_map(|tags| tags.one_or_many()).filter_map(|tag| tag.as_text().map(String::from));
                kinds.iter().cloned().chain(tags).collect()
            }
            Among::Layers => names("layers").into_iter().collect(),
            Among::Vars => names("vars").into_iter().collect(),
            Among::Settings => names("settings").into_iter().collect(),
            Among::Tracks => names("tracks").into_iter().chain([String::new()]).collect(),
            Among::Fonts => font::BUNDLED.map(String::from).into_iter().chain(names("fonts")).collect(),
            Among::Themes => {
                let all = Theme::names(&self.files, &self.files.project_of(&self.path));
                all.into_iter().filter(|name| *name != files::stem(&self.path)).collect()
            }
            Among::Levels | Among::Next => {
                Campaign::load(&self.files, folder, &Problems::default()).present.into_keys().collect()
            }
            Among::Starts => {
                let levels = library::levels(&self.files, folder);
                [MENU.into()].into_iter().chain(levels.iter().map(|level| start_name(&levels, level))).collect()
            }
            Among::Wraps => {
                ["none", "around", "ring"].map(String::from).into_iter().chain(within("settings")).collect()
            }
            Among::State => state().into_iter().collect(),
            Among::StateOrVars | Among::Mirror => state_or_vars().collect(),
        };
        let other = match among {
            Among::Next => Some(Value::Bool(false)),
            Among::Mirror => Some(Value::Bool(true)),
            _ => None,
        };
        other.into_iter().chain(offered.into_iter().map(Value::from)).collect()
    }

    /// The names of the project's own files of a sort, and of the built-in ones.
    pub fn file_choices(&self, sort: FileSort) -> [Vec<String>; 2] {
        let is_of_sort =
            |name: &String| sort.extensions().iter().any(|extension| has_extension(Path::new(name), extension));
        let names_in =
            |root: &Path| self.files.names_in(&root.join(sort.folder())).into_iter().filter(is_of_sort).collect();
        let project = self.files.project_of(&self.path);
        let own = if project == self.files.builtin() { Vec::new() } else { names_in(&project) };
        [own, names_in(self.files.builtin())]
    }
}
