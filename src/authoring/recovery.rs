//! A copy of unsaved work, kept in case of a crash and offered at the next start.

use super::edit::documents::{Patched, Unsaved};
use crate::engine::content::files::has_extension;
use crate::engine::content::stable_hash::StableHash;
use crate::host::desktop::storage::FolderStorage;
use crate::host::desktop::{disk, save};
use crate::play::storage::JsonFiles;
use crate::play::stored_path;
use serde::{Deserialize, Serialize};
use std::fs;
use std::path::{Path, PathBuf};

const FOLDER: &str = "recovery";
/// A larger file is kept as its base, which is written once, and a patch.
const WHOLE_BYTES: usize = 64 << 10;

/// What a recovery file holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnsavedWork {
    #[serde(with = "stored_path::optional")]
    pub level: Option<PathBuf>,
    pub files: Vec<Unsaved>,
}

/// Work that a program which is no longer running left unsaved.
#[derive(Clone, Debug)]
pub struct LostWork {
    pub work: UnsavedWork,
    file: PathBuf,
}

impl LostWork {
    /// Deletes it, so that it is not offered again.
    pub fn discard(&self) {
        remove(&self.file);
    }
}

fn remove(file: &Path) {
    // What cannot be removed is offered once more, which loses nothing.
    let _ = fs::remove_file(file);
    let _ = fs::remove_file(file.with_extension("lock"));
    let _ = fs::remove_dir_all(file.with_extension("bases"));
}

fn base_file(file: &Path, hash: u64) -> PathBuf {
    file.with_extension("bases").join(format!("{hash:016x}"))
}

fn apply(patch: &[u8], base: &[u8]) -> Option<Vec<u8>> {
    diffy::apply_bytes(base, &diffy::Patch::from_bytes(patch).ok()?).ok()
}

/// The form in which a recovery file holds a large file, if that is smaller and gives the file back.
fn as_patch(unsaved: &Unsaved, file: &Path) -> Option<Unsaved> {
    let (base, bytes) = (unsaved.base.as_ref().filter(|base| base.len() > WHOLE_BYTES)?, unsaved.bytes.as_ref()?);
    let patch = diffy::DiffOptions::new().set_context_len(0).create_patch_bytes(base, bytes).to_bytes();
    let hash = StableHash::default().bytes(base).finish();
    let is_sound = patch.len() < bytes.len() + base.len() && apply(&patch, base).as_ref() == Some(bytes);
    let is_kept = is_sound && (base_file(file, hash).is_file() || save::write(&base_file(file, hash), base).is_ok());
    is_kept.then(|| Unsaved {
        path: unsaved.path.clone(),
        base: None,
        bytes: None,
        patched: Some(Patched { base: hash, patch }),
    })
}

fn made_whole(unsaved: Unsaved, file: &Path) -> Option<Unsaved> {
    let Some(Patched { base, patch }) = &unsaved.patched else { return Some(unsaved) };
    let base = fs::read(base_file(file, *base)).ok()?;
    Some(Unsaved { path: unsaved.path.clone(), bytes: Some(apply(patch, &base)?), base: Some(base), patched: None })
}

/// The recovery files in a user's data folder.
pub struct Recovery {
    data_folder: PathBuf,
    files: JsonFiles,
    /// This program's own file, and a lock that keeps another from taking its work for lost.
    own: Option<(String, fs::File)>,
    /// What that holds. Writing the same again would never end if the data folder lay in a watched one.
    kept: Option<UnsavedWork>,
}

impl Recovery {
    pub fn open(data_folder: &Path) -> Self {
        Self {
            data_folder: data_folder.into(),
            files: JsonFiles::new(Box::new(FolderStorage::new(data_folder))),
            own: None,
            kept: None,
        }
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        self.files.take_notices()
    }

    pub fn keep(&mut self, work: &UnsavedWork) {
        if self.own.is_none() {
            self.own = self.claim_file().ok();
        }
        if let Some((name, _)) = &self.own {
            let file = self.data_folder.join(name);
            if self.kept.as_ref() == Some(work) && file.is_file() {
                return;
            }
            self.kept = Some(work.clone());
            let files =
                work.files.iter().map(|unsaved| as_patch(unsaved, &file).unwrap_or_else(|| unsaved.clone())).collect();
            self.files.write(name, &UnsavedWork { level: work.level.clone(), files });
        }
    }

    fn claim_file(&self) -> std::io::Result<(String, fs::File)> {
        let since = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let name = format!("{FOLDER}/{since}-{}.json", std::process::id());
        fs::create_dir_all(self.data_folder.join(FOLDER))?;
        let lock = fs::File::create(self.data_folder.join(&name).with_extension("lock"))?;
        // Where the system has no locks, the work is still worth keeping.
        let _ = lock.try_lock();
        Ok((name, lock))
    }

    /// Drops what was kept.
    pub fn clear(&mut self) {
        if let Some((name, _lock)) = self.own.take() {
            remove(&self.data_folder.join(name));
        }
    }

    /// The newest, if there are several.
    pub fn lost_work(&mut self) -> Option<LostWork> {
        let is_abandoned =
            |file: &Path| fs::File::open(file.with_extension("lock")).map_or(true, |lock| lock.try_lock().is_ok());
        let kept = disk::entries(&self.data_folder.join(FOLDER));
        kept.into_iter().rev().filter(|file| has_extension(file, "json") && is_abandoned(file)).find_map(|file| {
            let mut work: UnsavedWork = self.files.read(&format!("{FOLDER}/{}", file.file_name()?.display()))?;
            work.files = work.files.into_iter().map(|unsaved| made_whole(unsaved, &file)).collect::<Option<_>>()?;
            Some(LostWork { work, file })
        })
    }
}
