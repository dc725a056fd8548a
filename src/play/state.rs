//! `Play`: what it owns, and what can be read of it.

use super::answering::Answering;
use super::game::{Ending, Game, Showing};
use super::library::{Library, ThemeChoice};
use super::network::keepsake::Keepsake;
use super::open_level::OpenLevel;
use super::playback::{Driver, Frame, Instruction, Purpose, RunNumber};
use super::progress::Progress;
use super::records::Preferences;
use super::request::{Mode, News};
use super::seats::Seats;
use super::standalone::Bundle;
use super::store::Store;
use super::timeline::TimeSettings;
use super::together::Together;
use crate::engine::content::files::Files;
use crate::engine::content::input::Input;
use crate::engine::content::stable_hash::mix;
use crate::engine::content::theme::Laid;

use crate::engine::platform::Time;
use crate::engine::problem::Problem;
use crate::engine::run::why::Why;
use crate::engine::run::{Forecast, Loader, Recording, Review, Setup};

use crate::engine::world::plane::Area;
use std::cell::OnceCell;
use std::path::{Path, PathBuf};

/// Whether the player has stopped the run. It also waits for its first card, for the editor and for dialogs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pause {
    #[default]
    Running,
    /// Asked for as such, so it shows its card.
    WithCard,
    /// Made by the timeline, which leaves the board clear.
    Quiet,
}

/// The latest word from the playback about the present run.
#[derive(Default)]
pub(super) struct RunReport {
    pub number: RunNumber,
    pub frame: Option<Box<Frame>>,
    pub stalled: Option<Problem>,
    pub forecast: Option<Forecast>,
    pub why: Option<Why>,
    pub answering: Option<Answering>,
    /// What the playback has been told that the camera shows.
    pub view: Option<Area>,
    /// The seed of a run that waits for the files to be fixed.
    pub waiting_seed: Option<u64>,
    /// Those that have led to the frame.
    pub inputs: Vec<Input>,
    /// The text of those before it was resumed, if they are known.
    pub earlier_input: Option<String>,
    /// The player has asked to restart, and that ends it.
    pub is_given_up: bool,
}

/// All of playing: the library, the game that is on, and what is stored. It changes through `handle` and `advance`.
pub struct Play {
    pub(super) files: Files,
    pub(super) loader: Loader,
    pub(super) library: Library,
    pub(super) bundle: Option<Bundle>,
    /// Listed when first asked for, until the files or the level change.
    pub(super) themes: OnceCell<Vec<ThemeChoice>>,
    pub(super) offered: OnceCell<Vec<Laid>>,
    pub(super) store: Store,
    pub(super) level: Option<OpenLevel>,
    /// A theme to play under instead of each level's own.
    pub(super) theme: Option<PathBuf>,
    /// What the player wants laid over each level's theme. The loader has those that can play this one.
    pub(super) mods: Vec<PathBuf>,
    pub(super) versions: u64,
    pub(super) mode: Mode,
    pub(super) game: Game,
    pub(super) seats: Seats,
    pub(super) run: RunReport,
    /// The last frame of the run before, which is shown until this one has any.
    pub(super) lingering: Option<Box<Frame>>,
    pub(super) time: TimeSettings,
    pub(super) pause: Pause,
    /// The run waits behind the level's first card.
    pub(super) intro: bool,
    pub(super) interrupted: bool,
    /// Whether the playback was last told to wait.
    pub(super) told_to_wait: Option<bool>,
    pub(super) now: Time,
    pub(super) news: Vec<News>,
    pub(super) recordings: Vec<(Purpose, Box<Recording>)>,
    pub(super) driver: Box<dyn Driver>,
    pub(super) together: Option<Together>,
    pub(super) kept: Vec<Keepsake>,
    seeds: u64,
}

