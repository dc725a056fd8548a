//! The packs that the library keeps in the data folder, and the remixes that are made of them.

use super::Workspace;
use super::projects::numbered;
use crate::authoring::packing;
use crate::engine::content::files::{Tree, has_extension};
use crate::engine::content::pack::{Manifest, Pack};
use crate::engine::content::{pack, text};
use crate::engine::limits;
use crate::engine::problem::{Problem, Problems, first_error};
use crate::host::desktop::{disk, save};
use std::path::{Path, PathBuf};

/// A folder in the data folder.
const PACKS: &str = "packs";

impl Workspace {
    pub(super) fn list_stored_packs(&mut self) {
        for path in
            disk::entries(&self.data_folder.join(PACKS)).iter().filter(|file| has_extension(file, pack::EXTENSION))
        {
            if let Err(problems) = self.mount_pack(path) {
                let problem = first_error(problems, path);
                self.play.notify(format!("{}: {}", problem.place(), problem.message));
            }
        }
    }

    fn mount_pack(&mut self, path: &Path) -> Result<(), Vec<Problem>> {
        let manifest = Pack::mount(self.documents.files_mut(), path)?;
        self.play.library_mut().add_pack(self.documents.files(), path, manifest);
        Ok(())
    }

    /// Copies a pack into the library, unless it is there already, and gives the copy's path and its title.
    pub(super) fn add_pack(&mut self, path: &Path) -> Result<(PathBuf, String), Vec<Problem>> {
        let bytes = self.files().disk().read(path, limits::PACK_BYTES).map_err(|problem| vec![problem])?;
        self.store_pack(path, &bytes)
    }

    /// The same for one that is in memory. `path` is for messages.
    pub(super) fn store_pack(&mut self, path: &Path, bytes: &[u8]) -> Result<(PathBuf, String), Vec<Problem>> {
        let title = Pack::from_bytes(path, bytes)?.manifest.title;
        let name = text::slug(&title);
        let place = |name: String| self.data_folder.join(PACKS).join(name).with_added_extension(pack::EXTENSION);
        let is_free_or_the_same = |place: &PathBuf| std::fs::read(place).map_or(true, |there| there == bytes);
        let copy = numbered(&name).map(place).find(is_free_or_the_same).unwrap_or_default();
        save::write(&copy, bytes).map_err(|problem| vec![problem])?;
        self.mount_pack(&copy)?;
        Ok((copy, title))
    }

    pub fn remove_pack(&mut self, path: &Path) {
        match std::fs::remove_file(path) {
            Ok(()) => self.play.library_mut().remove(path),
            Err(error) => self.play.notify(format!("The pack cannot be removed: {error}.")),
        }
    }

    /// A new project's folder and title, and the pack's files to go in it.
    fn remix_of(&self, pack: &Path) -> (PathBuf, String, Tree) {
        let original = Manifest::of(self.files(), pack, &Problems::default()).title;
        let (folder, title) = self.free_project(&format!("{original} remix"));
        let tree = self.copy_of_project(pack, &folder, &title);
        (folder, title, tree)
    }

    /// Unpacks a pack of the library into a project of the user's own.
    pub fn remix(&mut self, pack: &Path) -> Result<PathBuf, Problem> {
        let (folder, _, tree) = self.remix_of(pack);
        packing::write_tree(&tree, &folder)?;
        self.list_project(&folder);
        self.sync();
        Ok(folder)
    }

    /// Moves the open level into a copy of its whole pack, which is written with the next save.
    pub(super) fn remix_unsaved(&mut self, pack: &Path, level: &Path) -> PathBuf {
        let (folder, title, tree) = self.remix_of(pack);
        for (name, bytes) in tree {
            self.documents.create(&folder.join(name), bytes);
        }
        let moved = |path: &Path| path.strip_prefix(pack).map_or(path.into(), |name| folder.join(name));
        self.play.relocate(moved(level), self.play.chosen_theme().map(moved));
        self.play.notify(format!("The pack stays as it is. You are editing a copy, in your project {title}."));
        moved(level)
    }
}
