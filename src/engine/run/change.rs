//! What changes a run between ticks, as plain values: edits, toggles, new rules, and events fired by hand.

use super::Setup;
use crate::engine::content::arrival::Arrival;
use crate::engine::content::files::Untranslated;
use crate::engine::content::grid::CellPos;
use crate::engine::content::rule_files::RuleFiles;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A cell, by its layer.
pub type LayerCell = (usize, CellPos);

/// One entry of a journal that is not a tick's input. Replays store it as JSON, so its shape is a promise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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
#[serde(default, deny_unknown_fields)]
pub struct Difference {
    /// The name of another theme's file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub theme: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mods: Option<Vec<String>>,
    /// By their names in `RuleFiles`; `None` takes a file out.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub rule_files: BTreeMap<String, Option<Patch>>,
    /// The name of the level's file, which names a level that has no name of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level_file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<Patch>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overrides: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub untranslated: Option<Untranslated>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arrival: Option<Arc<Arrival>>,
    /// Cells that are taken from the level even where it has not changed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub repainted: Vec<LayerCell>,
}

/// A file's new contents: the old ones with the middle replaced.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Patch {
    kept_at_start: usize,
    kept_at_end: usize,
    #[serde(flatten)]
    middle: Middle,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Middle {
    Text(String),
    Base64(String),
}

impl From<&[u8]> for Middle {
    fn from(bytes: &[u8]) -> Self {
        str::from_utf8(bytes)
            .map_or_else(|_| Self::Base64(BASE64_STANDARD.encode(bytes)), |text| Self::Text(text.into()))
    }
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

    pub(super) fn whole(new: &[u8]) -> Self {
        Self { kept_at_start: 0, kept_at_end: 0, middle: new.into() }
    }

    /// `None` when it was made for other contents.
    pub(super) fn apply(&self, old: &[u8]) -> Option<Vec<u8>> {
        let (start, rest) = old.split_at_checked(self.kept_at_start)?;
        let end = &rest[rest.len().checked_sub(self.kept_at_end)?..];
        Some(match &self.middle {
            Middle::Text(text) => [start, text.as_bytes(), end].concat(),
            Middle::Base64(digits) => [start, &BASE64_STANDARD.decode(digits).ok()?, end].concat(),
        })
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

    /// All of some content but the files of its rules.
    pub fn beside_files(setup: &Setup) -> Self {
        let rules = &setup.theme().files;
        Self {
            theme: Some(rules.theme.clone()),
            mods: Some(rules.mods.clone()),
            level_file: Some(level_file(setup)),
            level: Some(Patch::whole(setup.level.at.source.text.as_bytes())),
            overrides: Some(setup.overrides.clone()),
            untranslated: Some(setup.untranslated.clone()),
            arrival: Some(setup.arrival.clone()),
            ..Self::default()
        }
    }

    /// Roughly its size when written down.
    pub fn bytes(&self) -> usize {
        let patches = self.rule_files.values().flatten().chain(&self.level);
        let middle = |Patch { middle: Middle::Text(text) | Middle::Base64(text), .. }: &Patch| text.len();
        patches.map(middle).sum::<usize>() + self.repainted.len() * size_of::<LayerCell>()
    }
}
