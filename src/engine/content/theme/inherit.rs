//! `extends` and `like`: merges a theme's file over the ones that it builds on.

use super::{Theme, mods};
use crate::engine::content::field::long_form;
use crate::engine::content::files::{self, Files};
use crate::engine::content::keys;
use crate::engine::content::node::{Data, Node, newer_format};
use crate::engine::content::stable_hash::StableHash;
use crate::engine::content::text;
use crate::engine::content::value::Value;
use crate::engine::limits;
use crate::engine::problem::{Problems, unknown};
use indexmap::IndexMap;
use std::path::{Path, PathBuf};

type Table = IndexMap<String, Node>;

/// A theme's tables, laid over those of the themes that it extends.
pub struct Merged {
    pub node: Node,
    pub chain: Vec<PathBuf>,
    /// The mods that were laid over those.
    pub mods: Vec<mods::Laid>,
    /// Every tag that any theme in the chain used, so that scripts stay valid when a carrier loses one.
    pub tags: Vec<String>,
    /// The names of the themes that it extends, none of which it may pass for.
    pub inherited_names: Vec<String>,
    pub hash: StableHash,
}

/// A theme's file and those that it extends, with their tables.
pub fn chain_of(files: &Files, path: &Path, problems: &Problems) -> Option<(Vec<PathBuf>, Vec<Node>)> {
    let mut chain = vec![path.to_path_buf()];
    let mut nodes = Vec::new();
    loop {
        let path = chain.last()?.clone();
        let node = Node::load(files, &path, problems)?;
        if let Some(format) = node.get("format") {
            let too_new = format.value().as_int().filter(|&version| version > limits::FORMAT);
            problems.at(&format.at, too_new.map_or(Ok(()), |version| Err(newer_format(version))))?;
        }
        node.reader(problems).format();
        let parent = node.get("extends").cloned();
        nodes.push(node);
        let Some(parent) = parent else { break };
        let found = find_parent(files, &path, parent.text(problems)?, &chain);
        chain.push(problems.at(&parent.at, found)?);
    }
    Some((chain, nodes))
}

pub fn resolve(files: &Files, path: &Path, mods: &[PathBuf], problems: &Problems) -> Option<Merged> {
    let (chain, nodes) = chain_of(files, path, problems)?;
    let (mods, overlays) = mods::read(files, &chain, mods, problems)?;
    let hash =
        overlays.iter().rev().chain(&nodes).fold(StableHash::default(), |hash, node| hash.text(&node.at.source.text));
    let name = |(node, path): (&Node, &PathBuf)| {
        node.get("name").and_then(Node::as_text).map_or_else(|| text::title(&files::stem(path)), String::from)
    };
    let inherited_names = nodes.iter().zip(&chain).skip(1).map(name).collect();
    let node = nodes.first()?.with(Data::Table(Table::new()));
    let mut merged = Merged { node, chain, mods, tags: Vec::new(), inherited_names, hash };
    for node in nodes.into_iter().rev() {
        merged.node.table_mut()?.shift_remove("name");
        apply(merged.node.table_mut()?, node, &mut merged.tags, problems);
    }
    for node in overlays {
        apply(merged.node.table_mut()?, node, &mut merged.tags, problems);
    }
    Some(merged)
}

fn find_parent(files: &Files, path: &Path, name: &str, chain: &[PathBuf]) -> Result<PathBuf, String> {
    let mut found = Theme::find(files, &files.project_of(path), name)?;
    if found == path {
        found = Theme::find(files, files.builtin(), name)
            .map_err(|_| format!("this theme extends itself, and there is no built-in `{name}`; name another theme"))?;
    }
    if chain.contains(&found) {
        let ring: Vec<String> = chain.iter().chain([&found]).map(|path| files::stem(path)).collect();
        return Err(format!("`extends` goes round in a ring: {}; remove one link", ring.join(" → ")));
    }
    if chain.len() >= limits::EXTENDS_DEPTH {
        return Err(format!("`extends` is over the limit of {} themes in a row", limits::EXTENDS_DEPTH));
    }
    Ok(found)
}

fn apply(base: &mut Table, mut theme: Node, tags: &mut Vec<String>, problems: &Problems) {
    for (key, node) in theme.table_mut().map(std::mem::take).unwrap_or_default() {
        match key.as_str() {
            "tags" => tags.extend(node.one_or_many().iter().filter_map(|tag| tag.text(problems)).map(str::to_owned)),
            "kinds" => {
                let kinds = base.entry(key).or_insert_with(|| node.with(Data::Table(Table::new())));
                if let Some(kinds) = kinds.table_mut() {
                    apply_kinds(kinds, &node, problems);
                    let carried = kinds.values().filter_map(|kind| kind.get("tags")).flat_map(Node::one_or_many);
                    tags.extend(carried.filter_map(Node::as_text).map(str::to_owned));
                }
            }
            _ => merge_key(base, key, node),
        }
    }
}

/// Lays `node` over what `table` has under `key`, in the way that suits the key.
fn merge_key(table: &mut Table, key: String, node: Node) {
    let Some(old) = table.get_mut(&key) else {
        table.insert(key, node);
        return;
    };
    match key.as_str() {
        "settings" | "vars" | "tuning" | "state" => merge_each(old, node, merge_declaration),
        "sprites" | "sounds" | "tracks" | "fonts" => merge_each(old, node, merge_asset),
        "sprite" | "editor_sprite" | "edges" => merge_asset(old, node),
        _ => merge_plain(old, node),
    }
}

