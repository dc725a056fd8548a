//! Unsaved changes to files, with undo. Every edit is a new version of a file's bytes, so text and editor are equals.

use super::merge::merge;
use super::save;
use crate::content::files::{self, Bytes, Files};
use crate::content::text;
use crate::limits;
use crate::problem::Problem;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

struct Change {
    path: PathBuf,
    before: Option<Bytes>,
    after: Option<Bytes>,
}

struct Step {
    label: String,
    changes: Vec<Change>,
}

/// An unsaved file, as it is kept in case of a crash.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unsaved {
    pub path: PathBuf,
    base: Option<Vec<u8>>,
    bytes: Option<Vec<u8>>,
}

pub struct Documents {
    pub files: Files,
    /// What was on disk when each unsaved file was last in step with it.
    bases: BTreeMap<PathBuf, Option<Bytes>>,
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// Edits with the last step's label join it until the gesture ends.
    in_gesture: bool,
    /// Files whose unsaved edits collide with a change made outside.
    pub conflicts: Vec<PathBuf>,
    /// Goes up with every change.
    pub revision: u64,
}

fn on_disk(path: &Path) -> Option<Bytes> {
    files::read_disk(path, limits::FILE_BYTES).ok()
}

impl Documents {
    pub fn new(files: Files) -> Self {
        Self {
            files,
            bases: BTreeMap::new(),
            undo: Vec::new(),
            redo: Vec::new(),
            in_gesture: false,
            conflicts: Vec::new(),
            revision: 0,
        }
    }

    pub fn is_dirty(&self) -> bool {
        !self.bases.is_empty()
    }

