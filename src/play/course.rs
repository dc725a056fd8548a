//! The course of a game: from a level's first card, through its runs and their endings, to the high score.

use super::game::{Ending, Game, PlayedUnder};
use super::open_level::OpenLevel;
use super::playback::{Instruction, Resumed};
use super::progress::{self, After};
use super::records::Score;
use super::request::{Mode, News};
use super::state::{Pause, Play, RunReport};
use crate::engine::content::arrival::Arrival;
use crate::engine::platform::Time;
use crate::engine::run::Setup;
use crate::engine::world::Outcome;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// How long a level's name shows before a real-time game starts by itself.
const INTRO: Duration = Duration::from_secs(3);

impl Play {
    pub(super) fn begin(&mut self, level: &Path) {
        self.enter_scores();
        let seed = self.fresh_seed();
        self.game = Game::at(&self.files, level, seed);
        self.mode = Mode::Play;
        let arrival = self.arrival_to_begin_with(level);
        self.instruct(Instruction::Stop);
        self.reset_timeline();
        self.open_level(level, arrival.into());
        self.lingering = None;
        self.start_afresh();
    }

    pub(super) fn close(&mut self) {
        self.enter_scores();
        self.instruct(Instruction::Stop);
        self.forget_run();
        self.lingering = None;
        self.level = None;
        self.theme = None;
        self.mode = Mode::Play;
        self.game = Game::default();
    }

    fn forget_run(&mut self) {
        self.lingering = self.run.frame.take().or(self.lingering.take());
        self.run = RunReport { number: self.run.number + 1, ..RunReport::default() };
    }

    /// The playback must have been told to leave its run.
    pub(super) fn open_level(&mut self, path: &Path, arrival: Arc<Arrival>) {
        self.forget_run();
        self.themes.take();
        self.level = Some(OpenLevel::unread(path.into(), arrival));
        self.loader.forget_files();
        self.reload(&[]);
        self.news.push(News::LevelOpened);
        self.seats.people = self.seats.party;
        if let Some(draft) = self.draft().cloned() {
            let party = self.seats.sit_down(&draft);
            self.set_overrides(party.into_iter().collect());
        }
    }

    pub(super) fn start_afresh(&mut self) {
        let seed = if self.game.campaign.is_some() { self.game.seed } else { self.fresh_seed() };
        self.start_run(seed, None);
    }

    /// The run waits behind its first card, if it has one.
    pub(super) fn start_run(&mut self, seed: u64, resumed: Option<Resumed>) {
        self.pause = Pause::Running;
        self.intro = (self.game.showing.is_none() && !self.game.came_by_door()).then_some(self.now);
        self.game.seed = seed;
        self.game.ending = None;
        self.seats.pointer = None;
        self.told_to_wait = None;
        self.tell_whether_to_wait();
        self.news.push(News::RunStarted);
        self.launch(seed, resumed);
    }

    /// Hands the playback a new run; if the files have errors, as soon as they are fixed.
    pub(super) fn launch(&mut self, seed: u64, resumed: Option<Resumed>) {
        self.forget_run();
        let number = self.run.number;
        match self.good().cloned() {
            Some(setup) => self.instruct(Instruction::Start { number, setup, seed, resumed: resumed.map(Box::new) }),
            None => self.run.waiting_seed = Some(seed),
        }
    }

    pub(super) fn start_from(&mut self, layout: Option<Setup>) {
        self.start_afresh();
        self.intro = None;
        if let Some(layout) = layout {
            let carried = self.good().map(|good| good.arrival.carried.clone()).unwrap_or_default();
            self.instruct(Instruction::BeginFrom(layout.arriving(Arrival { carried, ..Arrival::default() })));
        }
    }

    pub(super) fn restart(&mut self) {
        match (self.ending().and_then(|ending| ending.after), self.level().map(Path::to_path_buf)) {
            (_, None) => {}
            (Some(After::TryAgain) | None, _) => self.start_afresh(),
            (Some(After::NextLevel), _)
                if self.good().is_some_and(|good| !good.arrival.is_empty()) || self.has_taken_a_door() =>
            {
                self.undo_ending();
                self.start_afresh();
            }
            (Some(After::Completed | After::GameOver), _) if let Some(opening) = self.opening_of_a_world() => {
                self.begin(&opening)
            }
            (Some(_), Some(level)) => self.begin(&level),
        }
    }

