//! What changes a run between ticks, as plain values: edits, toggles, new rules, and events fired by hand.

use super::Setup;
use crate::engine::content::arrival::Arrival;
use crate::engine::content::files::{Bytes, Untranslated};
use crate::engine::content::grid::CellPos;
use crate::engine::content::node::Node;
use crate::engine::content::rule_files::RuleFiles;
use crate::engine::content::scenario::Scenario;
use crate::engine::problem::{Problem, Problems, Source, first_error, strictly};
use crate::engine::run::Loader;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

/// A cell, by its layer.
pub type LayerCell = (usize, CellPos);

/// One entry of a journal that is not a tick's input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    Content(Difference),
    /// `fire` was called in an actor's script.
    Fire {
        actor: u32,
        event: serde_json::Value,
    },
}

/// How one version of a run's content differs from the one before. Whatever is left out stays.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    /// The name of another theme's file.
    pub theme: Option<String>,
    pub mods: Option<Vec<String>>,
    /// By their names in `RuleFiles`; `None` takes a file out.
    pub rule_files: BTreeMap<String, Option<Patch>>,
    /// The name of the level's file, which names a level that has no name of its own.
    pub level_file: Option<String>,
    pub level: Option<Patch>,
    pub overrides: Option<Vec<String>>,
    pub untranslated: Option<Untranslated>,
    pub arrival: Option<Arc<Arrival>>,
    /// Cells that are taken from the level even where it has not changed.
    pub repainted: Vec<LayerCell>,
}

/// A file's new contents: the old ones with the middle replaced.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Patch {
    kept_at_start: usize,
    kept_at_end: usize,
    middle: Vec<u8>,
}

impl Patch {
    /// `None` when both are the same.
    fn between(old: &[u8], new: &[u8]) -> Option<Self> {
        if std::ptr::eq(old, new) || old == new {
            return None;
        }
        let kept_at_start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let old = &old[kept_at_start..];
        let new = &new[kept_at_start..];
        let kept_at_end = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
        Some(Self { kept_at_start, kept_at_end, middle: new[..new.len() - kept_at_end].into() })
    }

    fn whole(new: &[u8]) -> Self {
        Self { kept_at_start: 0, kept_at_end: 0, middle: new.into() }
    }

    /// `None` when it was made for other contents.
    fn apply(&self, old: &[u8]) -> Option<Vec<u8>> {
        let (start, rest) = old.split_at_checked(self.kept_at_start)?;
        let end = &rest[rest.len().checked_sub(self.kept_at_end)?..];
        Some([start, &self.middle, end].concat())
    }
}

fn level_file(setup: &Setup) -> String {
    setup.level.path().file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Difference {
    /// With no `old`, it holds all of the new content.
    pub fn between(old: Option<&Setup>, new: &Setup, repainted: &[LayerCell]) -> Self {
        let nothing = RuleFiles::default();
        let old_rules = old.map_or(&nothing, |old| &old.theme().files);
        let new_rules = &new.theme().files;
        let mut rule_files = BTreeMap::new();
        for name in old_rules.files.keys().filter(|name| !new_rules.files.contains_key(*name)) {
            rule_files.insert(name.clone(), None);
        }
        for (name, bytes) in &new_rules.files {
            let patch =
                old_rules.files.get(name).map_or_else(|| Some(Patch::whole(bytes)), |old| Patch::between(old, bytes));
            if patch.is_some() {
                rule_files.insert(name.clone(), patch);
            }
        }
        let old_level = old.map_or("", |old| &old.level.at.source.text);
        Self {
            theme: (old_rules.theme != new_rules.theme).then(|| new_rules.theme.clone()),
            mods: (old_rules.mods != new_rules.mods).then(|| new_rules.mods.clone()),
            rule_files,
            level_file: Some(level_file(new)).filter(|name| old.is_none_or(|old| level_file(old) != *name)),
            level: Patch::between(old_level.as_bytes(), new.level.at.source.text.as_bytes()),
            overrides: old.is_none_or(|old| old.overrides != new.overrides).then(|| new.overrides.clone()),
            untranslated: old.is_none_or(|old| old.untranslated != new.untranslated).then(|| new.untranslated.clone()),
            arrival: old.is_none_or(|old| old.arrival != new.arrival).then(|| new.arrival.clone()),
            repainted: repainted.into(),
        }
    }
}

/// A run's content, built up from differences alone, without any disk.
#[derive(Default)]
pub(super) struct WrittenContent {
    rules: RuleFiles,
    level_file: String,
    level: String,
    overrides: Vec<String>,
    untranslated: Untranslated,
    arrival: Arc<Arrival>,
    loader: Loader,
}

impl WrittenContent {
    /// Takes a difference in, and loads the result.
    pub fn apply(&mut self, difference: &Difference) -> Result<Setup, Problem> {
        let misfit =
            |name: &str| Problem::in_file(Path::new(name), "this change was made to another version of the file");
        for (name, patch) in &difference.rule_files {
            let old = self.rules.files.remove(name).unwrap_or_default();
            if let Some(patch) = patch {
                let new = patch.apply(&old).ok_or_else(|| misfit(name))?;
                self.rules.files.insert(name.clone(), Bytes::from(new));
            }
            self.loader.forget_files();
        }
        if let Some(patch) = &difference.level {
            let new = patch.apply(self.level.as_bytes()).and_then(|bytes| String::from_utf8(bytes).ok());
            self.level = new.ok_or_else(|| misfit(&self.level_file))?;
        }
        replace_if_given(&mut self.rules.theme, &difference.theme);
        replace_if_given(&mut self.rules.mods, &difference.mods);
        replace_if_given(&mut self.level_file, &difference.level_file);
        replace_if_given(&mut self.overrides, &difference.overrides);
        replace_if_given(&mut self.untranslated, &difference.untranslated);
        replace_if_given(&mut self.arrival, &difference.arrival);
        strictly(|problems| self.load(problems)).map_err(|problems| first_error(problems, Path::new(&self.level_file)))
    }

    fn load(&mut self, problems: &Problems) -> Option<Setup> {
        let (files, theme) = self.rules.mount();
        self.loader.mods = self.rules.mods.iter().map(Into::into).collect();
        let rules = self.loader.rules(&files, &theme, problems)?;
        let source = Arc::new(Source { path: self.level_file.as_str().into(), text: self.level.clone() });
        let level = Scenario::read(&Node::parse(&source, problems)?, &rules.theme, problems);
        let setup = Setup { untranslated: self.untranslated.clone(), ..Setup::new(rules, level) };
        problems.at(&setup.level.at, setup.arriving(self.arrival.clone()).with_overrides(&self.overrides))
    }
}

fn replace_if_given<T: Clone>(value: &mut T, new: &Option<T>) {
    if let Some(new) = new {
        value.clone_from(new);
    }
}
