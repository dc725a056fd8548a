//! Watches folders, and tells once for each burst of changes.

use notify::{EventKind, RecursiveMode, Watcher as _};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant};

/// Editors save in several steps; a burst is over when nothing has happened for this long.
const QUIET: Duration = Duration::from_millis(15);
const LONGEST_BURST: Duration = Duration::from_millis(250);

pub struct Watcher {
    inner: notify::RecommendedWatcher,
    watched: Vec<(PathBuf, bool)>,
}

fn matters(event: &notify::Event) -> bool {
    let is_scratch = |path: &PathBuf| {
        path.file_name()
            .map(|name| name.to_string_lossy())
            .is_some_and(|name| name.starts_with('.') || name.ends_with('~'))
    };
    !matches!(event.kind, EventKind::Access(_)) && (event.paths.is_empty() || !event.paths.iter().all(is_scratch))
}

impl Watcher {
    /// `changed` is called on another thread.
    pub fn new(changed: impl Fn() + Send + 'static) -> Result<Self, String> {
        let (sender, events) = mpsc::channel();
        let handler = move |event: notify::Result<notify::Event>| {
            if event.as_ref().map_or(true, matters) {
                let _ = sender.send(());
            }
        };
        let inner =
            notify::recommended_watcher(handler).map_err(|error| format!("cannot watch files for changes: {error}"))?;
        std::thread::spawn(move || {
            while events.recv().is_ok() {
                let began = Instant::now();
                while began.elapsed() < LONGEST_BURST && events.recv_timeout(QUIET).is_ok() {}
                changed();
            }
        });
        Ok(Self { inner, watched: Vec::new() })
    }

    /// Watches these projects' content and these files' folders, and nothing else. Call it again after a
    /// change, to take in folders that are new.
    pub fn watch(&mut self, projects: &[&Path], files: &[&Path]) {
        let content =
            projects.iter().flat_map(|root| crate::content::files::FOLDERS.map(|folder| (root.join(folder), true)));
        let mut wanted: Vec<(PathBuf, bool)> = content.filter(|(folder, _)| folder.is_dir()).collect();
        for folder in projects
            .iter()
            .copied()
            .chain(files.iter().filter_map(|file| file.parent()))
            .filter(|folder| folder.is_dir())
        {
            if !wanted.iter().any(|(other, deep)| other == folder || (*deep && folder.starts_with(other))) {
                wanted.push((folder.to_path_buf(), false));
            }
        }
        for (folder, _) in self.watched.extract_if(.., |entry| !wanted.contains(entry)) {
            let _ = self.inner.unwatch(&folder);
        }
        for (folder, deep) in wanted {
            let mode = if deep { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
            if !self.watched.contains(&(folder.clone(), deep)) && self.inner.watch(&folder, mode).is_ok() {
                self.watched.push((folder, deep));
            }
        }
    }
}
