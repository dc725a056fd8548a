//! Writing the documents to disk, and copying unsaved work aside in case of a crash.

use super::Workspace;
use crate::authoring::recovery::{LostWork, UnsavedWork};
use crate::engine::content::role::{Role, role};
use crate::engine::content::{files, scenario};
use crate::engine::problem::{Problem, shown};
use crate::host::desktop::system;
use crate::play::Request;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Unsaved work is copied aside at most this often.
const RECOVERY_EVERY: Duration = Duration::from_millis(700);

impl Workspace {
    /// Writes every unsaved file. Whatever cannot be written stays unsaved.
    pub fn save(&mut self) -> Result<(), Problem> {
        let was_dirty = self.documents.is_dirty();
        let saved = self.documents.save();
        if saved.is_ok() && was_dirty {
            self.list_saved_level();
        }
        self.keep_unsaved();
        // The folders may be new.
        self.watch();
        self.read_disk_again();
        saved
    }

    /// Where Save as suggests putting the open level.
    pub fn suggested_path(&self) -> Option<PathBuf> {
        let (level, theme) = (self.play.level()?, self.theme().ok()?);
        let project = match self.project()? {
            _ if !self.is_read_only(level) => return Some(self.free_path(level.parent()?, &files::stem(level))),
            project if !self.is_read_only(theme.path()) => project,
            _ => self.free_project(&format!("My {}", theme.name)).0,
        };
        Some(self.free_path(&project.join("scenarios").join(files::stem(theme.game())), &files::stem(level)))
    }

    /// Writes the open level under another name, which is then the open one, and saves the rest.
    pub fn save_as(&mut self, path: &Path) -> Result<(), Problem> {
        if let Some(from) = self.play.level().map(PathBuf::from) {
            let mut saved = self.files().clone();
            saved.set_unsaved(path, Some(self.files().read(&from)?));
            if role(&saved, path) != Role::Scenario || files::stem(path).starts_with('.') {
                return Err(Problem::in_file(
                    path,
                    "a file of this name, in this folder, is not taken for a level; choose another",
                ));
            }
            let finds_theme = |level: &Path| scenario::own_theme(&saved, level);
            if finds_theme(&from).is_some() && finds_theme(path).is_none() {
                let home = shown(&saved.project_of(&from).join("scenarios"));
                let why =
                    format!("a level there could not find its theme; save it in {home}, or make a pack to give away");
                return Err(Problem::in_file(path, why));
            }
            self.documents.save_as(&from, path)?;
            self.move_level(path);
            self.list_saved_level();
        }
        self.save()
    }

    /// Has the library list the open level, now and at every later start.
    fn list_saved_level(&mut self) {
        let Some(level) = self.play.level().map(PathBuf::from) else { return };
        self.remember_recent(&level);
        let home = self.play.library_mut().add_level(self.documents.files(), &level);
        self.remember_project(&home);
    }

    pub(super) fn remember_recent(&mut self, path: &Path) {
        if path.exists() {
            let mut preferences = self.play.preferences().clone();
            preferences.remember_recent(path);
            self.play.handle(preferences);
        }
    }

    /// Settles a conflict with a change made outside, and gives the path that the other version is kept under.
    pub fn settle(&mut self, path: &Path, keep_ours: bool) -> Result<PathBuf, Problem> {
        let copy = self.documents.settle(path, keep_ours);
        self.read_disk_again();
        copy
    }

    /// Keeps the copy of unsaved work up to date. Gives the time after which to call it again, if that is needed.
    pub fn keep_unsaved_in_time(&mut self) -> Option<Duration> {
        let (revision, when) = self.recovery_kept;
        if revision == self.files().revision() {
            return None;
        }
        if self.documents.is_dirty() && system::now() < when + RECOVERY_EVERY {
            return Some(RECOVERY_EVERY);
        }
        self.keep_unsaved();
        None
    }

    pub fn keep_unsaved(&mut self) {
        if self.documents.is_dirty() {
            self.recovery
                .keep(&UnsavedWork { level: self.play.level().map(PathBuf::from), files: self.documents.unsaved() });
        } else {
            self.recovery.clear();
        }
        self.recovery_kept = (self.files().revision(), system::now());
    }

    pub fn lost_work(&mut self) -> Option<LostWork> {
        self.recovery.lost_work()
    }

    /// Takes lost work up again, at the level that was open.
    pub fn restore(&mut self, lost: &LostWork) {
        self.close();
        self.documents.recover(lost.work.files.clone());
        self.edits_builtin = true;
        self.sync();
        if let Some(level) = &lost.work.level {
            self.handle(Request::Begin(level.clone()));
        }
        self.keep_unsaved();
        lost.discard();
    }

    /// Closes the level, and drops unsaved changes and the history.
    pub fn close(&mut self) {
        self.play.handle(Request::Close);
        self.documents.discard();
        self.edits_builtin = false;
        self.keep_unsaved();
        self.sync();
    }
}

/// A panic unwinds through here, so even the edits of its last moment are offered at the next start.
impl Drop for Workspace {
    fn drop(&mut self) {
        if std::thread::panicking() && self.documents.is_dirty() {
            self.keep_unsaved();
            eprintln!("rockery: your unsaved work is kept, and will be offered at the next start");
        }
    }
}
