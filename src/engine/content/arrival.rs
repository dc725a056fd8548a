//! What a level begins with besides its own file: what was carried in, and how the levels before it were left.

use super::field;
use super::held::Held;
use super::node::Reader;
use super::theme::Theme;
use super::value::Value;
use crate::engine::problem::unknown;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use std::collections::BTreeMap;
use std::sync::Arc;

/// All by names, so that it outlasts a change of rules. The default is a level that is played by itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Arrival {
    /// The vars that `carry`.
    pub carried: BTreeMap<String, Json>,
    /// The `id` of the object where the followed one arrives.
    pub at: Option<String>,
    /// What was held on leaving through a door, so that it does not count as pressed again.
    pub held: Held,
    /// The levels that are remembered, by the names of their files.
    pub left: BTreeMap<String, Arc<LeftLevel>>,
}

/// A level as it was left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LeftLevel {
    /// Of the level as it was written then.
    pub version: u64,
    /// As `World::save` gives it.
    pub world: Json,
}

/// The place of a var that carries.
fn carrying(theme: &Theme, name: &str) -> Result<usize, String> {
    let known = || theme.vars.iter().filter(|var| var.carry).map(|var| &var.name);
    let found = field::position(&theme.vars, name).filter(|&var| theme.vars[var].carry);
    found.ok_or_else(|| unknown("var with `carry = true` named", name, known()))
}

impl Arrival {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Reads its keys in a replay or a rule test. `level` is the name of that level's file.
    pub fn read(table: &mut Reader<'_>, level: &str) -> Self {
        let problems = table.problems;
        let carried = table.entries("carried").into_iter().map(|(name, node)| (name.into(), node.value().to_json()));
        let held = table.entries("held").into_iter();
        let held =
            held.filter_map(|(word, node)| Some((word.to_owned(), node.int(1..=u32::MAX.into(), problems)? as u32)));
        let damaged = |error: serde_json::Error| format!("this level's state is damaged ({error}); record it again");
        let left = table.parsed("left", |text| serde_json::from_str(text).map_err(damaged));
        Self {
            carried: carried.collect(),
            at: table.text("at"),
            held: held.collect::<BTreeMap<_, _>>().into(),
            left: left.map(|left| (level.into(), left)).into_iter().collect(),
        }
    }

    /// The keys that `read` reads, for an arrival that has been cut down to one level.
    pub fn to_toml(&self) -> Vec<(&'static str, toml_edit::Value)> {
        let held = BTreeMap::from(self.held.clone()).into_iter().map(|(word, ticks)| (word, i64::from(ticks).into()));
        let carried = self.carried.iter().map(|(name, json)| (name.clone(), Value::from_json(json)));
        let unless_empty = |entries: Vec<(String, Value)>| (!entries.is_empty()).then(|| Value::record(entries));
        let left = self.left.values().next().and_then(|left| serde_json::to_string(left).ok());
        let keys = [
            ("carried", unless_empty(carried.collect())),
            ("at", self.at.as_deref().map(Value::from)),
            ("held", unless_empty(held.collect())),
            ("left", left.map(Value::from)),
        ];
        keys.into_iter().filter_map(|(key, value)| Some((key, value?.to_toml()?))).collect()
    }

    /// Without what only other levels would use.
    pub fn for_level(&self, level: &str, theme: &Theme) -> Self {
        let mut own = self.clone();
        own.left.retain(|name, _| name == level);
        own.carried.retain(|name, _| carrying(theme, name).is_ok());
        own
    }

    /// Adds `VAR=VALUE`, as `--carry` gives it.
    pub fn carry(&mut self, entry: &str, theme: &Theme) -> Result<(), String> {
        let (name, value) = entry.split_once('=').ok_or(format!("write `{entry}` as `VAR=VALUE`"))?;
        let value = theme.vars[carrying(theme, name.trim())?].parse(value.trim())?;
        self.carried.insert(name.trim().into(), value.to_json());
        Ok(())
    }

    /// Fails if something that an author wrote would not be carried in.
    pub fn check(&self, theme: &Theme) -> Result<(), String> {
        for (name, json) in &self.carried {
            theme.vars[carrying(theme, name)?].accept(Value::from_json(json))?;
        }
        Ok(())
    }

    /// The values that suit a theme's vars, by their places.
    pub fn values(&self, theme: &Theme) -> impl Iterator<Item = (usize, Value)> {
        self.carried.iter().filter_map(|(name, json)| {
            let var = carrying(theme, name).ok()?;
            Some((var, theme.vars[var].accept(Value::from_json(json)).ok()?))
        })
    }
}
