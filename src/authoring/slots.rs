//! Places in a theme's text, and the files that they name.

use super::edit::toml_text;
use crate::engine::content::files::Files;
use crate::engine::content::node::Node;
use crate::engine::content::sprite::Sprite;
use crate::engine::content::theme::{Kind, Theme};
use crate::engine::content::value::Value;
use std::sync::Arc;

use std::path::{Path, PathBuf};
use toml_edit::DocumentMut;

/// A place in a theme, as its keys: `["kinds", NAME, "sprite"]`.
pub type Slot = Vec<String>;

/// The keys of a kind that name a picture.
pub const PICTURE_KEYS: [&str; 3] = ["sprite", "editor_sprite", "edges"];

pub fn slot(keys: &[&str]) -> Slot {
    keys.iter().map(|key| (*key).to_owned()).collect()
}

pub fn node_at<'a>(theme: &'a Theme, slot: &[String]) -> Option<&'a Node> {
    theme.node.find(slot)
}

/// Writes a value into a theme's text; `None` takes the key out.
pub fn set(document: &mut DocumentMut, slot: &[String], value: Option<&Value>) -> Result<(), String> {
    let (key, tables) = slot.split_last().ok_or("nothing is named")?;
    let tables: Vec<&str> = tables.iter().map(String::as_str).collect();
    toml_text::set(toml_text::table_at(document, &tables)?, key, value.and_then(Value::to_toml));
    Ok(())
}

pub fn names_a_script(slot: &[String]) -> bool {
    let keys: Vec<&str> = slot.iter().map(String::as_str).collect();
    matches!(keys[..], ["script"] | ["solver", "script"] | ["modules", _] | ["kinds", _, "script"])
}

/// The folder of a project that the file in a slot lies under.
pub fn folder_of(slot: &[String]) -> &'static str {
    if names_a_script(slot) { "scripts" } else { "assets" }
}

fn file_name_at<'a>(theme: &'a Theme, slot: &[String]) -> Option<&'a Node> {
    let node = node_at(theme, slot)?;
    Some(node.get("file").unwrap_or(node)).filter(|file| file.as_text().is_some())
}

pub fn file_of(files: &Files, theme: &Theme, slot: &[String]) -> Option<PathBuf> {
    let name = file_name_at(theme, slot)?;
    files.find(&files.project_of(&name.at.source.path), folder_of(slot), name.as_text()?).ok()
}

/// Every slot that names a script or a picture.
pub fn file_slots(theme: &Theme) -> Vec<Slot> {
    let mut slots = Vec::new();
    for kind in &theme.kinds {
        slots.push(slot(&["kinds", &kind.name, "script"]));
        slots.extend(PICTURE_KEYS.map(|key| slot(&["kinds", &kind.name, key])));
    }
    slots.extend([slot(&["script"]), slot(&["solver", "script"])]);
    slots.extend(theme.modules.keys().map(|name| slot(&["modules", name])));
    slots.extend(theme.sprites.keys().map(|name| slot(&["sprites", name])));
    slots.retain(|slot| file_name_at(theme, slot).is_some());
    slots
}

pub fn naming(files: &Files, theme: &Theme, path: &Path) -> impl Iterator<Item = Slot> {
    file_slots(theme).into_iter().filter(move |slot| file_of(files, theme, slot).as_deref() == Some(path))
}

/// The labels of the other kinds that use the file in a kind's slot, or the same tiles of it, and so change with it.
pub fn sharers(files: &Files, theme: &Theme, slot: &[String]) -> Vec<String> {
    let ([_, name, _], Some(own)) = (slot, file_of(files, theme, slot)) else { return Vec::new() };
    let of_file = |sprite: &Sprite| sprite.path.as_ref() == Some(&own);
    let owner = theme.kinds.iter().filter(|kind| kind.name == *name);
    let painted: Vec<_> = owner.flat_map(Kind::sprites).filter(|sprite| of_file(sprite)).collect();
    let uses_it = |kind: &&Kind| {
        kind.script.as_ref().is_some_and(|script| script.path == own)
            || kind.sprites().any(|sprite| painted.iter().any(|own| own.overlaps(sprite)))
    };
    theme.kinds.iter().filter(|kind| kind.name != *name).filter(uses_it).map(|kind| kind.label.clone()).collect()
}

pub fn sprite_at<'a>(theme: &'a Theme, slot: &[String]) -> Option<&'a Arc<Sprite>> {
    let [_, kind, key] = slot else { return theme.sprites.get(slot.get(1).filter(|_| slot[0] == "sprites")?) };
    let kind = &theme[theme.kind_named(kind)?];
    match key.as_str() {
        "edges" => kind.edges.as_ref()?.sprite.as_ref(),
        "editor_sprite" => kind.editor_sprite.as_ref(),
        _ => (key == "sprite").then_some(&kind.sprite),
    }
}
