//! The course of a game: from a level's first card, through its runs, to leaving it.

use super::game::Game;
use super::open_level::OpenLevel;
use super::playback::{Instruction, Resumed};
use super::progress::After;
use super::request::{Mode, News};
use super::state::{Pause, Play, RunReport};
use super::tuning;
use crate::engine::content::arrival::Arrival;
use crate::engine::run::Setup;
use crate::engine::world::Outcome;
use std::path::Path;
use std::sync::Arc;

impl Play {
    pub(super) fn begin(&mut self, level: &Path) {
        self.enter_scores();
        let seed = self.fresh_seed();
        self.game = Game::at(&self.files, level, seed);
        self.mode = Mode::Play;
        self.level = Some(OpenLevel::unread(level.into(), Arc::default()));
        self.mods = level
            .parent()
            .filter(|_| self.theme.is_none())
            .map(|folder| self.remembered_mods(folder))
            .unwrap_or_default();
        let arrival = self.arrival_to_begin_with(level);
        self.instruct(Instruction::Stop);
        self.reset_timeline();
        self.open_level(level, arrival.into());
        self.lingering = None;
        self.start_afresh();
    }

    pub(super) fn close(&mut self) {
        self.close_level();
        self.end_together();
    }

    pub(super) fn close_level(&mut self) {
        self.leave_game();
        self.instruct(Instruction::Stop);
        self.forget_run();
        self.lingering = None;
        self.level = None;
        self.theme = None;
        self.mods.clear();
        self.loader.mods.clear();
        self.mode = Mode::Play;
        self.game = Game::default();
    }

    fn forget_run(&mut self) {
        self.lingering = self.run.frame.take().or(self.lingering.take());
        self.run =
            RunReport { number: self.run.number + 1, earlier_input: Some(String::new()), ..RunReport::default() };
    }

    /// The playback must have been told to leave its run.
    pub(super) fn open_level(&mut self, path: &Path, arrival: Arc<Arrival>) {
        self.forget_run();
        self.forget_themes();
        let mut tuned = self.tuned();
        self.level = Some(OpenLevel::unread(path.into(), arrival));
        self.loader.forget_files();
        self.fit_mods();
        self.reload(&[]);
        self.news.push(News::LevelOpened);
        self.seats.people = self.seats.party;
        if let Some(draft) = self.draft().cloned() {
            let party = self.seats.sit_down(&draft);
            tuned.retain(|entry| tuning::tunes(entry, draft.theme()));
            self.set_overrides(party.into_iter().chain(tuned).collect());
        }
    }

    pub(super) fn start_afresh(&mut self) {
        let seed = if self.game.campaign.is_some() { self.game.seed } else { self.fresh_seed() };
        self.start_run(seed, None);
    }

    /// The run waits behind its first card, if it has one.
    pub(super) fn start_run(&mut self, seed: u64, resumed: Option<Resumed>) {
        self.pause = Pause::Running;
        self.intro = self.game.showing.is_none() && !self.game.came_by_door();
        self.gather();
        self.game.seed = seed;
        self.game.ending = None;
        self.game.is_a_solution = false;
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
        self.intro = false;
        if let Some(layout) = layout {
            let carried = self.good().map(|good| good.arrival.carried.clone()).unwrap_or_default();
            self.instruct(Instruction::BeginFrom(layout.arriving(Arrival { carried, ..Arrival::default() })));
        }
    }

    pub(super) fn restart(&mut self) {
        match (self.ending().and_then(|ending| ending.after), self.level().map(Path::to_path_buf)) {
            (_, None) => {}
            (_, Some(level)) if self.is_watching() => self.begin(&level),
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
        // Edits may lead away from the game, to a copy or to a test that costs no life.
        if mode != Mode::Play {
            self.keep_game();
        }
        let resumes = self.is_editing() && mode != Mode::Edit;
        self.mode = mode;
        if mode != Mode::Play {
            self.game.watching = None;
            self.fold_mods();
        } else if self.theme.is_none()
            && self.mods.is_empty()
            && self.frame().is_some_and(|frame| frame.timeline.last == 0)
        {
            self.set_mods(
                self.level().and_then(Path::parent).map(|folder| self.remembered_mods(folder)).unwrap_or_default(),
            );
        }
        if resumes {
            self.pause = Pause::Running;
            if self.ending().is_some() {
                self.restart();
            }
            self.intro = false;
        }
    }

    pub(super) fn leave_editor(&mut self) {
        if self.is_editing() {
            self.mode = Mode::Test;
        }
    }

    pub(super) fn follow_run(&mut self) {
        let Some(frame) = &self.run.frame else { return };
        self.game.assisted |= frame.timeline.rewound;
        if frame.world.tick == 0 {
            self.game.answers = super::wording::answers(frame);
        }
        if frame.world.outcome == Outcome::Playing || frame.timeline.looped.is_some() {
            if self.game.showing.is_none() {
                self.undo_ending();
            }
            if self.is_rewinding() && self.game.came_by_door() {
                self.go_back_a_level();
            }
        } else if self.ending().is_none() && self.stalled().is_none() && !self.end_showing() {
            self.intro = false;
            self.end_gathering();
            self.end_run();
        }
    }
}
