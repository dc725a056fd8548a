//! The timeline's side of `Play`: speed, seeking, loops, watches, and asking why.

use super::playback::{Instruction, Purpose};
use super::request::{News, TimeRequest};
use super::state::{Pause, Play};
use crate::engine::problem::{first_error, strictly};
use crate::engine::run::why::Why;
use crate::engine::run::{Forecast, Solution};
use crate::engine::script::trace::Target;
use crate::engine::world::{Outcome, Tick};
use std::path::Path;

/// Multiples of a game's own pace, with their labels.
pub const SPEEDS: [(f64, &str); 6] = [(0.25, "¼×"), (0.5, "½×"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×"), (8.0, "8×")];
const USUAL_SPEED: usize = 2;
/// A loop that is begun at the end of a run covers its last seconds, or its last orders.
const LOOP_SECONDS: f64 = 5.0;
const LOOP_ORDERS: Tick = 10;

/// What the user has set for the open level.
pub(super) struct TimeSettings {
    speed: usize,
    rewinding: bool,
    asked: Option<Target>,
    watched: Vec<Target>,
}

impl Default for TimeSettings {
    fn default() -> Self {
        Self { speed: USUAL_SPEED, rewinding: false, asked: None, watched: Vec::new() }
    }
}

impl Play {
    /// An index into `SPEEDS`.
    pub fn speed(&self) -> usize {
        self.time.speed
    }

    pub fn is_rewinding(&self) -> bool {
        self.time.rewinding
    }

    /// Whether the run shows a tick that has inputs after it.
    pub fn is_in_past(&self) -> bool {
        self.frame().is_some_and(|frame| frame.world.tick < frame.timeline.last)
    }

    fn is_over(&self) -> bool {
        self.frame().is_some_and(|frame| frame.world.outcome != Outcome::Playing)
    }

    pub fn is_looping(&self) -> bool {
        self.frame().is_some_and(|frame| frame.timeline.looped.is_some())
    }

    /// The future since the last change to the past.
    pub fn forecast(&self) -> Option<&Forecast> {
        self.run.forecast.as_ref().filter(|_| self.frame().is_some_and(|frame| frame.timeline.altered))
    }

    /// What "why?" was last asked about.
    pub fn asked(&self) -> Option<&Target> {
        self.time.asked.as_ref()
    }

    /// The answer to that, once it is in.
    pub fn why(&self) -> Option<&Why> {
        self.run.why.as_ref().filter(|why| Some(&why.target) == self.asked())
    }

    /// What the run pauses for when it changes.
    pub fn watched(&self) -> &[Target] {
        &self.time.watched
    }

    pub(super) fn travel(&mut self, request: TimeRequest) {
        match request {
            TimeRequest::SetPaused(paused) => self.set_paused(paused),
            TimeRequest::Step if self.is_paused() && self.ending().is_none() && self.is_over() => {
                self.pause = Pause::Running;
                self.follow_run();
                self.set_paused(true);
            }
            TimeRequest::StepBack | TimeRequest::BackASecond if self.go_back_a_level() => {}
            TimeRequest::Step => self.pause_and(Instruction::Step),
            TimeRequest::StepBack => self.pause_and(Instruction::StepBack),
            TimeRequest::Seek(tick) => self.seek(tick),
            TimeRequest::Rewind(on) => {
                self.time.rewinding = on;
                if on {
                    self.go_back_a_level();
                }
                self.pause_and(Instruction::Rewind(on));
            }
            TimeRequest::BackASecond => {
                if let Some(frame) = self.frame() {
                    self.seek(frame.world.tick.saturating_sub((frame.timeline.ticks_per_second as Tick).max(1)));
                }
            }
            TimeRequest::TakeOver => self.go_on_after(Instruction::TakeOver),
            TimeRequest::Loop(stretch) => self.go_on_after(Instruction::Loop(stretch)),
            TimeRequest::ToggleLoop if self.is_looping() => self.instruct(Instruction::Loop(None)),
            TimeRequest::ToggleLoop => self.go_on_after(Instruction::Loop(self.usual_loop())),
            TimeRequest::SetSpeed(index) => self.set_speed(index),
            TimeRequest::Watch(target, on) => {
                self.time.watched.retain(|other| *other != target);
                if on {
                    self.time.watched.push(target);
                }
                self.instruct(Instruction::Watch(self.time.watched.clone()));
            }
            TimeRequest::Why(target) => self.ask_why(target),
            TimeRequest::Record(Purpose::WholeSolution) => self.record_journey(),
            TimeRequest::Record(purpose) => self.instruct(Instruction::Record(purpose)),
            TimeRequest::ShowInputs { seed, inputs, tick } => self.show(seed, Instruction::Show(inputs, tick)),
            TimeRequest::ShowSolution { level, tick } => self.show_solution(&level, tick),
        }
    }

    pub(super) fn set_paused(&mut self, paused: bool) {
        self.pause = if paused { Pause::Quiet } else { Pause::Running };
        self.intro = false;
        self.tell_whether_to_wait();
    }

    fn pause_and(&mut self, instruction: Instruction) {
        self.set_paused(true);
        self.instruct(instruction);
    }

    fn go_on_after(&mut self, instruction: Instruction) {
        self.instruct(instruction);
        self.set_paused(false);
    }

    fn seek(&mut self, tick: Tick) {
        self.leave_editor();
        self.pause_and(Instruction::Seek(tick));
    }

    fn set_speed(&mut self, index: usize) {
        self.time.speed = index.min(SPEEDS.len() - 1);
        self.instruct(Instruction::Speed(SPEEDS[self.time.speed].0));
    }

    /// Forgets what was set for the level before.
    pub(super) fn reset_timeline(&mut self) {
        self.time = TimeSettings::default();
        self.set_speed(USUAL_SPEED);
        self.forget_watches();
    }

    pub(super) fn forget_watches(&mut self) {
        self.time.asked = None;
        self.time.watched.clear();
        self.instruct(Instruction::Watch(Vec::new()));
    }

    fn usual_loop(&self) -> Option<[Tick; 2]> {
        let frame = self.frame()?;
        let line = &frame.timeline;
        let lately = if frame.turn_based { LOOP_ORDERS } else { (line.ticks_per_second * LOOP_SECONDS) as Tick };
        let from =
            if self.is_in_past() { frame.world.tick } else { frame.world.tick.saturating_sub(lately).max(line.first) };
        Some([from, line.last])
    }

    pub(super) fn ask_why(&mut self, target: Target) {
        if self.ending().is_none() {
            self.set_paused(true);
        }
        self.time.asked = Some(target.clone());
        self.news.push(News::AskedWhy);
        self.instruct(Instruction::Why(target));
    }

    fn show(&mut self, seed: u64, instruction: Instruction) {
        self.start_run(seed, None);
        self.leave_editor();
        self.pause_and(instruction);
    }

    fn show_solution(&mut self, level: &Path, tick: Tick) {
        let loaded = strictly(|problems| Solution::load(&mut self.loader, &self.files, level, None, problems));
        let solution = match loaded {
            Ok(solution) => solution,
            Err(problems) => return self.news.push(News::Problem(first_error(problems, level))),
        };
        let Solution { setup, route, replay, .. } = &solution;
        let level = setup.level.path();
        if self.level() != Some(level) || route.is_some() || !self.game.visits.is_empty() {
            let mode = self.mode;
            self.begin(level);
            self.mode = mode;
        }
        self.game.plays_back = route.is_some();
        self.set_arrival(setup.arrival.clone());
        self.set_mods(setup.theme().mods.iter().map(|laid| laid.path.clone()).collect());
        self.choose_theme(replay.theme.is_some().then(|| setup.theme().path().into()));
        // The game may go on from the replay's end, with the switches as they are there.
        let last = solution.edits.last_content().filter(|last| setup.with_overrides(&last.overrides).is_ok());
        self.set_overrides(last.map_or(&replay.overrides, |last| &last.overrides).clone());
        if solution.edits.is_empty() {
            self.show(replay.seed, Instruction::Show(solution.inputs, tick));
        } else {
            self.show(replay.seed, Instruction::ShowEdited(Box::new(solution), tick));
        }
        self.game.is_a_solution = true;
    }
}
