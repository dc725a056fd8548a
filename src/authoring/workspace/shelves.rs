//! The folders of cave files that the library lists.

use super::Workspace;
use crate::authoring::import;
use std::path::Path;

impl Workspace {
    /// False if the folder has no cave files.
    fn list_shelf(&mut self, folder: &Path) -> bool {
        let sets = import::cave_sets(self.files(), folder);
        let has_any = sets.iter().any(|set| set.fault.is_none());
        self.play.library_mut().shelves.extend(has_any.then(|| (folder.into(), sets.into())));
        has_any
    }

    pub(super) fn list_stored_shelves(&mut self) {
        for folder in self.play.preferences().shelves.clone() {
            self.list_shelf(&folder);
        }
    }

    /// Lists it now and at every later start. False if the folder has no cave files.
    pub(super) fn add_shelf(&mut self, folder: &Path) -> bool {
        let is_listed = self.list_shelf(folder);
        self.remember_shelf(folder, is_listed);
        is_listed
    }

    pub fn forget_shelf(&mut self, folder: &Path) {
        self.play.library_mut().shelves.remove(folder);
        self.remember_shelf(folder, false);
    }

    fn remember_shelf(&mut self, folder: &Path, is_listed: bool) {
        let mut preferences = self.play.preferences().clone();
        preferences.shelves.retain(|other| other != folder);
        preferences.shelves.extend(is_listed.then(|| folder.into()));
        self.play.handle(preferences);
    }
}
