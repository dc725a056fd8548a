//! Duplicating, renaming and deleting a project's things. Each is one step to undo, however many files it touches.

use super::Workspace;
use crate::authoring::edit::toml_text;
use crate::authoring::forms::Form;
use crate::authoring::language::{Document, Symbol, Themes};
use crate::authoring::project::uses::{self, Thing};
use crate::authoring::slots::{Slot, slot};
use crate::authoring::solutions;
use crate::engine::content::campaign;
use crate::engine::content::files::{self, has_extension};
use crate::engine::content::node::Node;
use crate::engine::content::role::{Role, role};
use crate::engine::content::text;
use crate::engine::content::theme::Theme;
use crate::engine::problem::Problems;
use crate::play::{Request, library};
use std::path::{Path, PathBuf};
use std::sync::Arc;

fn slot_of(symbol: &Symbol, name: &str) -> Slot {
    slot(&[symbol.sort.table().unwrap_or_default(), name])
}

impl Workspace {
    /// Where a file would lie under another name, or why it cannot have that.
    pub fn renamed_path(&self, path: &Path, new: &str) -> Result<PathBuf, String> {
        let files = self.files();
        let project = files.project_of(path);
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let stem = files::without_extension(new, &extension).unwrap_or(new);
        let is_in_words = role(files, path) == Role::Scenario
            && stem.contains(' ')
            && stem.chars().all(|letter| letter.is_alphanumeric() || " -_,!'".contains(letter));
        let name = format!("{}.{extension}", if is_in_words { text::slug(stem) } else { stem.into() });
        let inside = files::relative(&name)?;
        let is_toml = has_extension(path, "toml");
        let is_odd =
            |letter: char| letter.is_control() || "<>\"'|?*".contains(letter) || (is_toml && "/\\".contains(letter));
        if name.contains(is_odd)
            || name.len() > 200
            || inside.iter().any(|part| part.as_encoded_bytes().starts_with(b"."))
        {
            return Err("a file cannot have this name; use letters, digits, `-` and `_`".into());
        }
        let top = path.strip_prefix(&project).ok().and_then(|inner| inner.iter().next()).unwrap_or_default();
        let renamed = if is_toml { path.with_file_name(&inside) } else { project.join(top).join(&inside) };
        let twin = renamed.strip_prefix(&project).map(|inner| files.builtin().join(inner)).unwrap_or_default();
        match renamed {
            _ if files.exists(&renamed) || campaign::is_campaign(&renamed) => {
                Err(format!("`{name}` is taken; choose another name"))
            }
            _ if top != "scenarios" && files.exists(&twin) => {
                Err(format!("a built-in file is called `{name}`; choose another name"))
            }
            renamed => Ok(renamed),
        }
    }

    fn document(&self, themes: &mut Themes, path: &Path) -> Result<Document, String> {
        let is_part = |theme: &Arc<Theme>| theme.all_scripts().any(|own| own.path == path);
        let theme = self.theme().ok().filter(is_part).or_else(|| themes.of_file(self.files(), path));
        Document::read(self.files(), path, theme).ok_or_else(|| "the file is gone".into())
    }

    /// Says why a thing cannot have this name.
    pub fn check_name(&self, thing: &Thing, new: &str) -> Result<(), String> {
        match thing {
            Thing::File(path) => self.renamed_path(path, new).map(drop),
            Thing::Entry(path, symbol) => {
                self.document(&mut Themes::default(), path)?.check_new_name(self.files(), symbol, new)
            }
        }
    }

    /// Gives a line for each place that was left as it is, and that its author should look at.
    pub fn rename(&mut self, thing: &Thing, new: &str) -> Result<Vec<String>, String> {
        let label = format!("Rename {}", thing.name(self.files()));
        self.documents.end_gesture();
        let leftovers = match thing {
            Thing::File(path) => self.rename_file(&label, path, new),
            Thing::Entry(path, symbol) => self.rename_symbol(&label, path, symbol, new),
        }?;
        self.documents.mark_as_about_kinds();
        self.documents.end_gesture();
        self.sync();
        Ok(leftovers)
    }

