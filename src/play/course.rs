//! The course of a game: from a level's first card, through its runs and their endings, to the high score.

use super::game::{Ending, Game, PlayedUnder};
use super::open_level::OpenLevel;
use super::playback::{Instruction, Resumed};
use super::progress::{self, After};
use super::records::Score;
use super::request::{Mode, News};
use super::state::{Pause, Play, RunReport};
use crate::engine::platform::Time;
use crate::engine::problem::Problems;
use crate::engine::run::Setup;
use crate::engine::world::Outcome;
use std::path::Path;
use std::time::Duration;

/// How long a level's name shows before a real-time game starts by itself.
const INTRO: Duration = Duration::from_secs(3);

impl Play {
    pub(super) fn begin(&mut self, level: &Path) {
        self.enter_scores();
        self.game = Game::at(&self.files, level);
        self.mode = Mode::Play;
        self.enter_level(level);
    }

    pub(super) fn close(&mut self) {
        self.enter_scores();
        self.stop_run();
        self.level = None;
        self.theme = None;
        self.mode = Mode::Play;
        self.game = Game::default();
    }

    fn stop_run(&mut self) {
        self.instruct(Instruction::Stop);
        self.run = RunReport { number: self.run.number + 1, ..RunReport::default() };
        self.themes.take();
    }

    fn enter_level(&mut self, path: &Path) {
        self.stop_run();
        self.level = Some(OpenLevel::unread(path.into()));
        self.loader.forget_files();
        self.reload(&[]);
        self.reset_timeline();
        self.news.push(News::LevelOpened);
        self.seats.people = self.seats.party;
        if let Some(draft) = self.draft().cloned() {
            let party = self.seats.sit_down(&draft);
            self.set_overrides(party.into_iter().collect());
        }
        self.start_afresh();
    }

    fn start_afresh(&mut self) {
        let seed = self.fresh_seed();
        self.start_run(seed, None);
    }

    /// The run waits behind its first card.
    pub(super) fn start_run(&mut self, seed: u64, resumed: Option<Resumed>) {
        self.pause = Pause::Running;
        self.intro = Some(self.now);
        self.game.ending = None;
        self.seats.pointer = None;
        self.told_to_wait = None;
        self.tell_whether_to_wait();
        self.news.push(News::RunStarted);
        self.launch(seed, resumed);
    }

    /// Hands the playback a new run; if the files have errors, as soon as they are fixed.
    pub(super) fn launch(&mut self, seed: u64, resumed: Option<Resumed>) {
        let number = self.run.number + 1;
        self.run = RunReport { number, ..RunReport::default() };
        match self.good().cloned() {
            Some(setup) => self.instruct(Instruction::Start { number, setup, seed, resumed }),
            None => self.run.waiting_seed = Some(seed),
        }
    }

    pub(super) fn start_from(&mut self, layout: Option<Setup>) {
        self.start_afresh();
        self.intro = None;
        if let Some(layout) = layout {
            self.instruct(Instruction::BeginFrom(layout));
        }
    }

    pub(super) fn restart(&mut self) {
        match (self.ending().and_then(|ending| ending.after), self.level().map(Path::to_path_buf)) {
            (_, None) => {}
            (Some(After::TryAgain) | None, _) => self.start_afresh(),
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
            self.enter_scores();
            if let Some(undone) = self.game.ending.take() {
                self.game.progress = undone.before;
            }
        } else if self.ending().is_none() {
            self.intro = None;
            self.end_run();
        }
    }

    /// The name of the high-score table of this version of the open level.
    pub fn level_table(&self) -> Option<String> {
        let level = self.level.as_ref()?;
        Some(
            super::records::level_table(&self.files.stored_name(&level.path), level.version()?)
                + self.table_suffix().as_str(),
        )
    }

    /// The name of the table for whole games.
    pub fn campaign_table(&self) -> Option<String> {
        let campaign = self.game.campaign.as_ref()?;
        Some(self.files.stored_name(&campaign.folder) + self.table_suffix().as_str())
    }

    /// Another theme may have easier rules, so its scores go in tables of their own.
    fn table_suffix(&self) -> String {
        self.theme.as_ref().map(|theme| format!("#{}", self.files.stored_name(theme))).unwrap_or_default()
    }

    fn end_run(&mut self) {
        let Some(frame) = &self.run.frame else { return };
        let won = frame.world.outcome == Outcome::Won;
        let result = Score {
            name: String::new(),
            points: progress::score(&frame.world, frame.setup.theme()),
            ticks: frame.world.tick,
        };
        let run_is_assisted = frame.is_assisted();
        let level = self.files.stored_name(frame.setup.level.path());
        let is_test = self.in_workshop() || self.files.has_unsaved();
        // A test costs no life, so it too could improve a total.
        self.game.assisted = self.game.is_assisted_under(&self.theme) || run_is_assisted || is_test;
        self.game.played_under = PlayedUnder::Theme(self.theme.clone());
        let mut ending =
            Ending { since: self.now, after: None, entries: Vec::new(), before: self.game.progress.clone() };
        if !is_test {
            let after = self.game.finish_run(won, result.points);
            ending.after = Some(after);
            ending.entries = self.high_scores(result, won && !run_is_assisted, after);
            self.note_progress(won.then_some(level));
        }
        self.game.ending = Some(ending);
    }

    /// The places that a run's result, and the total if the game is over, would take.
    fn high_scores(&self, result: Score, is_a_fair_win: bool, after: After) -> Vec<(String, Score)> {
        let total = Score { points: self.game.progress.score, ..result.clone() };
        let total_counts =
            matches!(after, After::GameOver | After::Completed) && !self.game.assisted && total.points > 0;
        let of_level = self.level_table().filter(|_| is_a_fair_win).map(|table| (table, result));
        let of_game = self.campaign_table().filter(|_| total_counts).map(|table| (table, total));
        of_level
            .into_iter()
            .chain(of_game)
            .filter(|(table, score)| self.store.scores().rank(table, score).is_some())
            .collect()
    }

    fn note_progress(&mut self, won_level: Option<String>) {
        let reached: Vec<String> = self.game.stage_paths().iter().map(|path| self.files.stored_name(path)).collect();
        self.store.update_scores(|scores| {
            scores.won.extend(won_level);
            scores.reached.extend(reached);
        });
    }

    pub(super) fn enter_scores(&mut self) {
        let Some(ending) = self.game.ending.as_mut().filter(|ending| !ending.entries.is_empty()) else { return };
        let name = self.store.preferences().player_name.clone();
        self.store.update_scores(|scores| {
            for (table, score) in ending.entries.drain(..) {
                scores.add(&table, Score { name: name.clone(), ..score });
            }
        });
    }

    pub(super) fn carry_on(&mut self) {
        self.enter_scores();
        let Some(ending) = self.ending() else {
            self.intro = None;
            self.pause = Pause::Running;
            return;
        };
        match ending.after {
            Some(After::TryAgain) | None => self.restart(),
            Some(After::NextLevel) if !self.files.has_unsaved() => self.enter_next_level(),
            Some(_) => self.news.push(News::GameFinished),
        }
    }

    /// Of the levels at the next position, the first that suits the party.
    fn enter_next_level(&mut self) {
        let paths = self.game.stage_paths();
        let suitable = paths.iter().find(|path| {
            let setup = self.loader.setup(&self.files, path, None, &Problems::default());
            setup.is_some_and(|setup| setup.party_sizes().contains(&self.seats.party))
        });
        if let Some(path) = suitable.or(paths.first()) {
            self.enter_level(path);
        }
    }
}
