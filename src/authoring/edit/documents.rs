//! Unsaved changes to files, with undo. Every edit is a new version of a file's bytes, so text and editor are equals.

use super::merge::merge;
use super::pieces::Pieces;
use crate::engine::content::files::{self, Bytes, Files};
use crate::engine::content::text;
use crate::engine::problem::Problem;
use crate::host::desktop::save;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// One file's part in a step. `None` is a file that does not exist.
#[derive(Clone)]
pub struct FileChange<Contents = Bytes> {
    pub path: PathBuf,
    pub before: Option<Contents>,
    pub after: Option<Contents>,
}

/// What one undo takes back.
#[derive(Clone)]
pub struct UndoStep<Contents = Bytes> {
    pub label: String,
    pub changes: Vec<FileChange<Contents>>,
    /// It is about a theme's kinds, whatever scripts and pictures came or went with them.
    pub is_about_kinds: bool,
}

/// Which way to go through the history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

/// An unsaved file, as it is kept in case of a crash.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unsaved {
    #[serde(with = "crate::play::stored_path")]
    pub path: PathBuf,
    pub base: Option<Vec<u8>>,
    pub bytes: Option<Vec<u8>>,
    /// In place of both, in the recovery file of a large one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub patched: Option<Patched>,
}

/// A file as a difference from a base that is kept beside the recovery file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Patched {
    /// The base's hash, which names its copy.
    pub base: u64,
    /// A unified diff.
    pub patch: Vec<u8>,
}

/// The files with their unsaved changes, and the history of those.
pub struct Documents {
    files: Files,
    /// What was on disk when each unsaved file was last in step with it.
    bases: BTreeMap<PathBuf, Option<Bytes>>,
    undo: Vec<UndoStep<Pieces>>,
    redo: Vec<UndoStep<Pieces>>,
    /// The version of each file that the history took in last.
    latest: BTreeMap<PathBuf, Pieces>,
    /// Edits with the last step's label join it until the gesture ends.
    in_gesture: bool,
    /// Files whose unsaved edits collide with a change made outside.
    conflicts: Vec<PathBuf>,
}

impl Documents {
    pub fn new(files: Files) -> Self {
        Self {
            files,
            bases: BTreeMap::new(),
            undo: Vec::new(),
            redo: Vec::new(),
            latest: BTreeMap::new(),
            in_gesture: false,
            conflicts: Vec::new(),
        }
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    /// For mounting, and for saying that the disk has changed. Contents change through edits.
    pub fn files_mut(&mut self) -> &mut Files {
        &mut self.files
    }

    pub fn conflicts(&self) -> &[PathBuf] {
        &self.conflicts
    }

    fn on_disk(&self, path: &Path) -> Option<Bytes> {
        self.files.disk().read(path, files::size_limit(path)).ok()
    }

    pub fn is_dirty(&self) -> bool {
        !self.bases.is_empty()
    }

    pub fn unsaved_paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.bases.keys()
    }

    pub fn is_unsaved(&self, path: &Path) -> bool {
        self.bases.contains_key(path)
    }

    pub fn text(&self, path: &Path) -> Option<String> {
        self.files.read(path).ok().map(|bytes| text::decode(&bytes).0)
    }

    fn put(&mut self, path: &Path, bytes: Option<Bytes>) {
        if !self.bases.contains_key(path) {
            self.bases.insert(path.into(), self.on_disk(path));
        }
        if self.bases[path] == bytes {
            self.forget(path);
        } else {
            self.files.set_unsaved(path, bytes);
        }
    }

    /// Drops a file's unsaved version.
    fn forget(&mut self, path: &Path) {
        self.bases.remove(path);
        self.files.drop_unsaved(path);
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
        let FileChange { before, after, .. } = self.in_pieces(&FileChange { path: path.into(), before, after });
        let open = self.undo.pop_if(|step| self.in_gesture && step.label == label);
        let mut step =
            open.unwrap_or_else(|| UndoStep { label: label.into(), changes: Vec::new(), is_about_kinds: false });
        match step.changes.iter_mut().find(|change| change.path == path) {
            Some(change) => change.after = after,
            None => step.changes.push(FileChange { path: path.to_path_buf(), before, after }),
        }
        self.undo.push(step);
        self.in_gesture = true;
    }

    fn in_pieces(&mut self, change: &FileChange) -> FileChange<Pieces> {
        let latest = self.latest.entry(change.path.clone()).or_default();
        let [before, after] = [&change.before, &change.after].map(|bytes| {
            *latest = Pieces::of(bytes.as_ref()?, latest);
            Some(latest.clone())
        });
        FileChange { path: change.path.clone(), before, after }
    }

