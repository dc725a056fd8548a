//! Edits to the open level's theme and its files. What is read-only is copied, and only differences are written.

use super::Workspace;
use crate::authoring::edit::frames::{self, Frames};
use crate::authoring::edit::toml_text;
use crate::authoring::slots::node_at;
use crate::authoring::{forms, slots};
use crate::engine::content::files::Bytes;
use crate::engine::content::node::Node;
use crate::engine::content::picture;
use crate::engine::content::theme::Theme;
use crate::engine::content::value::Value;
use crate::engine::content::{files, text};
use crate::engine::problem::Problems;
use std::path::{Path, PathBuf};
use toml_edit::DocumentMut;

impl Workspace {
    /// Changes the theme's file and perhaps others. `change` is given the project's folder.
    pub(super) fn edit_theme(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut Self, &mut DocumentMut, &Path) -> Result<(), String>,
    ) -> Result<(), String> {
        let path = self.own_theme(label)?;
        let mut document = toml_text::parse(&self.documents.text(&path).ok_or("the theme's file is gone")?)?;
        change(self, &mut document, &self.files().project_of(&path))?;
        self.documents.edit(label, &path, &document.to_string());
        // The next part of the same edit builds on the theme as it is now.
        self.sync();
        Ok(())
    }

    pub(super) fn set_sprite_keys(
        &mut self,
        label: &str,
        slot: &[String],
        keys: &[(&str, Value)],
    ) -> Result<(), String> {
        let mut entries = match node_at(&*self.theme()?, slot).map(Node::value).unwrap_or_default() {
            Value::Record(entries) => entries.iter().map(|(key, value)| (key.clone(), value.clone())).collect(),
            file => vec![("file".into(), file)],
        };
        entries.extend(keys.iter().map(|(key, value)| ((*key).into(), value.clone())));
        self.set_in_theme(label, slot, Some(&Value::record(entries)))
    }

    /// Where a read-only script or picture has its copy, once it has been edited.
    pub fn own_copy_of(&self, path: &Path) -> Option<PathBuf> {
        if !self.is_read_only(path) {
            return Some(path.into());
        }
        let name = path.strip_prefix(self.files().project_of(path)).ok()?;
        let copy = self.files().project_of(self.theme().ok()?.path()).join(name);
        (self.files().exists(&copy) && !self.is_read_only(&copy)).then_some(copy)
    }

    /// A read-only file becomes a copy that the theme names instead.
    pub(super) fn edit_file(&mut self, label: &str, path: &Path, bytes: Bytes) -> Result<(), String> {
        if !self.is_read_only(path) {
            self.documents.edit_bytes(label, path, Some(bytes));
            return Ok(());
        }
        let theme = self.theme()?;
        let name = path.strip_prefix(self.files().project_of(path)).map_err(|_| "this file lies in no project")?;
        self.edit_theme(label, |this, document, project| {
            // A name that the project's own theme has written finds the copy as it is.
            let is_inherited = |slot: &Vec<String>| {
                let file = node_at(&theme, slot).map(|node| node.get("file").unwrap_or(node));
                file.is_none_or(|file| this.files().project_of(&file.at.source.path) != project)
            };
            for slot in slots::naming(this.files(), &theme, path).filter(is_inherited) {
                slots::set(document, &slot, node_at(&theme, &slot).map(Node::value).as_ref())?;
            }
            this.documents.edit_bytes(label, &project.join(name), Some(bytes));
            Ok(())
        })
    }

    pub(super) fn add_file(
        &mut self,
        label: &str,
        slot: &[String],
        name: &str,
        bytes: Bytes,
        keys: &[(&str, Value)],
    ) -> Result<(), String> {
        self.edit_theme(label, |this, document, project| {
            let name = this.add_under_free_name(label, project, slots::folder_of(slot), name, bytes);
            let value = if keys.is_empty() {
                name.into()
            } else {
                Value::record(keys.iter().cloned().chain([("file", name.into())]))
            };
            forms::set(document, &forms::THEME, slot, Some(&value))
        })
    }

    /// Gives the name, which is neither the project's already nor that of a built-in file.
    pub(super) fn add_under_free_name(
        &mut self,
        label: &str,
        project: &Path,
        folder: &str,
        name: &str,
        bytes: Bytes,
    ) -> String {
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let mut names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}_{number}.{extension}")));
        let name = names.find(|name| self.files().find(project, folder, name).is_err()).unwrap_or_default();
        self.documents.edit_bytes(label, &project.join(folder).join(&name), Some(bytes));
        name
    }

    /// Gives a kind's slot `to` a copy of the file that `from` names, if it names one, laid out the same.
    pub(super) fn copy_file(
        &mut self,
        label: &str,
        theme: &Theme,
        from: &[String],
        to: &[String],
    ) -> Result<(), String> {
        let (Some(path), [_, kind, key]) = (slots::file_of(self.files(), theme, from), to) else { return Ok(()) };
        let bytes = self.files().read(&path).map_err(|problem| problem.message)?;
        let stem = if ["sprite", "script"].contains(&key.as_str()) { kind.clone() } else { format!("{kind}_{key}") };
        let name = format!("{stem}.{}", path.extension().unwrap_or_default().to_string_lossy());
        let written =
            node_at(theme, from).filter(|node| node.is_table()).map(|node| node.entries(&Problems::default()));
        let others = written.into_iter().flatten().filter(|(key, _)| *key != "file");
        let mut layout: Vec<(&str, Value)> = others.map(|(key, node)| (key, node.value())).collect();
        // Of a sheet, only the kind's own tiles are copied.
        if let Some(sprite) = slots::sprite_at(theme, from).filter(|sprite| frames::has_neighbours(sprite)) {
            let (pixels, keys) = Frames::of(sprite).laid_out()?;
            layout.retain(|(key, _)| *key != "transparent" && keys.iter().all(|(own, _)| own != key));
            layout.extend(keys);
            return self.add_file(label, to, &format!("{stem}.png"), picture::encode(&pixels).into(), &layout);
        }
        self.add_file(label, to, &name, bytes, &layout)
    }

    pub(super) fn unshare_file(&mut self, slot: &[String]) -> Result<(), String> {
        self.copy_file("Copy for this kind", &*self.theme()?, slot, slot)?;
        self.documents.mark_as_about_kinds();
        Ok(())
    }

    pub(super) fn new_theme(&mut self, name: &str) -> Result<(), String> {
        let parent = self.theme()?;
        let level = self.own_level()?;
        let project = self.files().project_of(&level);
        let wanted = text::slug(name).replace('-', "_");
        let wanted = if Theme::find(self.files(), &project, &wanted).is_ok() { format!("my_{wanted}") } else { wanted };
        let path = self.free_path(&project.join("themes"), &wanted);
        self.documents.edit("New theme", &path, &toml_text::extending_theme(name, &parent.id));
        self.use_theme("New theme", &files::stem(&path))
    }
}