    /// Leaving the editor goes straight into the run, or into a new one if that is over.
    pub(super) fn set_mode(&mut self, mode: Mode) {
        let resumes = self.is_editing() && mode != Mode::Edit;
        self.mode = mode;
        if resumes {
            self.pause = Pause::Running;
            if self.ending().is_some() {
                self.restart();
            }
            self.intro = None;
        }
    }

    pub(super) fn leave_editor(&mut self) {
        if self.is_editing() {
            self.mode = Mode::Test;
        }
    }

    /// When the first card goes away by itself, if it does.
    pub fn intro_ends(&self) -> Option<Time> {
        let is_timed = self.frame().is_some_and(|frame| !frame.turn_based) && !self.is_editing();
        self.intro.filter(|_| is_timed).map(|since| since + INTRO)
    }

    pub(super) fn follow_run(&mut self) {
        if self.interrupted && self.in_intro() {
            self.intro = Some(self.now);
        }
        if self.intro_ends().is_some_and(|end| end <= self.now) {
            self.intro = None;
        }
        let Some(frame) = &self.run.frame else { return };
        self.game.assisted |= frame.timeline.rewound;
        if frame.world.outcome == Outcome::Playing || frame.timeline.looped.is_some() {
            if self.game.showing.is_none() {
                self.undo_ending();
            }
            if self.is_rewinding() && self.game.came_by_door() {
                self.go_back_a_level();
            }
        } else if self.ending().is_none() && self.stalled().is_none() && !self.end_showing() {
            self.intro = None;
            self.end_run();
        }
    }

    fn undo_ending(&mut self) {
        self.enter_scores();
        if let Some(undone) = self.game.ending.take() {
            self.game.progress = undone.before;
        }
    }

    /// Counts the run that has ended. A level that leads straight on gets no card.
    fn end_run(&mut self) {
        if self.has_taken_a_door() && !self.is_paused() {
            self.read_campaign_again();
        }
        let Some(frame) = &self.run.frame else { return };
        let won = frame.world.outcome == Outcome::Won;
        let next = match self.way_on() {
            Ok(next) => next,
            Err(problem) => return self.run.stalled = Some(problem),
        };
        let points = progress::score(&frame.world, frame.setup.theme()).saturating_sub(frame.setup.points_brought());
        let result = Score { name: String::new(), points, ticks: frame.world.tick };
        let is_door = next.is_some() && frame.world.exit.is_some();
        let is_fair = won && !frame.is_assisted() && !is_door && frame.setup.arrival.is_empty();
        let level = self.files.stored_name(frame.setup.level.path());
        let is_test = self.in_workshop() || self.files.has_unsaved();
        let plays_on = won && next.is_some() && self.game.plays_back && self.is_in_past();
        let leads_on = plays_on || is_door && !self.in_workshop();
        if leads_on && self.is_paused() {
            return;
        }
        // A test costs no life, so it too could improve a total.
        self.game.assisted = self.game.is_assisted_under(&self.theme) || frame.is_assisted() || is_test;
        self.game.played_under = PlayedUnder::Theme(self.theme.clone());
        let mut ending =
            Ending { since: self.now, after: None, entries: Vec::new(), before: self.game.progress.clone() };
        let (stage, names) = next.unzip();
        self.game.next = names.unwrap_or_default();
        let arrival = self.departure(ending.before.stage);
        if !is_test || is_door || plays_on {
            let after = self.game.finish_run(won, result.points, stage);
            ending.after = Some(after);
            self.game.next.retain(|_| after == After::NextLevel);
        }
        if let Some(after) = ending.after.filter(|_| !is_test) {
            ending.entries = self.high_scores(result, is_fair, after);
            self.note_progress(won.then_some(level), arrival);
        }
        let is_completed = ending.after == Some(After::Completed);
        self.game.ending = Some(ending);
        if leads_on {
            self.enter_next_level();
        } else if is_completed {
            self.show_ending();
        }
    }

    pub(super) fn carry_on(&mut self) {
        let Some(ending) = self.ending() else {
            let is_waiting = self.in_intro() || self.is_paused();
            self.intro = None;
            self.pause = Pause::Running;
            if !is_waiting {
                self.end_showing();
            }
            return;
        };
        let is_door = self.frame().is_some_and(|frame| frame.world.exit.is_some());
        let after = ending.after;
        self.enter_scores();
        match after {
            Some(After::TryAgain) | None => self.restart(),
            Some(After::NextLevel) if is_door || !self.files.has_unsaved() => self.enter_next_level(),
            Some(_) => self.news.push(News::GameFinished),
        }
    }
}
