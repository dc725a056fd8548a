//! Duplicating, renaming and deleting a project's things. Each is one step to undo, however many files it touches.

use super::Workspace;
use super::new_kinds::check_new_name;
use crate::authoring::edit::rename::Sort;
use crate::authoring::edit::toml_text;
use crate::authoring::forms::Form;
use crate::authoring::project::uses::{self, Thing};
use crate::authoring::slots::{Slot, slot};
use crate::engine::content::campaign::{self, Campaign};
use crate::engine::content::files::{self, has_extension};
use crate::engine::content::node::Node;
use crate::engine::content::replay::Replay;
use crate::engine::content::role::{Role, role};
use crate::engine::content::text;
use crate::engine::problem::Problems;
use crate::engine::run::{Loader, Solution};
use crate::engine::world::Outcome;
use crate::play::{Request, library};
use std::path::{Path, PathBuf};

fn slot_of(sort: Sort, name: &str) -> Slot {
    slot(&[if sort == Sort::Track { "tracks" } else { "sounds" }, name])
}

impl Workspace {
    /// Where a file would lie under another name, or why it cannot have that.
    pub fn renamed_path(&self, path: &Path, new: &str) -> Result<PathBuf, String> {
        let files = self.files();
        let project = files.project_of(path);
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let name = format!("{}.{extension}", files::without_extension(new, &extension).unwrap_or(new));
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

    /// Says why a thing cannot have this name.
    pub fn check_name(&self, thing: &Thing, new: &str) -> Result<(), String> {
        let theme = self.theme();
        match thing {
            Thing::File(path) => self.renamed_path(path, new).map(drop),
            Thing::Entry(_, Sort::Kind, _) => check_new_name(&*theme?, new),
            _ if !text::is_identifier(new) => Err(text::IDENTIFIER_RULE.into()),
            Thing::Entry(_, sort, _) if theme?.node.find(&slot_of(*sort, new)).is_some() => {
                Err(format!("`{new}` is taken"))
            }
            _ => Ok(()),
        }
    }

    /// Gives the lines that have the old name as text which may or may not mean the thing. They are left as they are.
    pub fn rename(&mut self, thing: &Thing, new: &str) -> Result<Vec<String>, String> {
        let label = format!("Rename {}", thing.name(self.files()));
        self.check_name(thing, new)?;
        let moved = if let Thing::File(path) = thing { Some((path, self.renamed_path(path, new)?)) } else { None };
        let new = moved.as_ref().map_or(new.into(), |(_, to)| Thing::File(to.clone()).name(self.files()));
        let rewrites = uses::rewrites(self.files(), thing, &new);
        self.documents.end_gesture();
        for rewrite in &rewrites {
            self.documents.edit(&label, &rewrite.path, &rewrite.after.text);
        }
        if let Some((from, to)) = &moved {
            let is_level = role(self.files(), from) == Role::Scenario;
            self.move_file(&label, from, to);
            if is_level {
                self.move_file(&label, &self.files().with_extension(from, "replay"), &to.with_extension("replay"));
            }
            // What a door leads to is part of a run's hash.
            if is_level && rewrites.iter().any(|rewrite| !campaign::is_campaign(&rewrite.path)) {
                self.record_solutions_again(&label, to.parent().unwrap_or(to));
            }
            if self.play.chosen_theme() == Some(from) {
                self.sync();
                self.play.handle(Request::ChooseTheme(Some(to.clone())));
            }
            self.keep_a_level_open(std::slice::from_ref(to));
        }
        self.documents.mark_as_about_kinds();
        self.documents.end_gesture();
        self.sync();
        Ok(rewrites.iter().flat_map(|rewrite| rewrite.doubts()).collect())
    }

    fn move_file(&mut self, label: &str, from: &Path, to: &Path) {
        if let Ok(bytes) = self.files().read(from) {
            self.documents.edit_bytes(label, from, None);
            self.documents.edit_bytes(label, to, Some(bytes));
        }
    }

    /// Gives the solutions of a folder that still win new digests, after a level has been renamed.
    fn record_solutions_again(&mut self, label: &str, folder: &Path) {
        let (files, quiet) = (self.files().clone(), Problems::default());
        let mut loader = Loader::default();
        for level in Campaign::load(&files, folder, &quiet).provable(&files) {
            let Some(solution) = Solution::load(&mut loader, &files, &level, None, &quiet) else { continue };
            if let Some(recording) = solution.record().ok().filter(|recording| recording.world.outcome == Outcome::Won)
            {
                let replay = Replay { theme: solution.replay.theme.clone(), ..recording.replay };
                self.documents.edit(label, &files.with_extension(&level, "replay"), &replay.to_text());
            }
        }
    }

    pub(super) fn duplicate(&mut self, thing: &Thing) -> Result<(), String> {
        const LABEL: &str = "Duplicate";
        let path = match thing {
            Thing::File(path) => path,
            Thing::Entry(theme, sort, name) => {
                let form = Form::read(self.files(), theme).ok_or("the theme is not valid TOML; fix its text first")?;
                let mut slots = (2..).map(|number| slot_of(*sort, &format!("{name}_{number}")));
                let free = slots.find(|slot| form.node(slot).is_none()).unwrap_or_default();
                return self.set_in_theme(LABEL, &free, Some(&form.value(&slot_of(*sort, name))));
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
            Thing::Entry(_, sort, name) => return self.remove_entry(&slot_of(*sort, name)),
            Thing::File(path) => path,
        };
        let files = self.files();
        let mut changes = vec![(path.clone(), None)];
        match (role(files, path), self.parent_of(path)) {
            (Role::Scenario, _) => changes = uses::without_level(files, path),
            (Role::Theme, Some(parent)) => {
                let rewrites = uses::rewrites(files, thing, &parent).into_iter();
                changes.splice(..0, rewrites.map(|rewrite| (rewrite.path, Some(rewrite.after.text))));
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
