//! What forms do: setting a key, and adding and removing the entries of a theme's tables.

use super::Workspace;
use super::new_kinds::free_glyph;
use crate::authoring::edit::toml_text;
use crate::authoring::forms::{Form, Holds};
use crate::authoring::project::differences::WayBack;
use crate::authoring::project::uses;
use crate::authoring::slots;
use crate::authoring::slots::{Slot, slot};
use crate::engine::content::campaign;
use crate::engine::content::text;
use crate::engine::content::theme::Theme;
use crate::engine::content::value::Value;
use std::path::Path;
use toml_edit::{DocumentMut, Item, TableLike};

/// What undo calls a change to a key.
pub(super) fn label_for(slot: &[String]) -> String {
    let name = slot.iter().rfind(|key| *key != "default" && key.parse::<usize>().is_err());
    text::title(name.map_or("", String::as_str))
}

/// The tables of a level that give an object of a kind its state.
fn pieces_of<'a>(level: &'a mut DocumentMut, is_wanted: &dyn Fn(&str) -> bool) -> Vec<&'a mut dyn TableLike> {
    let mut pieces: Vec<&mut dyn TableLike> = Vec::new();
    for (key, item) in level.iter_mut() {
        match (key.get(), item) {
            ("legend", legend) => {
                let entries = legend.as_table_like_mut().into_iter().flat_map(|legend| legend.iter_mut());
                pieces.extend(entries.filter_map(|(_, piece)| piece.as_table_like_mut()));
            }
            ("objects", Item::ArrayOfTables(tables)) => {
                pieces.extend(tables.iter_mut().map(|own| own as &mut dyn TableLike))
            }
            ("objects", Item::Value(toml_edit::Value::Array(items))) => {
                pieces
                    .extend(items.iter_mut().filter_map(|own| Some(own.as_inline_table_mut()? as &mut dyn TableLike)));
            }
            _ => {}
        }
    }
    pieces.retain(|piece| piece.get("kind").and_then(Item::as_str).is_some_and(is_wanted));
    pieces
}

/// Takes out of a level what it says about an entry that its theme has lost.
fn forget_in_level(level: &mut DocumentMut, theme: &Theme, entry: &[&str]) {
    let mut remove = |table: &str, key: &str| {
        drop(level.get_mut(table).and_then(Item::as_table_like_mut).map(|own| own.remove(key)))
    };
    match *entry {
        ["layers", layer] => remove("map", layer),
        ["settings", setting] => remove("settings", setting),
        ["tracks", track] if level.get("music").and_then(Item::as_str) == Some(track) => drop(level.remove("music")),
        ["kinds", _, "state", field] => {
            let lacks_it = |kind: &str| {
                theme.kind_named(kind).is_some_and(|kind| theme[kind].field_names().all(|own| own != field))
            };
            for piece in pieces_of(level, &lacks_it) {
                piece.remove(field);
            }
        }
        _ => {}
    }
    level.retain(|_, item| !item.is_none());
}

/// A `Value` has its keys in the order of the alphabet, but a sprite's first pose is the one that it falls back on.
fn keep_order_of_poses(document: &mut DocumentMut, slot: &[String], before: &Theme) -> Option<()> {
    let at = slot.get(..if slot.first()? == "kinds" { 3 } else { 2 })?;
    let old = &slots::sprite_at(before, at)?.rows;
    let sprite = at.iter().try_fold(document.as_item_mut(), |item, key| item.as_table_like_mut()?.get_mut(key))?;
    let rows = sprite.as_table_like_mut()?.get_mut("rows")?.as_inline_table_mut()?;
    let place = |pose: &toml_edit::Key| old.iter().position(|own| own == pose.get()).unwrap_or(old.len());
    if !rows.iter().map(|(pose, _)| place(&pose.into())).is_sorted() {
        rows.sort_values_by(|a, _, b, _| place(a).cmp(&place(b)));
        rows.fmt();
    }
    Some(())
}

impl Workspace {
    pub(super) fn write_key(
        &mut self,
        label: &str,
        path: &Path,
        slot: &[String],
        value: Option<&Value>,
    ) -> Result<(), String> {
        let form = Form::read(self.files(), path).ok_or("this file is not valid TOML; fix its text first")?;
        let mut document = toml_text::parse(form.text())?;
        form.write(&mut document, slot, value)?;
        if let Ok(theme) = self.theme() {
            keep_order_of_poses(&mut document, slot, &theme);
        }
        self.documents.edit(label, path, &document.to_string());
        Ok(())
    }

    pub(super) fn set_in_theme(&mut self, label: &str, slot: &[String], value: Option<&Value>) -> Result<(), String> {
        let path = self.own_theme(label)?;
        let mut keys = vec![(slot.to_vec(), value.cloned())];
        keys.extend(Form::read(self.files(), &path).map(|form| form.along_with(slot, value)).unwrap_or_default());
        for (slot, value) in keys {
            self.write_key(label, &path, &slot, value.as_ref())?;
        }
        // The next part of the same edit builds on the theme as it is now.
        self.sync();
        Ok(())
    }

