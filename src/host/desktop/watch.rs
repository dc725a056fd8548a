//! Watches projects on disk, and tells once for each burst of changes.
//!
//! The system's watch belongs to a folder, not to its name, so it is lost when the folder is replaced or moved. All
//! watches are therefore set afresh after each burst, and a slow look at the names finds folders that have come back.

use crate::engine::content::files::FOLDERS;
use crate::engine::problem::shown;
use notify::{EventKind, RecursiveMode, Watcher as _};
use parking_lot::Mutex;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant, SystemTime};

/// Editors save in several steps; a burst is over when nothing has happened for this long.
const QUIET: Duration = Duration::from_millis(15);
const LONGEST_BURST: Duration = Duration::from_millis(250);
const LOOK_EVERY: Duration = Duration::from_millis(400);
/// How many links in a row are followed.
const LINK_HOPS: usize = 8;

/// Watches for as long as it lives.
pub struct Watcher(Arc<Mutex<Watches>>);

struct Watches {
    projects: Vec<PathBuf>,
    files: Vec<PathBuf>,
    events: Sender<()>,
    system: Option<notify::RecommendedWatcher>,
    /// What stood under each wanted name when the watches were set.
    found: BTreeMap<PathBuf, Found>,
    failures: Arc<Mutex<Failures>>,
}

/// What could not be watched.
#[derive(Default)]
struct Failures {
    all: BTreeSet<String>,
    /// Those that the user has yet to hear of.
    untold: Vec<String>,
}

impl Failures {
    /// False when it is known already.
    fn add(&mut self, message: String) -> bool {
        let is_new = self.all.insert(message.clone());
        if is_new {
            self.untold.push(message);
        }
        is_new
    }

    fn add_below(&mut self, folder: &Path, error: notify::ErrorKind) -> bool {
        let why = notify::Error::new(error);
        self.add(format!("cannot watch all of {}, so changes there may not reload: {why}", shown(folder)))
    }
}

#[derive(PartialEq)]
enum Found {
    Nothing,
    /// With the time that it was made, where the system knows it, which tells it from its successor.
    Folder(Option<SystemTime>),
}

impl Found {
    fn at(path: &Path) -> Self {
        match path.metadata() {
            Ok(about) if about.is_dir() => Self::Folder(about.created().ok()),
            _ => Self::Nothing,
        }
    }
}

fn matters(event: &notify::Event) -> bool {
    let is_scratch = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with('.') || name.ends_with('~')
    };
    !matches!(event.kind, EventKind::Access(_)) && (event.paths.is_empty() || !event.paths.iter().all(is_scratch))
}

fn find_links(folder: &Path, links: &mut Vec<PathBuf>) {
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        match entry.file_type() {
            Ok(kind) if kind.is_symlink() => links.push(entry.path()),
            Ok(kind) if kind.is_dir() => find_links(&entry.path(), links),
            _ => {}
        }
    }
}

/// The folder of a file, and of each file that it leads to if it is a link.
fn folders_behind(file: &Path) -> Vec<PathBuf> {
    let target = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let chain = std::iter::successors(Some(file.to_path_buf()), target).take(LINK_HOPS);
    chain.filter_map(|file| file.parent().map(super::disk::absolute)).collect()
}

impl Watches {
    fn wanted(&self) -> BTreeMap<PathBuf, RecursiveMode> {
        let content: Vec<PathBuf> =
            self.projects.iter().flat_map(|project| FOLDERS.map(|folder| project.join(folder))).collect();
        let mut files = self.files.clone();
        for folder in &content {
            find_links(folder, &mut files);
        }
        let single = files.iter().flat_map(|file| folders_behind(file)).chain(self.projects.iter().cloned());
        let mut wanted: BTreeMap<PathBuf, RecursiveMode> = single
            .filter(|folder| !content.iter().any(|whole| folder.starts_with(whole)))
            .map(|folder| (folder, RecursiveMode::NonRecursive))
            .collect();
        wanted.extend(content.into_iter().map(|folder| (folder, RecursiveMode::Recursive)));
        wanted
    }

    fn is_outdated(&self) -> bool {
        self.found.iter().any(|(path, found)| Found::at(path) != *found)
    }

    /// Sets every watch afresh. The old ones last until the new ones stand, so that no change falls between them.
    fn renew(&mut self) {
        let wanted = self.wanted();
        self.found = wanted.keys().map(|folder| (folder.clone(), Found::at(folder))).collect();
        let events = self.events.clone();
        let failures = self.failures.clone();
        let folders: Vec<PathBuf> = wanted.keys().cloned().collect();
        let handler = move |event: notify::Result<notify::Event>| {
            // Each renewal meets a subfolder's failure again, which must not bring on the next one.
            let is_news = match event {
                Ok(event) => matters(&event),
                Err(error) => {
                    let holds_it = |folder: &&PathBuf| error.paths.iter().any(|path| path.starts_with(folder));
                    let folder = folders.iter().rfind(holds_it).map_or(Path::new("the project"), PathBuf::as_path);
                    failures.lock().add_below(folder, error.kind)
                }
            };
            if is_news {
                let _ = events.send(());
            }
        };
        let mut system = match notify::recommended_watcher(handler) {
            Ok(system) => system,
            Err(error) => {
                self.failures.lock().add(format!("cannot watch files, so changes to them do not reload: {error}"));
                return;
            }
        };
        for (folder, mode) in wanted {
            // A folder that is not there is noticed when it comes.
            if let Err(error) = system.watch(&folder, mode)
                && folder.is_dir()
                && !matches!(error.kind, notify::ErrorKind::PathNotFound)
            {
                self.failures.lock().add_below(&folder, error.kind);
            }
        }
        self.system = Some(system);
    }
}

/// Runs until the `Watcher` is dropped.
fn report_bursts(watches: &Weak<Mutex<Watches>>, events: &Receiver<()>, changed: impl Fn()) {
    loop {
        let heard = events.recv_timeout(LOOK_EVERY).is_ok();
        let began = Instant::now();
        while heard && began.elapsed() < LONGEST_BURST && events.recv_timeout(QUIET).is_ok() {}
        let Some(watches) = watches.upgrade() else { return };
        let mut watches = watches.lock();
        if heard || watches.is_outdated() {
            watches.renew();
            changed();
        }
    }
}

impl Watcher {
    /// `changed` is called on another thread.
    pub fn new(changed: impl Fn() + Send + 'static) -> Self {
        let (sender, events) = mpsc::channel();
        let watches = Arc::new(Mutex::new(Watches {
            projects: Vec::new(),
            files: Vec::new(),
            events: sender,
            system: None,
            found: BTreeMap::new(),
            failures: Arc::default(),
        }));
        let shared = Arc::downgrade(&watches);
        std::thread::spawn(move || report_bursts(&shared, &events, changed));
        Self(watches)
    }

    /// Watches these projects' content and these files, and nothing else.
    pub fn watch(&self, projects: &[&Path], files: &[&Path]) {
        let mut watches = self.0.lock();
        if watches.projects != projects || watches.files != files || watches.is_outdated() {
            watches.projects = projects.iter().map(PathBuf::from).collect();
            watches.files = files.iter().map(PathBuf::from).collect();
            watches.renew();
        }
    }

    /// What could not be watched. Each failure is given once.
    pub fn take_failures(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().failures.lock().untold)
    }
}
