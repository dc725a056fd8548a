//! A user's stored files, in a folder.

use super::{disk, save};
use crate::engine::problem::shown;
use crate::play::storage::Storage;
use std::fs;
use std::path::{Path, PathBuf};

/// Each name is a path below the folder.
pub struct FolderStorage(PathBuf);

impl FolderStorage {
    pub fn new(folder: &Path) -> Self {
        Self(disk::absolute(folder))
    }
}

impl Storage for FolderStorage {
    fn has(&self, name: &str) -> bool {
        self.0.join(name).exists()
    }

    fn read(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.0.join(name)).ok()
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        save::write(&self.0.join(name), bytes).map_err(|problem| problem.message)
    }

    fn rename(&mut self, from: &str, to: &str) -> bool {
        fs::rename(self.0.join(from), self.0.join(to)).is_ok()
    }

    fn remove(&mut self, name: &str) {
        let _ = fs::remove_file(self.0.join(name));
    }

    fn shown(&self, name: &str) -> String {
        shown(&self.0.join(name))
    }
}