    fn rename_symbol(&mut self, label: &str, path: &Path, symbol: &Symbol, new: &str) -> Result<Vec<String>, String> {
        let mut themes = Themes::default();
        let document = self.document(&mut themes, path)?;
        let renaming = document.rename(self.files(), &mut themes, symbol, new)?;
        match &renaming.rewrites[..] {
            all if !self.is_read_only(path) => {
                for rewrite in all {
                    self.documents.edit(label, &rewrite.source.path, &rewrite.text());
                }
            }
            [only] if document.is_script() => self.edit_file(label, path, only.text().into_bytes().into())?,
            _ => return Err(format!("`{}` is built in, so the name has to stay", symbol.name)),
        }
        Ok(renaming.leftovers())
    }

    fn rename_file(&mut self, label: &str, from: &Path, new: &str) -> Result<Vec<String>, String> {
        let before = self.files().clone();
        let to = self.renamed_path(from, new)?;
        let mut renaming = uses::renaming(&before, from, &Thing::File(to.clone()).name(&before));
        for rewrite in &renaming.rewrites {
            self.documents.edit(label, &rewrite.source.path, &rewrite.text());
        }
        if role(&before, from) == Role::Scenario && self.name_apart_from_file(from).is_none() {
            self.name_level(label, from, files::without_extension(new, "toml").unwrap_or(new));
        }
        self.move_file(label, from, &to);
        if role(&before, from) == Role::Scenario {
            self.move_file(label, &before.with_extension(from, "replay"), &to.with_extension("replay"));
            // What a door leads to is part of a run's hash.
            if renaming.rewrites.iter().any(|rewrite| !campaign::is_campaign(&rewrite.source.path)) {
                let renewed = solutions::renew(&before, self.files(), &before.project_of(from));
                for (replay, text) in renewed.replays {
                    self.documents.edit(label, &replay.path, &text);
                }
                renaming.broken = renewed.broken;
            }
        }
        if self.play.chosen_theme() == Some(from) {
            self.sync();
            self.play.handle(Request::ChooseTheme(Some(to.clone())));
        }
        self.keep_a_level_open(&[to]);
        Ok(renaming.leftovers())
    }

    /// The name that players see, if it is not just the file's in other letters.
    pub fn name_apart_from_file(&self, level: &Path) -> Option<String> {
        library::written_name(self.files(), level).filter(|name| text::slug(name) != text::slug(&files::stem(level)))
    }

    /// A level that states no name goes by its file's.
    fn name_level(&mut self, label: &str, level: &Path, typed: &str) {
        let name = if typed.contains(' ') { typed.into() } else { text::title(typed) };
        let document = self.documents.text(level).and_then(|text| toml_text::parse(&text).ok());
        if let Some(mut document) = document.filter(|document| document.contains_key("name")) {
            toml_text::set(document.as_table_mut(), "name", Some(name.into()));
            self.documents.edit(label, level, &document.to_string());
        }
    }

    fn move_file(&mut self, label: &str, from: &Path, to: &Path) {
        if let Ok(bytes) = self.files().read(from) {
            self.documents.edit_bytes(label, from, None);
            self.documents.edit_bytes(label, to, Some(bytes));
        }
    }

