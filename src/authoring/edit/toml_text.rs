//! Changes single values in TOML text, leaving its comments, order and layout alone.

use crate::engine::content::campaign::{Campaign, Next, Stage};
use crate::engine::limits;
use toml_edit::{DocumentMut, Item, Table, TableLike};

pub fn parse(text: &str) -> Result<DocumentMut, String> {
    text.parse().map_err(|_| "this file is not valid TOML; fix it in a text editor first".into())
}

/// Sets a key, keeping the comment beside it. `None` removes it.
pub fn set(table: &mut dyn TableLike, key: &str, value: Option<toml_edit::Value>) {
    match (value, table.get_mut(key)) {
        (Some(mut value), Some(Item::Value(old))) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        (Some(value), _) => drop(table.insert(key, Item::Value(value))),
        (None, _) => drop(table.remove(key)),
    }
}

/// The table at a path of keys, made if it is not there.
pub fn table_at<'a>(document: &'a mut DocumentMut, path: &[&str]) -> Result<&'a mut dyn TableLike, String> {
    let mut table: &mut dyn TableLike = document.as_table_mut();
    for key in path {
        let mut new = Table::new();
        new.set_implicit(true);
        table = table
            .entry(key)
            .or_insert(Item::Table(new))
            .as_table_like_mut()
            .ok_or(format!("`{key}` should be a table"))?;
    }
    Ok(table)
}

/// A theme that changes nothing yet.
pub fn extending_theme(name: &str, parent: &str) -> String {
    let [name, parent] = [name, parent].map(toml_edit::Value::from);
    format!("format = {}\nname = {name}\nextends = {parent}\n", limits::FORMAT)
}

/// A stage in its shortest form.
pub fn stage_value(stage: &Stage) -> toml_edit::Value {
    let names: toml_edit::Value =
        if let [only] = &stage.scenarios[..] { only.into() } else { stage.scenarios.iter().collect() };
    let next = match &stage.next {
        Next::InOrder => None,
        Next::Named(name) => Some(name.into()),
        Next::End => Some(false.into()),
    };
    let extras = [
        ("start", (!stage.start).then(|| false.into())),
        ("intermission", stage.intermission.then(|| true.into())),
        ("lives_on_entering", stage.lives_on_entering.map(Into::into)),
        ("lives_on_winning", stage.lives_on_winning.map(Into::into)),
        ("lives_on_losing", stage.lives_on_losing.map(Into::into)),
        ("difficulty", (stage.difficulty > 1).then(|| i64::from(stage.difficulty).into())),
        ("remember", stage.remember.map(Into::into)),
        ("next", next),
    ];
    let extras: Vec<(&str, toml_edit::Value)> =
        extras.into_iter().filter_map(|(key, value)| Some((key, value?))).collect();
    if extras.is_empty() { names } else { [("scenario", names)].into_iter().chain(extras).collect() }
}

/// A campaign's text with what differs between `old` and `new` written in. Empty text makes a new file.
pub fn with_campaign(text: &str, old: &Campaign, new: &Campaign) -> Result<String, String> {
    let mut document = parse(text)?;
    let fresh = text.is_empty();
    let stages =
        |campaign: &Campaign| campaign.stages.iter().map(|stage| stage_value(stage).to_string()).collect::<Vec<_>>();
    let written = document.get("levels").and_then(Item::as_array).cloned().unwrap_or_default();
    let mut levels = toml_edit::Array::new();
    for stage in &new.stages {
        // A level takes the comment above it along when it moves.
        let before =
            old.stages.iter().position(|other| other.scenarios == stage.scenarios).and_then(|index| written.get(index));
        let prefix = before.and_then(|value| value.decor().prefix()?.as_str()).filter(|prefix| prefix.contains('\n'));
        levels.push_formatted(stage_value(stage).decorated(prefix.unwrap_or("\n    "), ""));
    }
    levels.set_trailing_comma(true);
    levels.set_trailing(written.trailing().as_str().filter(|end| end.contains('\n')).unwrap_or("\n"));
    let values: [(&str, bool, toml_edit::Value); 8] = [
        ("format", fresh, limits::FORMAT.into()),
        ("name", fresh || old.name != new.name, (&new.name).into()),
        ("description", old.description != new.description, (&new.description).into()),
        ("author", old.author != new.author, (&new.author).into()),
        ("lives", fresh || old.lives != new.lives, i64::from(new.lives).into()),
        ("most_lives", old.most_lives != new.most_lives, i64::from(new.most_lives.unwrap_or(999)).into()),
        ("extra_life_score", old.extra_life_score != new.extra_life_score, new.extra_life_score.into()),
        ("levels", fresh || stages(old) != stages(new), levels.into()),
    ];
    for (key, _, value) in values.into_iter().filter(|(_, changed, _)| *changed) {
        set(document.as_table_mut(), key, Some(value));
    }
    Ok(document.to_string())
}