fn merge_each(old: &mut Node, mut new: Node, merge: fn(&mut Node, Node)) {
    let (Some(old_entries), Some(new_entries)) = (old.table_mut(), new.table_mut()) else {
        *old = new;
        return;
    };
    for (key, node) in std::mem::take(new_entries) {
        match old_entries.get_mut(&key) {
            Some(old) => merge(old, node),
            None => drop(old_entries.insert(key, node)),
        }
    }
}

fn merge_plain(old: &mut Node, new: Node) {
    merge_each(old, new, merge_plain);
}

/// A bare value replaces the default and keeps the rest, the type included.
fn merge_declaration(old: &mut Node, new: Node) {
    *old = long_form(old);
    let was_float = old.get("default").is_some_and(|default| matches!(default.value(), Value::Float(_)));
    let float = old.with(Data::Plain("float".into()));
    if let Some(table) = old.table_mut().filter(|_| was_float) {
        table.entry("type".into()).or_insert(float);
    }
    merge_each(old, long_form(&new), |old, new| *old = new);
}

/// Another file is another asset, whose layout need not be the old one's.
fn merge_asset(old: &mut Node, new: Node) {
    if ["file", "wave", "voices"].iter().any(|key| new.get(key).is_some()) || !new.is_table() {
        *old = new;
        return;
    }
    *old = old.as_table_of("file");
    merge_plain(old, new);
}

fn apply_kinds(kinds: &mut Table, given: &Node, problems: &Problems) {
    let given: IndexMap<&str, &Node> = given.entries(problems).collect();
    if let Some((_, node)) =
        given.iter().filter(|(name, _)| !kinds.contains_key(**name)).nth(limits::KINDS - kinds.len())
    {
        return problems.error(&node.key_at, format!("this is over the limit of {} kinds in a theme", limits::KINDS));
    }
    take_over(kinds, &given, "glyph", |a, b| a == b);
    take_over(kinds, &given, "shortcut", keys::same_key);
    for (name, node) in &given {
        kinds.entry((*name).to_owned()).or_insert_with(|| node.with(Data::Table(Table::new())));
    }
    // A kind waits for the one that it is like, so the order in the file does not matter.
    let mut waiting = given;
    while !waiting.is_empty() {
        let waits =
            |name: &str, node: &Node| like(node).is_some_and(|model| model != name && waiting.contains_key(model));
        let ready = waiting.iter().position(|(name, node)| !waits(name, node));
        let Some((name, node)) = waiting.shift_remove_index(ready.unwrap_or(0)) else { break };
        if let Some(model) = node.get("like").filter(|_| ready.is_none() || like(node) == Some(name)) {
            problems.error(&model.at, format!("`like` goes round in a ring from `{name}`; remove one link"));
        }
        apply_kind(kinds, name, node, problems);
    }
}

/// Takes a key from each inherited kind whose value for it one of the `given` kinds claims.
fn take_over(kinds: &mut Table, given: &IndexMap<&str, &Node>, key: &str, same: fn(&str, &str) -> bool) {
    for claimed in given.values().filter_map(|kind| kind.get(key)?.as_text()) {
        for kind in kinds.values_mut().filter_map(Node::table_mut) {
            if kind.get(key).and_then(Node::as_text).is_some_and(|own| same(own, claimed)) {
                kind.shift_remove(key);
            }
        }
    }
}

fn like(kind: &Node) -> Option<&str> {
    kind.get("like")?.as_text()
}

fn apply_kind(kinds: &mut Table, name: &str, given: &Node, problems: &Problems) {
    const NOT_COPIED: [&str; 4] = ["glyph", "shortcut", "name", "hidden"];
    let model = given.get("like").and_then(|like| {
        let model = like.text(problems)?;
        problems.at(&like.at, kinds.get(model).cloned().ok_or_else(|| unknown("kind", model, kinds.keys())))
    });
    let Some(kind) = kinds.get_mut(name).and_then(Node::table_mut) else { return };
    if let Some(Data::Table(model)) = model.map(|model| model.data) {
        kind.retain(|key, _| NOT_COPIED.contains(&key.as_str()));
        kind.extend(model.into_iter().filter(|(key, _)| !NOT_COPIED.contains(&key.as_str())));
    }
    for (key, node) in given.entries(problems).filter(|(key, _)| !["add_tags", "remove_tags"].contains(key)) {
        merge_key(kind, key.to_owned(), node.clone());
    }
    for (key, adding) in [("add_tags", true), ("remove_tags", false)] {
        let Some(change) = given.get(key) else { continue };
        let mut tags = kind.get("tags").map(|tags| tags.one_or_many().to_vec()).unwrap_or_default();
        for tag in change.one_or_many() {
            let Some(text) = tag.text(problems) else { continue };
            if !adding && tags.iter().all(|own| own.as_text() != Some(text)) {
                problems.warn(&tag.at, unknown("tag on this kind named", text, tags.iter().filter_map(Node::as_text)));
            }
            tags.retain(|own| own.as_text() != Some(text));
            tags.extend(adding.then(|| tag.clone()));
        }
        kind.insert("tags".into(), change.with(Data::List(tags)));
    }
}