    pub(super) fn set_in_file(&mut self, path: &Path, at: &[String], value: Option<&Value>) -> Result<(), String> {
        let (label, path) = (label_for(at), self.own_file(path)?);
        self.write_key(&label, &path, at, value)?;
        // A title or an ending is not one of the levels.
        if campaign::is_campaign(&path)
            && let Some(name) = value.and_then(Value::as_text).filter(|_| at == ["title"] || at == ["ending"])
            && let Some((_, text)) =
                uses::campaign_without(self.files(), &path.with_file_name(format!("{name}.toml")), false)
        {
            self.documents.edit(&label, &path, &text);
        }
        Ok(())
    }

    pub(super) fn add_entry(&mut self, at: &[String], value: Value) -> Result<(), String> {
        let label = format!("Add {}", at.last().map_or("", String::as_str));
        let theme = self.theme()?;
        let within = |key: &str| -> Slot { [at, &slot(&[key])].concat() };
        match at.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["layers", layer] => self.add_layer(&label, &theme, layer),
            ["modules", _] => self.make_file(&label, at, None),
            ["sprites", _] => self.make_file(&label, &within("file"), None),
            ["starters", _] => self.set_in_theme(&label, &within("like"), Some(&theme.kinds[0].name.clone().into())),
            _ => self.set_in_theme(&label, at, Some(&value)),
        }
    }

    /// It goes on top, and is filled with a new kind that shows nothing.
    fn add_layer(&mut self, label: &str, theme: &Theme, layer: &str) -> Result<(), String> {
        let names = ["nothing".to_owned(), format!("no_{layer}")].into_iter();
        let mut names = names.chain((2..).map(|number| format!("no_{layer}_{number}")));
        let blank = names.find(|name| !theme.tags.contains_key(name)).unwrap_or_default();
        let is_space_free = theme.kinds.iter().all(|kind| kind.glyph != Some(' '));
        let glyph = if is_space_free { Some(' ') } else { free_glyph(theme, &blank) };
        let depth = theme.layers.iter().map(|layer| layer.depth as i64 + 1).max().unwrap_or(0);
        let path = self.own_theme(label)?;
        let keys: [(Slot, Value); 6] = [
            (slot(&["layers", layer, "default"]), blank.as_str().into()),
            (slot(&["layers", layer, "depth"]), depth.into()),
            (slot(&["kinds", &blank, "help"]), format!("An empty place on the layer {layer}").into()),
            (slot(&["kinds", &blank, "glyph"]), glyph.map(String::from).into()),
            (slot(&["kinds", &blank, "layer"]), layer.into()),
            (slot(&["kinds", &blank, "sprite"]), false.into()),
        ];
        keys.iter().try_for_each(|(slot, value)| self.write_key(label, &path, slot, Some(value)))
    }

    pub(super) fn remove_entry(&mut self, at: &[String]) -> Result<(), String> {
        let keys: Vec<&str> = at.iter().map(String::as_str).collect();
        let label = format!("Remove {}", keys.last().unwrap_or(&""));
        let theme = self.theme()?;
        if matches!(keys[..], ["layers", _]) && theme.layers.len() == 1 {
            return Err("a game needs a layer; add another first".into());
        }
        let path = self.own_theme(&label)?;
        let project = self.files().project_of(&path);
        let levels = uses::dependents(self.files(), &project, &path);
        let levels: Vec<_> = levels.iter().map(|setup| setup.level.path().to_path_buf()).collect();
        for named in Form::read(self.files(), &path).map(|form| naming(&form, at)).unwrap_or_default() {
            self.write_key(&label, &path, &named, None)?;
        }
        self.set_in_theme(&label, at, None)?;
        if Form::read(self.files(), &path).is_some_and(|form| form.node(at).is_some()) {
            return Ok(());
        }
        let theme = self.theme()?;
        for level in levels {
            let mut document = toml_text::parse(&self.documents.text(&level).unwrap_or_default())?;
            forget_in_level(&mut document, &theme, &keys);
            self.documents.edit(&label, &level, &document.to_string());
        }
        Ok(())
    }

    pub(super) fn revert(&mut self, ways: &[WayBack]) -> Result<(), String> {
        const LABEL: &str = "Back to the original";
        for way in ways {
            match way {
                WayBack::Key(theme, slot) => self.write_key(LABEL, theme, slot, None)?,
                WayBack::File(path, bytes) => self.documents.edit_bytes(LABEL, path, bytes.clone()),
            }
        }
        Ok(())
    }
}

/// The theme's own keys that name an entry, and mean nothing without it.
fn naming(form: &Form, entry: &[String]) -> Vec<Slot> {
    let [table, name] = entry else { return Vec::new() };
    let of_kinds = |key: &str| form.names(&slot(&["kinds"])).iter().map(|kind| slot(&["kinds", kind, key])).collect();
    let mut slots: Vec<Slot> = match table.as_str() {
        "layers" => of_kinds("layer"),
        "vars" => vec![slot(&["score"]), slot(&["win_bonus"])],
        "tracks" => vec![slot(&["music"])],
        "fonts" => vec![slot(&["font"]), slot(&["ask", "font"])],
        _ => Vec::new(),
    };
    let is_removed = matches!(form.holds(&entry[..1]), Some(Holds::Named(_))) && !form.is_inherited(entry);
    slots.retain(|slot| is_removed && form.written(slot).and_then(|node| node.as_text()) == Some(name));
    slots
}
