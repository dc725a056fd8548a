//! The workspace: the documents that are being edited, the game that plays them, and all that keeps the two in step.
//!
//! Whatever changes a file ends in `sync`, which hands `Play` the new files. So nobody has to remember to reload.

mod copying;
mod edit;
mod file_edits;
mod form_edits;
mod kind_edits;
mod level_edits;
mod network;
mod new_files;
mod new_kinds;
mod opening;
mod packs;
mod projects;
mod recordings;
mod saving;
mod shelves;
mod theme_edits;
mod tile_kinds;

pub use edit::Edit;
pub use level_edits::NewLevel;
pub use network::GameForSeveral;
pub use new_kinds::{Start, check_new_name};
pub use opening::Destination;
pub use projects::{Basis, NewProject};
pub use tile_kinds::{Tile, TileGrid, TileKinds};

use super::edit::documents::Documents;
use super::import::Import;
use super::proofs::Proofs;
use super::recovery::Recovery;
use super::solve::Limits;
use crate::engine::content::files::{Files, Revision, has_extension};
use crate::engine::content::text::sentence;
use crate::engine::content::theme::Theme;
use crate::engine::platform::Time;
use crate::engine::run::Setup;
use crate::engine::run::change::LayerCell;
use crate::host::desktop;
use crate::host::desktop::system::Wake;
use crate::host::desktop::watch::Watcher;
use crate::host::desktop::{disk, system};
use crate::play::{News, Play, Request, library};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// All that the workshop's window shows. Panels read it, and change it with an `Edit` or a `Request`.
pub struct Workspace {
    documents: Documents,
    play: Play,
    proofs: Proofs,
    data_folder: PathBuf,
    /// The user named a file of the checkout by its path, and so means to edit that very file.
    edits_builtin: bool,
    /// The foreign files that are open as projects.
    imports: Vec<Import>,
    recovery: Recovery,
    /// The files as they were last copied aside, and when.
    recovery_kept: (Revision, Time),
    watcher: Watcher,
    /// The open level and the library's projects, as they were when the watches were set.
    watched: Option<(Option<PathBuf>, Vec<PathBuf>)>,
    disk_has_changed: Arc<AtomicBool>,
    disk_changes: u64,
    wake: Wake,
    /// The open level and its neighbours, with the count of disk changes and the unsaved files that they were listed at.
    provable: (Vec<PathBuf>, (u64, Vec<PathBuf>)),
}

impl Workspace {
    pub fn new(files: Files, data_folder: &Path, wake: Wake) -> Self {
        let disk_has_changed = Arc::new(AtomicBool::new(false));
        let watcher = {
            let flag = disk_has_changed.clone();
            let wake = wake.clone();
            Watcher::new(move || {
                flag.store(true, Relaxed);
                wake();
            })
        };
        let mut workspace = Self {
            play: desktop::play(files.clone(), data_folder, wake.clone()),
            proofs: Proofs::new(wake.clone()),
            wake,
            data_folder: disk::absolute(data_folder),
            edits_builtin: false,
            imports: Vec::new(),
            recovery: Recovery::open(data_folder),
            recovery_kept: (files.revision(), system::now()),
            documents: Documents::new(files),
            watcher,
            watched: None,
            disk_has_changed,
            disk_changes: 0,
            provable: Default::default(),
        };
        workspace.list_stored_projects();
        workspace.list_stored_shelves();
        workspace.list_stored_packs();
        workspace.sync();
        workspace
    }

    pub fn play(&self) -> &Play {
        &self.play
    }

    pub fn documents(&self) -> &Documents {
        &self.documents
    }

    pub fn files(&self) -> &Files {
        self.documents.files()
    }

    pub fn proofs(&self) -> &Proofs {
        &self.proofs
    }

    /// How many bursts of changes on disk have been seen.
    pub fn disk_changes(&self) -> u64 {
        self.disk_changes
    }

    pub fn data_folder(&self) -> &Path {
        &self.data_folder
    }

    /// The project that is being worked on: the open level's, unless only its theme is the user's own.
    pub fn project(&self) -> Option<PathBuf> {
        let level = self.level_on_this_machine()?;
        let own_theme = self.play.chosen_theme().filter(|theme| self.is_read_only(level) && !self.is_read_only(theme));
        Some(self.files().project_of(own_theme.unwrap_or(level)))
    }

    /// The open level, unless it is a host's.
    fn level_on_this_machine(&self) -> Option<&Path> {
        self.play.level().filter(|_| !self.play.is_guest())
    }

    /// The theme of the open level as it is written.
    pub fn theme(&self) -> Result<Arc<Theme>, String> {
        Ok(self.draft()?.rules.theme.clone())
    }

