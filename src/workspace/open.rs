//! The level that is open: its files, its last good version, and its run, kept in step with every change.

use super::Wake;
use super::proofs::Proofs;
use super::simulation::{self, Frame, Purpose, Request, Travel, Update};
use crate::content::files::Files;
use crate::content::grid::CellPos;
use crate::content::node::Node;
use crate::content::scenario;
use crate::edit::documents::Documents;
use crate::import::Import;
use crate::problem::{Problem, Problems};
use crate::script::output::Event;
use crate::script::trace::Target;
use crate::sim::setup::Loader;
use crate::sim::why::Why;
use crate::sim::{Forecast, Review, Setup};
use crate::watch::Watcher;
use crate::world::World;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, TryRecvError};

pub struct Workspace {
    pub documents: Documents,
    pub loader: Loader,
    /// Where copies of read-only content go.
    pub user_project: PathBuf,
    /// The user named a file of the checkout by its path, and so means to edit that very file.
    pub edit_builtin: bool,
    pub level: Option<PathBuf>,
    /// A theme to play under instead of the level's own.
    pub theme: Option<PathBuf>,
    /// Applied to the run only: the number of players, and the switches that a player has flipped.
    pub overrides: Vec<String>,
    /// The level as it reads now, faults and all. The editor works on this.
    pub draft: Option<Setup>,
    /// The last version without errors. The run uses this.
    pub good: Option<Setup>,
    /// What is wrong with the files.
    pub problems: Vec<Problem>,
    pub review: Review,
    /// The script error that holds the run up.
    pub stalled: Option<Problem>,
    pub frame: Option<Box<Frame>>,
    /// The future since the last change to the past.
    pub forecast: Option<Forecast>,
    pub why: Option<Arc<Why>>,
    /// The run has paused by itself, perhaps because something watched has changed.
    pub halted: Option<Option<Target>>,
    pub proofs: Proofs,
    pub events: Vec<Event>,
    pub notices: Vec<String>,
    /// How many new versions have been taken in.
    pub reloads: u64,
    /// How many bursts of changes on disk have been seen.
    pub disk_changes: u64,
    pub(super) repainted: Vec<(usize, CellPos)>,
    run_number: u64,
    /// The seed of a run that waits for the files to be mended.
    waiting_seed: Option<u64>,
    requests: Sender<Request>,
    updates: Receiver<Update>,
    wake: Wake,
    watcher: Option<Watcher>,
    changed: Arc<AtomicBool>,
    /// Projects to watch besides the level's own and the built-in one.
    pub projects: Vec<PathBuf>,
    /// The packs in the library.
    pub packs: std::collections::BTreeMap<PathBuf, crate::content::pack::Manifest>,
    /// The foreign files that are open as projects.
    pub imports: Vec<Import>,
}

impl Workspace {
    pub fn new(files: Files, user_project: PathBuf, wake: Wake) -> Self {
        let (requests, updates) = simulation::start(wake.clone());
        let proofs = Proofs::new(wake.clone());
        let changed = Arc::new(AtomicBool::new(false));
        let (flag, waker) = (changed.clone(), wake.clone());
        let watcher = Watcher::new(move || {
            flag.store(true, Relaxed);
            waker();
        });
        Self {
            documents: Documents::new(files),
            loader: Loader::default(),
            projects: vec![user_project.clone()],
            user_project,
            edit_builtin: false,
            imports: Vec::new(),
            packs: Default::default(),
            level: None,
            theme: None,
            overrides: Vec::new(),
            draft: None,
            good: None,
            problems: Vec::new(),
            review: Review::default(),
            stalled: None,
            frame: None,
            forecast: None,
            why: None,
            halted: None,
            proofs,
            events: Vec::new(),
            notices: watcher.as_ref().err().cloned().into_iter().collect(),
            reloads: 0,
            disk_changes: 0,
            repainted: Vec::new(),
            run_number: 0,
            waiting_seed: None,
            requests,
            updates,
            wake,
            watcher: watcher.ok(),
            changed,
        }
    }

    pub fn files(&self) -> &Files {
        &self.documents.files
    }

    pub fn request(&self, request: Request) {
        // A thread that has died is noticed, and replaced, in `next_update`.
        let _ = self.requests.send(request);
    }

    pub fn close(&mut self) {
        self.request(Request::Stop);
        self.run_number += 1;
        (self.level, self.draft, self.good, self.frame, self.stalled, self.waiting_seed) = Default::default();
        (self.problems, self.review, self.overrides, self.proofs.solving) = Default::default();
    }

    /// Opens a scenario, without starting a run.
    pub fn open(&mut self, path: &Path) {
        self.close();
        self.level = Some(path.to_path_buf());
        self.loader.forget_files();
        self.watch();
        self.reload();
    }

    /// Reads a foreign file, or reads it again, as a project of the same name. A file that has become unreadable stays as it was.
    pub fn import(&mut self, path: &Path) {
        if let Some(import) = Import::mount(&mut self.documents.files, path) {
            // A level's file is named after it, so one that has been renamed is found again by its number.
            let old = self.imports.extract_if(.., |other| other.path == path).next().unwrap_or_default();
            let number = old.levels.iter().position(|level| Some(path.join(&level.file)) == self.level);
            if let Some(level) = number.and_then(|number| import.levels.get(number)) {
                self.level = Some(path.join(&level.file));
            }
            self.imports.push(import);
        }
    }

    pub fn watch(&mut self) {
        let files = &self.documents.files;
        let own = self.level.as_ref().map(|level| files.project_of(level));
        let projects: Vec<&Path> =
            self.projects.iter().chain(&own).map(PathBuf::as_path).chain([files.builtin()]).collect();
        let loose: Vec<&Path> = self.level.iter().map(PathBuf::as_path).chain(files.mount_roots()).collect();
        self.watcher.iter_mut().for_each(|watcher| watcher.watch(&projects, &loose));
    }

