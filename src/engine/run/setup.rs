//! Rules and a level, loaded and ready to be run.

use crate::engine::content::arrival::Arrival;
use crate::engine::content::field;
use crate::engine::content::files::{self, Untranslated};
use crate::engine::content::scenario::Scenario;
use crate::engine::content::stable_hash::StableHash;
use crate::engine::content::theme::Theme;
use crate::engine::problem::Problems;
use crate::engine::script::Rules;
use crate::engine::world::Start;
use std::sync::Arc;

/// All the content of a run. It is cheap to clone.
#[derive(Clone)]
pub struct Setup {
    pub rules: Arc<Rules>,
    pub level: Arc<Scenario>,
    pub start: Arc<Start>,
    /// `SETTING=VALUE` and `KIND.TUNING=VALUE`, already applied.
    pub overrides: Vec<String>,
    pub untranslated: Untranslated,
    pub arrival: Arc<Arrival>,
}

impl Setup {
    pub fn new(rules: Arc<Rules>, level: Scenario) -> Self {
        Self {
            start: Arc::new(Start::new(&level, &rules.theme)),
            rules,
            level: Arc::new(level),
            overrides: Vec::new(),
            untranslated: Untranslated::new(),
            arrival: Arc::default(),
        }
    }

    pub fn theme(&self) -> &Theme {
        &self.rules.theme
    }

    /// The name of the level's file, by which a campaign knows it.
    pub fn level_name(&self) -> String {
        files::stem(self.level.path())
    }

    /// The same, entered with something carried in.
    pub fn arriving(&self, arrival: impl Into<Arc<Arrival>>) -> Self {
        Self { arrival: arrival.into(), ..self.clone() }
    }

    /// The same with `SETTING=VALUE` and `KIND.TUNING=VALUE` applied.
    pub fn with_overrides(&self, overrides: &[String]) -> Result<Self, String> {
        if overrides.is_empty() {
            return Ok(self.clone());
        }
        let mut level = (*self.level).clone();
        let mut tuned = None;
        for entry in overrides {
            let (name, value) =
                entry.split_once('=').ok_or(format!("write `{entry}` as `SETTING=VALUE` or `KIND.TUNING=VALUE`"))?;
            match name.trim().split_once('.') {
                Some((kind, tuning)) => {
                    tuned.get_or_insert_with(|| self.theme().clone()).set_tuning(kind, tuning, value.trim())?
                }
                None => level.set(self.theme(), name.trim(), value.trim())?,
            }
        }
        // The scripts are the ones that were checked already, so compiling them again finds nothing new.
        let rules = tuned.map_or_else(|| self.rules.clone(), |theme| Rules::compile(theme, &Problems::default()));
        let overrides = [&self.overrides, overrides].concat();
        let (untranslated, arrival) = (self.untranslated.clone(), self.arrival.clone());
        Ok(Self { overrides, untranslated, arrival, ..Self::new(rules, level) })
    }

    /// Roughly the memory that it holds beyond what it shares with an `earlier` version.
    pub fn bytes_beyond(&self, earlier: &Self) -> usize {
        const RULES_BYTES: usize = 400 << 10;
        let rules = if Arc::ptr_eq(&self.rules, &earlier.rules) { 0 } else { RULES_BYTES };
        if Arc::ptr_eq(&self.level, &earlier.level) {
            return rules;
        }
        let (own, theirs) = (&self.level.at.source, &earlier.level.at.source);
        let text = if Arc::ptr_eq(own, theirs) { 0 } else { own.text.len() };
        // The level and its start each hold the cells.
        rules + text + 2 * self.start.world.bytes_beyond(&earlier.start.world)
    }

    /// Whether both are the same version of the same files.
    pub fn same(&self, other: &Self) -> bool {
        self.theme().is_same(other.theme())
            && self.level.path() == other.level.path()
            && (Arc::ptr_eq(&self.level, &other.level) || self.level.at.source.text == other.level.at.source.text)
            && self.overrides == other.overrides
            && (Arc::ptr_eq(&self.arrival, &other.arrival) || self.arrival == other.arrival)
    }

    /// A hash of the rules, the level, the overrides and the arrival. It is the same wherever their files lie, and in every language.
    pub fn identity(&self) -> u64 {
        let theme = self.theme();
        let mut level = (*self.level).clone();
        for (name, original) in &self.untranslated {
            if let Some(index) = field::position(&theme.settings, name) {
                level.settings[index] = original.as_str().into();
            }
        }
        let goals = theme.settings.iter().zip(&level.settings).filter(|(field, _)| field.goal);
        let start = StableHash::default().number(theme.identity).number(level.version(theme));
        let hash = goals.fold(start, |hash, (_, value)| value.hash(hash));
        let arrival = (!self.arrival.is_empty()).then(|| serde_json::json!(self.arrival).to_string());
        self.overrides.iter().chain(&arrival).fold(hash, |hash, entry| hash.text(entry)).finish()
    }

    /// The settings by which this level sets a goal.
    pub fn goals(&self) -> impl Iterator<Item = &field::Field> {
        let settings = self.theme().settings.iter().zip(&self.level.settings);
        settings.filter(|(field, value)| field.goal && field.default != **value).map(|(field, _)| field)
    }

    /// The numbers of people that this level suits.
    pub fn party_sizes(&self) -> &[u8] {
        self.theme().party.as_ref().map_or(&[1], |party| party.sizes(&self.level.settings))
    }
}