    pub fn unsaved_paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.bases.keys()
    }

    pub fn text(&self, path: &Path) -> Option<String> {
        self.files.read(path).ok().map(|bytes| text::decode(&bytes).0)
    }

    fn put(&mut self, path: &Path, bytes: Option<Bytes>) {
        self.revision += 1;
        if *self.bases.entry(path.to_path_buf()).or_insert_with(|| on_disk(path)) == bytes {
            self.forget(path);
        } else {
            self.files.overlay_mut().insert(path.to_path_buf(), bytes);
        }
    }

    /// Drops a file's unsaved version.
    pub fn forget(&mut self, path: &Path) {
        self.revision += 1;
        self.bases.remove(path);
        self.files.overlay_mut().remove(path);
        self.conflicts.retain(|other| other != path);
    }

    /// A new file to work on; undo stops short of it.
    pub fn create(&mut self, path: &Path, bytes: Bytes) {
        self.put(path, Some(bytes));
    }

    /// Replaces a file's text, keeping its encoding and line ends.
    pub fn edit(&mut self, label: &str, path: &Path, new_text: &str) {
        let before = self.files.read(path).ok();
        let (old_text, form) = before.as_deref().map(text::decode).unwrap_or_default();
        if before.is_none() || old_text != new_text {
            self.edit_bytes(label, path, Some(form.encode(new_text).into()));
        }
    }

    pub fn edit_bytes(&mut self, label: &str, path: &Path, after: Option<Bytes>) {
        let before = self.files.read(path).ok();
        self.put(path, after.clone());
        self.redo.clear();
        let open = self.undo.pop_if(|step| self.in_gesture && step.label == label);
        let mut step = open.unwrap_or_else(|| Step { label: label.into(), changes: Vec::new() });
        match step.changes.iter_mut().find(|change| change.path == path) {
            Some(change) => change.after = after,
            None => step.changes.push(Change { path: path.to_path_buf(), before, after }),
        }
        self.undo.push(step);
        self.in_gesture = true;
    }

    pub fn end_gesture(&mut self) {
        self.in_gesture = false;
    }

    pub fn next_label(&self, redo: bool) -> Option<&str> {
        if redo { &self.redo } else { &self.undo }.last().map(|step| step.label.as_str())
    }

    /// Undoes or redoes one step, keeping whatever has been changed outside since.
    pub fn travel(&mut self, redo: bool) -> Result<(), String> {
        self.in_gesture = false;
        let Some(step) = if redo { &self.redo } else { &self.undo }.last() else { return Ok(()) };
        let reversed = |change: &Change| {
            let (now, is_toml) = (self.files.read(&change.path).ok(), files::has_extension(&change.path, "toml"));
            let merged = merge(change.after.as_ref(), now.as_ref(), change.before.as_ref(), is_toml)?;
            Some(Change { path: change.path.clone(), before: now, after: merged })
        };
        let changes: Option<Vec<Change>> = step.changes.iter().map(reversed).collect();
        let changes = changes
            .ok_or(format!("“{}” touches text that was changed outside since, so it stays as it is", step.label))?;
        changes.iter().for_each(|change| self.put(&change.path, change.after.clone()));
        let (from, to) = if redo { (&mut self.redo, &mut self.undo) } else { (&mut self.undo, &mut self.redo) };
        to.extend(from.pop().map(|step| Step { label: step.label, changes }));
        Ok(())
    }

    /// Takes in changes made outside to files with unsaved edits. Those that collide become conflicts.
    pub fn absorb_outside_changes(&mut self) {
        self.conflicts.clear();
        for (path, base) in self.bases.clone() {
            let (disk, ours) = (on_disk(&path), self.files.read(&path).ok());
            // A file that is gone may be in the middle of being replaced; saving would simply write it again.
            if disk == base || disk.is_none() {
                continue;
            }
            match merge(base.as_ref(), ours.as_ref(), disk.as_ref(), files::has_extension(&path, "toml")) {
                Some(merged) => {
                    self.bases.insert(path.clone(), disk);
                    self.put(&path, merged);
                }
                None => self.conflicts.push(path),
            }
        }
    }

    /// Settles a conflict. The side that gives way is written beside the file; this gives its path.
    pub fn settle(&mut self, path: &Path, keep_ours: bool) -> Result<PathBuf, Problem> {
        let (disk, ours) = (on_disk(path), self.files.read(path).ok());
        let name = |number: usize| {
            path.with_added_extension(format!("{}{number}", if keep_ours { "outside" } else { "mine" }))
        };
        let copy = (1..).map(name).find(|copy| !copy.exists()).unwrap_or_default();
        let (kept, set_aside) = if keep_ours { (ours, disk) } else { (disk, ours) };
        save::write(&copy, set_aside.as_deref().unwrap_or(&[]))?;
        self.forget(path);
        self.put(path, kept);
        Ok(copy)
    }

    /// Writes every unsaved file. Whatever cannot be written stays unsaved.
    pub fn save(&mut self) -> Result<(), Problem> {
        self.absorb_outside_changes();
        if let Some(path) = self.conflicts.first() {
            return Err(Problem::in_file(path, "this file was changed outside too; choose which version to keep"));
        }
        for (path, bytes) in self.files.overlay().clone() {
            match bytes {
                Some(bytes) => save::write(&path, &bytes)?,
                None => std::fs::remove_file(&path)
                    .map_err(|error| Problem::in_file(&path, format!("cannot remove this file: {error}")))?,
            }
            self.forget(&path);
        }
        self.in_gesture = false;
        Ok(())
    }

    /// Writes a file under a new name, which takes over its history; the old file stays as it was saved.
    pub fn save_as(&mut self, from: &Path, to: &Path) -> Result<(), Problem> {
        save::write(to, &self.files.read(from)?)?;
        self.forget(from);
        self.forget(to);
        let changes = self.undo.iter_mut().chain(&mut self.redo).flat_map(|step| &mut step.changes);
        changes.filter(|change| change.path == from).for_each(|change| change.path = to.to_path_buf());
        Ok(())
    }

    /// Drops all unsaved changes and the history.
    pub fn discard(&mut self) {
        self.files.overlay_mut().clear();
        *self = Self { revision: self.revision + 1, ..Self::new(self.files.clone()) };
    }

    pub fn unsaved(&self) -> Vec<Unsaved> {
        let copy = |bytes: Option<&Bytes>| bytes.map(|bytes| bytes.to_vec());
        let entry = |(path, base): (&PathBuf, &Option<Bytes>)| Unsaved {
            path: path.clone(),
            base: copy(base.as_ref()),
            bytes: copy(self.files.read(path).ok().as_ref()),
        };
        self.bases.iter().map(entry).collect()
    }

    pub fn recover(&mut self, unsaved: Vec<Unsaved>) {
        for Unsaved { path, base, bytes } in unsaved {
            self.bases.insert(path.clone(), base.map(Bytes::from));
            self.put(&path, bytes.map(Bytes::from));
        }
        self.absorb_outside_changes();
    }
}