    pub(super) fn duplicate(&mut self, thing: &Thing) -> Result<(), String> {
        const LABEL: &str = "Duplicate";
        let path = match thing {
            Thing::File(path) => path,
            Thing::Entry(theme, symbol @ Symbol { name, .. }) => {
                let form = Form::read(self.files(), theme).ok_or("the theme is not valid TOML; fix its text first")?;
                let mut slots = (2..).map(|number| slot_of(symbol, &format!("{name}_{number}")));
                let free = slots.find(|slot| form.node(slot).is_none()).unwrap_or_default();
                return self.set_in_theme(LABEL, &free, Some(&form.value(&slot_of(symbol, name))));
            }
        };
        let bytes = self.files().read(path).map_err(|problem| problem.message)?;
        let (source, own) = (self.files().project_of(path), self.own_level()?);
        let project = self.files().project_of(&own);
        let top = path.strip_prefix(source).ok().and_then(|inner| inner.iter().next()).unwrap_or_default();
        if !has_extension(path, "toml") {
            let name = thing.name(self.files());
            self.add_under_free_name(LABEL, &project, &top.to_string_lossy(), &name, bytes);
            return Ok(());
        }
        let is_level = role(self.files(), path) == Role::Scenario;
        let beside = if is_level { self.own_file(path)? } else { project.join(top).join("name") };
        let copy = self.free_path(beside.parent().unwrap_or(&project), &format!("{}-copy", files::stem(path)));
        let mut document = toml_text::parse(&text::decode(&bytes).0)?;
        let name = document.get("name").and_then(|name| name.as_str()).map(|name| format!("{name} copy"));
        toml_text::set(document.as_table_mut(), "name", name.map(Into::into));
        if !is_level {
            self.documents.edit(LABEL, &copy, &document.to_string());
            return Ok(());
        }
        if let Ok(solution) = self.files().read(&self.files().with_extension(path, "replay")) {
            self.documents.edit_bytes(LABEL, &copy.with_extension("replay"), Some(solution));
        }
        self.add_level(LABEL, &copy, &document.to_string())
    }

    /// The name of the theme that a theme's levels go back to without it.
    fn parent_of(&self, theme: &Path) -> Option<String> {
        Some(Node::load(self.files(), theme, &Problems::default())?.get("extends")?.as_text()?.into())
    }

    /// What becomes of a thing's uses when it is deleted, or why it cannot be.
    pub fn effect_of_deleting(&self, thing: &Thing) -> Result<String, String> {
        let files = self.files();
        let Thing::File(path) = thing else { return Ok("Scripts that name it are left for you to fix.".into()) };
        let project = files.project_of(path);
        let has_original = path
            .strip_prefix(&project)
            .is_ok_and(|name| project != files.builtin() && files.exists(&files.builtin().join(name)));
        Ok(match role(files, path) {
            Role::Scenario if library::levels(files, &project).iter().all(|level| level == path) => {
                return Err("a project keeps at least one level; make another first".into());
            }
            Role::Scenario => "It leaves its campaign. Doors that lead to it are left for you to fix.".into(),
            Role::Theme => match self.parent_of(path) {
                Some(parent) => format!("What uses it goes back to the theme `{parent}`."),
                None if self.theme().is_ok_and(|theme| theme.chain.contains(path)) => {
                    return Err("the open level cannot do without this theme; open one that has another first".into());
                }
                None => "Levels that use it cannot be played until they name another.".into(),
            },
            _ if has_original => "The built-in file of the same name takes its place.".into(),
            _ => "The theme goes on naming it, and offers to create it anew.".into(),
        })
    }

    pub(super) fn delete(&mut self, thing: &Thing) -> Result<(), String> {
        let label = format!("Delete {}", thing.name(self.files()));
        self.effect_of_deleting(thing)?;
        let path = match thing {
            Thing::Entry(_, symbol) => return self.remove_entry(&slot_of(symbol, &symbol.name)),
            Thing::File(path) => path,
        };
        let files = self.files();
        let mut changes = vec![(path.clone(), None)];
        match (role(files, path), self.parent_of(path)) {
            (Role::Scenario, _) => changes = uses::without_level(files, path),
            (Role::Theme, Some(parent)) => {
                let rewrites = uses::renaming(files, path, &parent).rewrites.into_iter();
                changes.splice(..0, rewrites.map(|rewrite| (rewrite.source.path.clone(), Some(rewrite.text()))));
            }
            _ => {}
        }
        for (path, text) in changes {
            match text {
                Some(text) => self.documents.edit(&label, &path, &text),
                None => self.documents.edit_bytes(&label, &path, None),
            }
        }
        self.documents.mark_as_about_kinds();
        self.keep_a_level_open(&[]);
        Ok(())
    }
}
