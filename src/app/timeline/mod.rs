//! The timeline in the window: its commands, the bar under the game, trails over it, and the answers to "why?".

mod bar;
mod trails;
mod why;

use super::App;
use super::commands::Command;
use super::editor::Tab;
use crate::content::input::Input;
use crate::script::trace::Target;
use crate::workspace::proofs::{self, Proof};
use crate::workspace::simulation::{Purpose, Request, Travel};
use crate::world::Tick;
use std::path::Path;

pub const SPEEDS: [(f64, &str); 6] = [(0.25, "¼×"), (0.5, "½×"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×"), (8.0, "8×")];
const USUAL_SPEED: usize = 2;
/// A loop that is begun at the end of a run covers its last seconds, or its last orders.
const LOOP_SECONDS: f64 = 5.0;
const LOOP_ORDERS: Tick = 10;

pub struct Timeline {
    /// An index into `SPEEDS`.
    pub speed: usize,
    /// The key that holds the run going backwards.
    pub rewinding: Option<egui::Key>,
    /// A click on the board asks why, instead of playing or painting.
    pub asking: bool,
    pub about: Option<Target>,
    watched: Vec<Target>,
    /// Where a drag that picks a loop began.
    stretch_from: Option<Tick>,
}

impl Default for Timeline {
    fn default() -> Self {
        Self {
            speed: USUAL_SPEED,
            rewinding: None,
            asking: false,
            about: None,
            watched: Vec::new(),
            stretch_from: None,
        }
    }
}

impl App {
    pub(super) fn travel(&mut self, travel: Travel) {
        self.workspace.request(Request::Travel(travel));
    }

    /// Whether the run shows a tick that has inputs after it.
    pub(super) fn is_in_past(&self) -> bool {
        self.workspace.frame.as_ref().is_some_and(|frame| frame.world.tick < frame.timeline.last)
    }

    pub(super) fn is_looping(&self) -> bool {
        self.workspace.frame.as_ref().is_some_and(|frame| frame.timeline.looped.is_some())
    }

    pub(super) fn set_paused(&mut self, paused: bool) {
        (self.play.paused, self.play.intro, self.play.menu) = (paused, None, false);
        self.sync_pause();
    }

    pub(super) fn seek(&mut self, tick: Tick) {
        self.editing = false;
        self.set_paused(true);
        self.travel(Travel::Seek(tick));
    }

    pub(super) fn hold_rewind(&mut self, key: Option<egui::Key>) {
        if std::mem::replace(&mut self.timeline.rewinding, key) != key {
            self.set_paused(true);
            self.travel(Travel::Rewind(key.is_some()));
        }
    }

    fn set_speed(&mut self, index: usize) {
        self.timeline.speed = index.min(SPEEDS.len() - 1);
        self.workspace.request(Request::Speed(SPEEDS[self.timeline.speed].0));
    }

    /// Forgets what was about the level before.
    pub(super) fn reset_timeline(&mut self) {
        self.timeline = Timeline::default();
        self.set_speed(USUAL_SPEED);
        self.workspace.request(Request::Watch(Vec::new()));
    }

    /// False for a command that is not the timeline's.
    pub(super) fn perform_on_timeline(&mut self, command: Command) -> bool {
        let Some(frame) = &self.workspace.frame else { return false };
        let (now, line) = (frame.world.tick, frame.timeline.clone());
        let lately =
            if line.ticks_per_second > 0.0 { (line.ticks_per_second * LOOP_SECONDS) as Tick } else { LOOP_ORDERS };
        match command {
            Command::Rewind => self.seek(now.saturating_sub((line.ticks_per_second as Tick).max(1))),
            Command::StepBack => {
                self.set_paused(true);
                self.travel(Travel::Back);
            }
            Command::Slower => self.set_speed(self.timeline.speed.saturating_sub(1)),
            Command::Faster => self.set_speed(self.timeline.speed + 1),
            Command::TakeOver => {
                self.travel(Travel::TakeOver);
                self.set_paused(false);
            }
            Command::Loop if line.looped.is_some() => self.travel(Travel::Loop(None)),
            Command::Loop => {
                let from = if now < line.last { now } else { now.saturating_sub(lately).max(line.first) };
                self.travel(Travel::Loop(Some([from, line.last])));
                self.set_paused(false);
            }
            Command::Why if self.timeline.asking => self.timeline.asking = false,
            Command::Why => self.show_why(),
            Command::WhyEnd => self.ask_why(Target::End),
            Command::SaveTest => self.travel(Travel::Record(Purpose::Test)),
            Command::StoreSolution => self.travel(Travel::Record(Purpose::Solution)),
            _ => return false,
        }
        true
    }

    fn show_why(&mut self) {
        (self.timeline.asking, self.editor.wanted_tab) = (true, Some(Tab::Why));
        if self.play.ending.is_none() {
            self.set_paused(true);
        }
    }

    pub(super) fn ask_why(&mut self, target: Target) {
        self.show_why();
        self.timeline.about = Some(target.clone());
        self.travel(Travel::Why(target));
    }

    /// Starts the open level with these inputs ahead of it, paused at a tick.
    pub(super) fn show_inputs(&mut self, seed: u64, inputs: Vec<Input>, tick: Tick) {
        self.start_run(seed, None);
        self.editing = false;
        self.set_paused(true);
        self.travel(Travel::Show(inputs, tick));
    }

    /// Opens a level's solution on the timeline: a broken one at the first tick that differs.
    pub(super) fn show_solution(&mut self, level: &Path) {
        let workspace = &mut self.workspace;
        let (replay, inputs) = match proofs::solution(&mut workspace.loader, &workspace.documents.files, level) {
            Ok((_, replay, inputs)) => (replay, inputs),
            Err(problem) => return self.dialog = Some(super::dialogs::Dialog::Problem(problem)),
        };
        if self.workspace.level.as_deref() != Some(level) {
            let workshop = self.workshop;
            self.begin_campaign(level, workshop);
        }
        (self.workspace.theme, self.workspace.overrides) = (None, replay.overrides);
        self.workspace.reload_all();
        let tick = if let Some(Proof::Broken(tick, _)) = self.workspace.proofs.of.get(level) { *tick } else { 0 };
        self.show_inputs(replay.seed, inputs, tick);
    }
}