    fn draft(&self) -> Result<Setup, String> {
        self.play.draft().cloned().ok_or_else(|| "no level is open".into())
    }

    /// Whether editing a file needs a copy of it.
    pub fn is_read_only(&self, path: &Path) -> bool {
        self.files().is_read_only(path) && !(self.edits_builtin && path.parent().is_some_and(Path::is_dir))
    }

    pub fn handle(&mut self, request: impl Into<Request>) {
        self.play.handle(request);
        self.watch_what_is_open();
    }

    pub fn take_news(&mut self) -> Vec<News> {
        let mut news = self.play.take_news();
        news.extend(self.recovery.take_notices().into_iter().map(News::Notice));
        news
    }

    /// Takes in changes on disk, and what the run and the other threads have done.
    pub fn poll(&mut self) {
        if self.disk_has_changed.swap(false, Relaxed) {
            self.disk_changes += 1;
            self.watch();
            self.read_disk_again();
        }
        self.play.advance(system::now());
        self.proofs.poll(self.play.good().filter(|_| !self.play.is_guest()));
        for (purpose, recording) in self.play.take_recordings() {
            self.take_recording(purpose, &recording);
        }
        self.shelve_kept_games();
    }

    /// Reads everything again that may have changed on disk.
    pub fn read_disk_again(&mut self) {
        self.documents.absorb_outside_changes();
        self.documents.files_mut().touch();
        self.import_again();
        self.sync();
    }

    fn sync(&mut self) {
        self.sync_repainting(&[]);
    }

    fn sync_repainting(&mut self, cells: &[LayerCell]) {
        self.watch_what_is_open();
        self.play.use_files(self.documents.files(), cells);
    }

    /// Makes a change, and tells the user if it cannot be made.
    fn attempt(&mut self, change: impl FnOnce(&mut Self) -> Result<(), String>) {
        if let Err(why) = change(self) {
            self.play.notify(sentence(&why));
        }
        self.sync();
    }

    fn watch_what_is_open(&mut self) {
        let is_watched = |(level, projects): &(Option<PathBuf>, Vec<PathBuf>)| {
            level.as_deref() == self.level_on_this_machine() && projects == self.play.library().projects()
        };
        if !self.watched.as_ref().is_some_and(is_watched) {
            self.watch();
        }
    }

    fn watch(&mut self) {
        let files = self.documents.files();
        let level = self.level_on_this_machine();
        let listed = self.play.library().projects();
        let own = level.map(|level| files.project_of(level));
        let projects: Vec<&Path> = listed.iter().chain(&own).map(PathBuf::as_path).chain([files.builtin()]).collect();
        let loose: Vec<&Path> = level.into_iter().chain(files.mount_roots()).collect();
        self.watcher.watch(&projects, &loose);
        self.watched = Some((level.map(PathBuf::from), listed.to_vec()));
        for failure in self.watcher.take_failures() {
            self.play.notify(sentence(&failure));
        }
    }

    pub fn keep_proven(&mut self, levels: &[PathBuf]) {
        self.proofs.follow(self.documents.files(), levels);
    }

    /// Such a mistake stops every level until the next few keys, so their proofs and pictures wait it out.
    pub fn has_half_written_script(&self) -> bool {
        let mut errors = self.play.all_problems().filter(|problem| problem.is_error());
        errors.any(|error| has_extension(&error.file, "rhai") && self.documents.is_unsaved(&error.file))
    }

    /// Keeps the open level proven, then the others that a change to its rules could break.
    pub fn keep_open_level_proven(&mut self) {
        let Some(level) = self.play.level().filter(|_| !self.has_half_written_script()) else { return };
        let files = self.documents.files();
        let version = (self.disk_changes, files.unsaved().keys().filter(|path| files.exists(path)).cloned().collect());
        if self.provable.0.first().is_none_or(|first| first != level) || self.provable.1 != version {
            let project = files.project_of(level);
            let campaigns = if project == files.builtin() {
                self.campaign().into_iter().collect()
            } else {
                library::campaigns(files, &project)
            };
            let others = campaigns.iter().flat_map(|campaign| campaign.provable(files)).filter(|other| other != level);
            self.provable = ([level.to_path_buf()].into_iter().chain(others).collect(), version);
        }
        self.proofs.follow(files, &self.provable.0);
    }

    /// Starts a search for a solution of the open level.
    pub fn solve(&mut self, limits: Limits) {
        if let Some(good) = self.play.good() {
            self.proofs.solve(good.clone(), limits);
        }
    }
}