    /// The memory that undo and redo hold.
    pub fn history_bytes(&self) -> usize {
        let changes = self.undo.iter().chain(&self.redo).flat_map(|step| &step.changes);
        let versions = changes.flat_map(|change| change.before.iter().chain(&change.after));
        versions.flat_map(Pieces::held).collect::<BTreeMap<_, _>>().values().sum()
    }

    pub fn end_gesture(&mut self) {
        self.in_gesture = false;
    }

    /// Says of the latest step that it is about a theme's kinds.
    pub fn mark_as_about_kinds(&mut self) {
        if let Some(step) = self.undo.last_mut().filter(|_| self.in_gesture) {
            step.is_about_kinds = true;
        }
    }

    fn next_step(&self, direction: Direction) -> Option<&UndoStep<Pieces>> {
        match direction {
            Direction::Undo => self.undo.last(),
            Direction::Redo => self.redo.last(),
        }
    }

    /// Whether the latest edit was to this file.
    pub fn was_just_edited(&self, path: &Path) -> bool {
        self.undo.last().is_some_and(|step| step.changes.last().is_some_and(|change| change.path == path))
    }

    pub fn next_label(&self, direction: Direction) -> Option<&str> {
        self.next_step(direction).map(|step| step.label.as_str())
    }

    /// Undoes or redoes one step, keeping whatever has been changed outside since. Gives what that changed.
    pub fn step(&mut self, direction: Direction) -> Result<Option<UndoStep>, String> {
        self.in_gesture = false;
        let Some(step) = self.next_step(direction) else { return Ok(None) };
        let Some(changes) = step.changes.iter().map(|change| self.reversed(change)).collect() else {
            return Err(format!("“{}” touches text that was changed outside since, so it stays as it is", step.label));
        };
        let made = UndoStep { label: step.label.clone(), changes, is_about_kinds: step.is_about_kinds };
        for change in &made.changes {
            self.put(&change.path, change.after.clone());
        }
        let changes = made.changes.iter().map(|change| self.in_pieces(change)).collect();
        let (from, to) = match direction {
            Direction::Undo => (&mut self.undo, &mut self.redo),
            Direction::Redo => (&mut self.redo, &mut self.undo),
        };
        from.pop();
        to.push(UndoStep { label: made.label.clone(), changes, is_about_kinds: made.is_about_kinds });
        Ok(Some(made))
    }

    /// What takes a change back, as the file is now. `None` if a later change is in the way.
    fn reversed(&self, change: &FileChange<Pieces>) -> Option<FileChange> {
        let now = self.files.read(&change.path).ok();
        let is_toml = files::has_extension(&change.path, "toml");
        let [before, after] = [&change.before, &change.after].map(|version| version.as_ref().map(Pieces::whole));
        let merged = merge(after.as_ref(), now.as_ref(), before.as_ref(), is_toml)?;
        Some(FileChange { path: change.path.clone(), before: now, after: merged })
    }

    /// Takes in changes made outside to files with unsaved edits. Those that collide become conflicts.
    pub fn absorb_outside_changes(&mut self) {
        self.conflicts.clear();
        for (path, base) in self.bases.clone() {
            let disk = self.on_disk(&path);
            let ours = self.files.read(&path).ok();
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
        let disk = self.on_disk(path);
        let ours = self.files.read(path).ok();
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
        for (path, bytes) in self.files.unsaved().clone() {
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
        for change in changes.filter(|change| change.path == from) {
            change.path = to.into();
        }
        Ok(())
    }

    /// Undo stops short of all that has been done so far.
    pub fn forget_history(&mut self) {
        self.undo.clear();
        self.redo.clear();
    }

    /// Drops all unsaved changes and the history.
    pub fn discard(&mut self) {
        for path in self.bases.keys() {
            self.files.drop_unsaved(path);
        }
        *self = Self::new(self.files.clone());
    }

    pub fn unsaved(&self) -> Vec<Unsaved> {
        let copy = |bytes: Option<&Bytes>| bytes.map(|bytes| bytes.to_vec());
        let entry = |(path, base): (&PathBuf, &Option<Bytes>)| Unsaved {
            path: path.clone(),
            base: copy(base.as_ref()),
            bytes: copy(self.files.read(path).ok().as_ref()),
            patched: None,
        };
        self.bases.iter().map(entry).collect()
    }

    pub fn recover(&mut self, unsaved: Vec<Unsaved>) {
        for Unsaved { path, base, bytes, .. } in unsaved {
            self.bases.insert(path.clone(), base.map(Bytes::from));
            self.put(&path, bytes.map(Bytes::from));
        }
        self.absorb_outside_changes();
    }
}