    /// Starts a new run; if the files have errors, as soon as they are mended.
    pub fn start(&mut self, seed: u64, saved: Option<World>) {
        self.run_number += 1;
        (self.forecast, self.why) = (None, None);
        (self.frame, self.stalled, self.waiting_seed) = (None, None, self.good.is_none().then_some(seed));
        if let Some(setup) = self.good.clone() {
            self.request(Request::Start { number: self.run_number, setup, seed, saved });
        }
    }

    /// Reads the level and its theme again. Errors leave the last good version running.
    pub fn reload(&mut self) {
        let Some(path) = self.level.clone() else { return };
        let problems = Problems::default();
        let imported = self
            .imports
            .iter()
            .flat_map(|import| import.levels.iter().filter(|level| import.path.join(&level.file) == path));
        problems.extend(imported.flat_map(|level| level.problems.clone()));
        let readable = !problems.has_errors();
        if let Some(setup) = readable
            .then(|| self.loader.setup(&self.documents.files, &path, self.theme.as_deref(), &problems))
            .flatten()
        {
            let setup = setup.sharing_with(self.draft.as_ref());
            if !problems.has_errors() {
                self.take_in(&setup, &problems);
            }
            self.draft = Some(setup);
        }
        self.problems = problems.into_vec();
        self.repainted.clear();
    }

    fn take_in(&mut self, setup: &Setup, problems: &Problems) {
        let Some(played) = problems.at(&setup.level.at, setup.with_overrides(&self.overrides)) else { return };
        if self.good.as_ref().is_some_and(|good| good.same(&played)) && self.repainted.is_empty() {
            return;
        }
        self.reloads += 1;
        self.request(Request::Change(played.clone(), self.repainted.clone()));
        self.request(Request::Review(setup.clone()));
        self.good = Some(played);
        if let Some(seed) = self.waiting_seed {
            self.start(seed, None);
        }
    }

    /// Plays the open level under another theme, or under its own again.
    pub fn choose_theme(&mut self, theme: Option<PathBuf>) {
        let quiet = Problems::default();
        let node = self.level.as_ref().and_then(|level| Node::load(self.files(), level, &quiet));
        let own = node.and_then(|node| scenario::theme_path(self.files(), &node, &quiet));
        self.theme = theme.filter(|theme| Some(theme) != own.as_ref());
        self.reload_all();
    }

    /// Reloads after a change that may have touched any file.
    pub fn reload_all(&mut self) {
        self.loader.forget_files();
        self.reload();
    }

    /// Takes in changes on disk and news from the simulation.
    pub fn poll(&mut self) {
        if self.changed.swap(false, Relaxed) {
            self.disk_changes += 1;
            self.documents.absorb_outside_changes();
            self.imports
                .iter()
                .map(|import| import.path.clone())
                .collect::<Vec<_>>()
                .iter()
                .for_each(|path| self.import(path));
            self.watch();
            self.reload_all();
        }
        self.proofs.poll();
        while let Some(update) = self.next_update() {
            match update {
                Update::Frame(frame) if frame.number == self.run_number => {
                    self.forecast.take_if(|_| {
                        !frame.timeline.altered && self.frame.as_ref().is_some_and(|old| old.timeline.altered)
                    });
                    self.frame = Some(frame);
                }
                Update::Forecast(number, forecast, journal) if number == self.run_number => {
                    self.forecast = Some(forecast);
                    self.request(Request::Travel(Travel::Adopt(number, journal)));
                }
                Update::Why(number, why) if number == self.run_number => self.why = Some(Arc::new(why)),
                Update::Halted(target) => self.halted = Some(target),
                Update::Recorded(_, Err(problem)) => {
                    self.notices.push(format!("The run cannot be played again: {}", problem.message))
                }
                Update::Recorded(Purpose::Test, Ok(recording)) => self.save_test(&recording),
                Update::Recorded(Purpose::Solution, Ok(recording))
                    if self.good.as_ref().is_some_and(|good| good.same(&recording.setup)) =>
                {
                    self.store_if_won(&recording)
                }
                Update::Events(events) if self.frame.is_some() => self.events.extend(events),
                Update::Review(setup, review) if Some(setup.level.path()) == self.level.as_deref() => {
                    self.review = review
                }
                Update::Stalled(problem) => self.stalled = problem,
                Update::Notice(notice) => self.notices.push(notice.into()),
                Update::Frame(_)
                | Update::Events(_)
                | Update::Review(..)
                | Update::Forecast(..)
                | Update::Why(..)
                | Update::Recorded(..) => {}
            }
        }
    }

    fn next_update(&mut self) -> Option<Update> {
        let received = self.updates.try_recv();
        if received.as_ref().is_err_and(|error| *error == TryRecvError::Disconnected) {
            (self.requests, self.updates) = simulation::start(self.wake.clone());
            self.notices
                .push("The run stopped because of a fault in Rockery. Your edits are safe; R starts it again.".into());
        }
        received.ok()
    }

    /// What keeps the newest files from running.
    pub fn errors(&self) -> impl Iterator<Item = &Problem> {
        self.stalled.iter().chain(self.problems.iter().filter(|problem| problem.is_error()))
    }

    pub fn all_problems(&self) -> impl Iterator<Item = &Problem> {
        self.stalled.iter().chain(&self.problems).chain(&self.review.failures).chain(&self.review.checks)
    }

    /// A name for a level or a folder that stays the same wherever the built-in project lies.
    pub fn key_of(&self, path: &Path) -> String {
        crate::content::files::slashed(path.strip_prefix(self.files().builtin()).unwrap_or(path))
    }
}
