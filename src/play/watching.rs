//! The runs behind a high score or a link: noting them as they are played, and showing them again.

use super::playback::{Frame, Instruction};
use super::records::PlayedRun;
use super::standalone::link;
use super::state::Play;
use crate::engine::content::campaign::Campaign;
use crate::engine::content::input;
use crate::engine::problem::Problems;
use crate::engine::run::journal::{Mark, Moment};
use crate::engine::world::Tick;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};

/// A high score's runs, being shown one after the other.
pub(super) struct Watching {
    folder: PathBuf,
    to_come: VecDeque<PlayedRun>,
    begun: usize,
    /// Where the inputs of the present one end.
    last_tick: Tick,
}

impl Play {
    pub fn is_watching(&self) -> bool {
        self.game.watching.is_some()
    }

    /// Which run of how many is being shown, from 1.
    pub fn watched_run(&self) -> Option<[usize; 2]> {
        self.game.watching.as_ref().map(|watching| [watching.begun, watching.begun + watching.to_come.len()])
    }

    /// The level of a game's folder that goes by this name in stored files.
    pub(super) fn level_named(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        let campaign = Campaign::load(&self.files, folder, &Problems::default());
        campaign.all_paths().chain(self.files.loose(folder)).find(|path| self.files.stored_name(path) == name)
    }

    /// The present run so far, if it may set a high score.
    pub(super) fn played_run(&self) -> Option<PlayedRun> {
        self.run_so_far().filter(|_| self.frame().is_some_and(|frame| !frame.is_assisted()))
    }

    /// The present run up to the tick that shows. `None` if its inputs would not lead to the same again.
    pub fn run_so_far(&self) -> Option<PlayedRun> {
        let is_a_change = |mark: &Mark| matches!(mark.moment, Moment::Edit | Moment::Reload);
        let is_unchanged = |frame: &&Frame| !frame.edited || !frame.timeline.marks.iter().any(is_a_change);
        let (frame, level) = self.frame().filter(is_unchanged).zip(self.level.as_ref())?;
        Some(PlayedRun {
            level: self.files.stored_name(&level.path),
            version: level.version(),
            theme: self.theme.as_ref().map(|theme| self.files.stored_name(theme)),
            mods: self.names_of(&self.loader.mods),
            overrides: level.overrides.clone(),
            arrival: level.arrival.clone(),
            seed: frame.seed,
            input: self.run.earlier_input.clone()? + input::to_lines(&self.run.inputs).as_str(),
        })
    }

    pub(super) fn note_played_run(&mut self) {
        let run = self.played_run();
        self.game.runs.push(run);
    }

    pub(super) fn watch(&mut self, folder: &Path, replay: u64) {
        let runs = self.store.replay(replay).unwrap_or_default();
        if !self.show_runs(folder, runs) {
            self.notify("This score's replay, or its level, is no longer here.");
        }
    }

    pub(super) fn follow_link(&mut self, fragment: &str) {
        let Some(run) = link::read(fragment) else {
            return self.notify("The run in this link is damaged; the link may have been cut short.");
        };
        let folder = Path::new(&run.level).parent().map(PathBuf::from).unwrap_or_default();
        if self.show_runs(&folder, vec![run]) {
            self.notify("This is a run that was shared with you. Make a move to take over.");
        } else {
            self.notify("The run in this link is of a level that this game does not have.");
        }
    }

    /// False if the first one's level is not in the folder.
    fn show_runs(&mut self, folder: &Path, runs: Vec<PlayedRun>) -> bool {
        let Some(first) = runs.first().and_then(|run| self.level_named(folder, &run.level)) else { return false };
        self.leave_game();
        self.begin(&first);
        self.game.watching = Some(Watching { folder: folder.into(), to_come: runs.into(), begun: 0, last_tick: 0 });
        self.watch_next_run();
        true
    }

    fn watch_next_run(&mut self) {
        let Some(watching) = &mut self.game.watching else { return };
        let (folder, Some(run)) = (watching.folder.clone(), watching.to_come.pop_front()) else { return };
        let Some(path) = self.level_named(&folder, &run.level) else {
            return self.notify(format!("The level {} is no longer here, so the replay skips it.", run.level));
        };
        self.instruct(Instruction::Stop);
        self.theme = self.themes_named(run.theme.as_slice()).pop();
        self.mods = self.themes_named(&run.mods);
        self.open_level(&path, run.arrival);
        self.set_overrides(run.overrides);
        let inputs = self.good().and_then(|good| input::parse_text(&run.input, good.theme()).ok());
        if inputs.is_none()
            || self.mods.len() < run.mods.len()
            || self.level.as_ref().and_then(|level| level.version()) != run.version
        {
            self.notify("The level or its theme has changed since, so the replay may go astray.");
        }
        let inputs = inputs.unwrap_or_default();
        if let Some(watching) = &mut self.game.watching {
            watching.begun += 1;
            watching.last_tick = inputs.len() as Tick;
        }
        self.start_run(run.seed, None);
        self.instruct(Instruction::Foresee(inputs));
        self.intro = false;
    }

    /// Goes on to the next run once this one has been seen to its end.
    pub(super) fn follow_watching(&mut self) {
        let Some((watching, frame)) = self.game.watching.as_ref().zip(self.frame()) else { return };
        if self.end_card().is_some() || self.ending().is_none() && frame.world.tick >= watching.last_tick {
            self.watch_next_run();
        }
    }

    /// The player has taken over, so this run is the last.
    pub(super) fn stop_watching_further(&mut self) {
        if let Some(watching) = &mut self.game.watching {
            watching.to_come.clear();
        }
    }
}