impl Play {
    /// The seeds of all its runs follow from `seed`.
    pub fn new(files: Files, store: Store, driver: Box<dyn Driver>, seed: u64) -> Self {
        Self {
            files,
            loader: Loader::default(),
            library: Library::default(),
            bundle: None,
            themes: OnceCell::new(),
            offered: OnceCell::new(),
            store,
            level: None,
            theme: None,
            mods: Vec::new(),
            versions: 0,
            mode: Mode::Play,
            game: Game::default(),
            seats: Seats::default(),
            run: RunReport::default(),
            lingering: None,
            time: TimeSettings::default(),
            pause: Pause::Running,
            intro: false,
            interrupted: false,
            told_to_wait: None,
            now: Time::ZERO,
            news: Vec::new(),
            recordings: Vec::new(),
            driver,
            together: None,
            kept: Vec::new(),
            seeds: seed,
        }
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn library_mut(&mut self) -> &mut Library {
        self.forget_themes();
        &mut self.library
    }

    pub(super) fn forget_themes(&mut self) {
        self.themes.take();
        self.offered.take();
    }

    /// The themes that a level here can name, then the library's others.
    pub fn themes(&self) -> &[ThemeChoice] {
        self.themes.get_or_init(|| self.library.themes(&self.files, self.level()))
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn preferences(&self) -> &Preferences {
        self.store.preferences()
    }

    /// The time that it was last advanced to.
    pub fn now(&self) -> Time {
        self.now
    }

    pub fn level(&self) -> Option<&Path> {
        self.level.as_ref().map(|level| level.path.as_path())
    }

    /// The theme that is used in place of each level's own.
    pub fn chosen_theme(&self) -> Option<&Path> {
        self.theme.as_deref()
    }

    /// The level as it reads now, faults and all. The editor works on this.
    pub fn draft(&self) -> Option<&Setup> {
        self.level.as_ref()?.draft.as_ref()
    }

    /// The last version without errors. The run uses this.
    pub fn good(&self) -> Option<&Setup> {
        self.level.as_ref()?.good.as_ref()
    }

    /// How many good versions have been taken in.
    pub fn versions(&self) -> u64 {
        self.versions
    }

    /// What the theme has to say about the level as it is written.
    pub fn review(&self) -> Option<&Review> {
        self.level.as_ref().map(|level| &level.review)
    }

    /// The script error that holds the run up.
    pub fn stalled(&self) -> Option<&Problem> {
        self.run.stalled.as_ref()
    }

    /// What is wrong with the files of the open level and its theme.
    pub fn file_problems(&self) -> &[Problem] {
        self.level.as_ref().map_or(&[], |level| &level.problems)
    }

    /// What keeps the newest files from running.
    pub fn errors(&self) -> impl Iterator<Item = &Problem> {
        self.run.stalled.iter().chain(self.file_problems().iter().filter(|problem| problem.is_error()))
    }

    pub fn all_problems(&self) -> impl Iterator<Item = &Problem> {
        let lists = self.level.iter().flat_map(|level| [&level.problems, &level.review.failures, &level.review.checks]);
        self.run.stalled.iter().chain(lists.flatten())
    }

    pub fn frame(&self) -> Option<&Frame> {
        self.run.frame.as_deref()
    }

    /// The frame to draw and to hear, which between two runs is still the earlier one's.
    pub fn shown_frame(&self) -> Option<&Frame> {
        self.frame().or(self.lingering.as_deref().filter(|_| self.errors().next().is_none()))
    }

    pub fn told_view(&self) -> Option<Area> {
        self.run.view
    }

    /// The campaign's title or ending, if that is what is open.
    pub fn showing(&self) -> Option<Showing> {
        self.game.showing
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn is_editing(&self) -> bool {
        self.mode == Mode::Edit
    }

    /// Whether the level is being edited or tested.
    pub fn in_workshop(&self) -> bool {
        self.mode != Mode::Play
    }

    pub fn pause(&self) -> Pause {
        self.pause
    }

    pub fn is_paused(&self) -> bool {
        self.pause != Pause::Running
    }

    /// Whether the level's first card is showing.
    pub fn in_intro(&self) -> bool {
        self.intro || self.is_gathering()
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.game.ending.as_ref()
    }

    pub fn progress(&self) -> &Progress {
        &self.game.progress
    }

    /// Whether the game's total can no longer be a high score.
    pub fn is_assisted(&self) -> bool {
        self.game.assisted
    }

    pub fn seats(&self) -> &Seats {
        &self.seats
    }

    pub fn take_news(&mut self) -> Vec<News> {
        self.news.extend(self.store.take_notices().into_iter().map(News::Notice));
        std::mem::take(&mut self.news)
    }

    /// The answers to `TimeRequest::Record`.
    pub fn take_recordings(&mut self) -> Vec<(Purpose, Box<Recording>)> {
        std::mem::take(&mut self.recordings)
    }

    /// Has a sentence shown to the user.
    pub fn notify(&mut self, notice: impl Into<String>) {
        self.news.push(News::Notice(notice.into()));
    }

    pub(super) fn instruct(&mut self, instruction: Instruction) {
        self.driver.send(instruction, self.now);
    }

    /// Short enough to be typed after `--seed`.
    pub(super) fn fresh_seed(&mut self) -> u64 {
        self.seeds = self.seeds.wrapping_add(1);
        mix(self.seeds) % 1_000_000_000
    }
}
