//! The first edit to something read-only: the game is copied into a project of the user's own, under a name of its own.

use super::Workspace;
use super::projects::numbered;
use crate::authoring::edit::toml_text;
use crate::authoring::project::uses;
use crate::engine::content::campaign::{self, Campaign};
use crate::engine::content::files::{self, has_extension};
use crate::engine::content::pack::{self, Manifest};
use crate::engine::content::replay::Replay;
use crate::engine::content::theme::Theme;
use crate::engine::problem::{Problems, shown};
use crate::play::library;
use std::path::{Path, PathBuf};

/// A level's text, naming another theme.
pub(super) fn under_theme(text: &str, theme: &str) -> Result<String, String> {
    let mut document = toml_text::parse(text)?;
    toml_text::set(document.as_table_mut(), "theme", Some(theme.into()));
    Ok(document.to_string())
}

impl Workspace {
    /// The open level's file, once it is one that can be edited.
    pub(super) fn own_level(&mut self) -> Result<PathBuf, String> {
        let draft = self.draft()?;
        let path = self.play.level().unwrap_or(draft.level.path()).to_path_buf();
        if !self.is_read_only(&path) {
            return Ok(path);
        }
        let source = self.files().project_of(&path);
        if self.play.library().packs().contains_key(&source) {
            return Ok(self.remix_unsaved(&source, &path));
        }
        let theme = draft.theme();
        let game = Campaign::load(self.files(), path.parent().unwrap_or(&source), &Problems::default());
        let joins_a_mod = !self.is_read_only(theme.path());
        let joined = joins_a_mod.then(|| self.files().project_of(theme.path()));
        let project = joined.or_else(|| self.earlier_copies(&game)).unwrap_or_else(|| self.begin_copy_of(&game.name));
        let title = Manifest::of(self.files(), &project, &Problems::default()).title;
        self.copy_imported_rules(theme, &project)?;
        // Doors name other rooms, so those always go together. A foreign file may have thousands of levels.
        let is_builtin = source == self.files().builtin();
        let named_after = if is_builtin { &game.folder } else { theme.game() };
        let folder = project.join("scenarios").join(files::stem(named_after));
        let copy = if is_builtin && (!joins_a_mod || draft.rules.calls.uses("go_to")) {
            self.copy_campaign(&game, &folder, &title, joins_a_mod).join(path.file_name().unwrap_or_default())
        } else {
            self.free_path(&folder, &files::stem(&path))
        };
        self.copy_level(&path, &self.naming_chosen_theme(&draft.level.at.source.text), &copy);
        self.play.notify(format!("{} stays as it is. You are editing a copy, in your project {title}.", game.name));
        self.move_level(&copy);
        Ok(copy)
    }

    /// The same for any file of the open game, which need not exist.
    pub(super) fn own_file(&mut self, path: &Path) -> Result<PathBuf, String> {
        if !self.is_read_only(path) {
            return Ok(path.into());
        }
        let name = path.strip_prefix(self.files().project_of(path)).unwrap_or(path).to_path_buf();
        let level = self.own_level()?;
        let copy = self.files().project_of(&level).join(name);
        let has_its_folder = copy.parent().is_some_and(|folder| self.files().is_folder(folder));
        Ok(if has_its_folder { copy } else { level.with_file_name(copy.file_name().unwrap_or_default()) })
    }

    /// A foreign file's levels are copied one by one, so they gather in the project that the first one went to.
    fn earlier_copies(&self, game: &Campaign) -> Option<PathBuf> {
        let files = self.files();
        files.conversion_of(&game.folder)?;
        let is_the_one = |project: &&PathBuf| {
            Manifest::of(files, project, &Problems::default()).title == format!("My {}", game.name)
                && !self.is_read_only(&project.join(pack::MANIFEST))
        };
        self.play.library().projects().iter().find(is_the_one).cloned()
    }

    /// A new project, which is written with the next save.
    fn begin_copy_of(&mut self, game: &str) -> PathBuf {
        let (folder, title) = self.free_project(&format!("My {game}"));
        let manifest = Manifest { title, ..Manifest::default() };
        self.documents.create(&folder.join(pack::MANIFEST), manifest.to_text().as_bytes().into());
        folder
    }

    /// Where a level goes that is made while no project is open: to its theme's other levels, or into a new project.
    pub(super) fn folder_for_first_level(&mut self, theme: &Theme) -> PathBuf {
        if self.is_read_only(theme.path()) {
            return self.begin_copy_of(&theme.name).join("scenarios").join(&theme.id);
        }
        let project = self.files().project_of(theme.path());
        let first = library::campaigns(self.files(), &project).into_iter().next();
        first.map_or_else(|| project.join("scenarios").join(&theme.id), |campaign| campaign.folder)
    }

    /// With its solution.
    fn copy_level(&mut self, path: &Path, text: &str, copy: &Path) {
        self.documents.create(copy, text.as_bytes().into());
        let solution = self.files().with_extension(path, "replay");
        if let Some(replay) = Replay::load(self.files(), &solution, &Problems::default()) {
            let text = Replay { theme: None, ..replay }.to_text();
            self.documents.create(&copy.with_extension("replay"), text.as_bytes().into());
        }
    }

    /// Into the first free folder of `wanted`, `wanted-2` and so on.
    fn copy_campaign(&mut self, game: &Campaign, wanted: &Path, title: &str, under_chosen_theme: bool) -> PathBuf {
        let name = files::stem(wanted);
        let mut folders = numbered(&name).map(|name| wanted.with_file_name(name));
        let folder = folders.find(|folder| self.files().list(folder).is_empty()).unwrap_or_default();
        for path in self.files().loose(&game.folder).iter().filter(|path| has_extension(path, "toml")) {
            let mut text = self.documents.text(path).unwrap_or_default();
            if let Some(mut document) = toml_text::parse(&text).ok().filter(|_| campaign::is_campaign(path)) {
                toml_text::set(document.as_table_mut(), "name", Some(title.into()));
                document.remove("order");
                text = document.to_string();
            } else if under_chosen_theme {
                text = self.naming_chosen_theme(&text);
            }
            self.copy_level(path, &text, &folder.join(path.file_name().unwrap_or_default()));
        }
        folder
    }

    /// A theme that came with a pack or a foreign file can only be named by the user's levels once they have a copy.
    fn copy_imported_rules(&mut self, theme: &Theme, project: &Path) -> Result<(), String> {
        let source = self.files().project_of(theme.path());
        if source == self.files().builtin() || source == project {
            return Ok(());
        }
        for file in ["themes", "scripts", "assets"].map(|folder| self.files().list(&source.join(folder))).concat() {
            let copy = project.join(file.strip_prefix(&source).unwrap_or(&file));
            match (self.files().read(&file), self.files().read(&copy)) {
                (Ok(bytes), Ok(there)) if bytes != there && !has_extension(&file, "toml") => {
                    return Err(format!("{} is in the way of this theme's own file; rename it first", shown(&copy)));
                }
                (Ok(bytes), Err(_)) => self.documents.create(&copy, bytes),
                _ => {}
            }
        }
        Ok(())
    }

    /// A level's text, naming the theme that has been chosen in place of its own.
    pub(super) fn naming_chosen_theme(&self, text: &str) -> String {
        let named = self.play.chosen_theme().and_then(|theme| under_theme(text, &files::stem(theme)).ok());
        named.unwrap_or_else(|| text.into())
    }

    /// The theme's file, once it is one that can be edited. A built-in theme gets one that extends it, under another
    /// name, and the project's levels go over to that.
    pub(super) fn own_theme(&mut self, label: &str) -> Result<PathBuf, String> {
        let theme = self.theme()?;
        if !self.is_read_only(theme.path()) {
            return Ok(theme.path().into());
        }
        let level = self.own_level()?;
        let project = self.files().project_of(&level);
        self.copy_imported_rules(&theme, &project)?;
        let mut path = Theme::find(self.files(), &project, &theme.id)?;
        if self.files().project_of(theme.path()) == self.files().builtin() {
            path = self.free_path(&project.join("themes"), &format!("my_{}", theme.id));
            for rewrite in uses::of_theme(self.files(), &project, theme.path(), &["theme"], &files::stem(&path)) {
                self.documents.edit(label, &rewrite.source.path, &rewrite.text());
            }
            let title = Manifest::of(self.files(), &project, &Problems::default()).title;
            let is_first = self.files().exists(&project.join(pack::MANIFEST))
                && self.files().list(&project.join("themes")).is_empty();
            let name = if is_first { title } else { format!("My {}", theme.name) };
            self.documents.edit(label, &path, &toml_text::extending_theme(&name, &theme.id));
        }
        self.use_theme(label, &files::stem(&path))?;
        Ok(path)
    }
}
