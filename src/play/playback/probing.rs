//! Following the scripts' lines while an author looks on, and pausing at those that are marked.

use super::{Playback, Update};
use crate::engine::content::value::Value;
use crate::engine::run::Shadow;
use crate::engine::script::output::Move;
use crate::engine::script::{Hook, Reached, Subject};
use crate::engine::world::{Tick, World};
use std::path::PathBuf;

/// A line to pause at.
#[derive(Clone, Debug, PartialEq)]
pub struct LineStop {
    /// From its project's folder on, so that it holds for a built-in script's copy too.
    pub script: PathBuf,
    pub line: usize,
    /// It is only for the chosen object.
    pub is_choosy: bool,
}

/// What an author wants of the lines.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Probe {
    /// Each frame is to have them.
    pub is_shown: bool,
    pub stops: Vec<LineStop>,
}

/// What a frame has to say about them.
#[derive(Clone, Default)]
pub struct Lines {
    /// The chosen object, where it is now.
    pub object: Option<Subject>,
    pub reached: Vec<Reached>,
}

#[derive(Default)]
pub(super) struct Probing {
    pub probe: Probe,
    shadow: Shadow,
    /// Where the chosen object was from each of these ticks on, oldest first.
    trail: Vec<(Tick, Subject)>,
    /// The world that the latest tick began with, until its lines are known.
    before: Option<World>,
    /// Those of the present tick, once they are known.
    reached: Option<Vec<Reached>>,
}

impl Probing {
    fn object_at(&self, tick: Tick) -> Option<Subject> {
        self.trail.iter().rfind(|(since, _)| *since <= tick).or(self.trail.first()).map(|(_, object)| *object)
    }

    pub fn choose(&mut self, object: Subject, tick: Tick) {
        self.trail = vec![(tick, object)];
        self.reached = None;
    }

    pub fn forget_lines(&mut self) {
        self.before = None;
        self.reached = None;
    }

    /// An object that was chosen at the start of a run is there again in the next.
    pub fn begin_run(&mut self) {
        self.trail.truncate(usize::from(self.trail.first().is_some_and(|(since, _)| *since == 0)));
    }

    pub fn begin_tick(&mut self, world: &World) {
        self.before = (self.probe != Probe::default()).then(|| world.clone());
        self.reached = None;
    }
}

impl Playback {
    fn lines_of_tick(&mut self) -> &[Reached] {
        let (Some(run), probing) = (&self.run, &mut self.probing) else { return &[] };
        let object = probing.object_at(run.world().tick.saturating_sub(1));
        probing.reached.get_or_insert_with(|| probing.shadow.of_last_tick(run, probing.before.take(), object))
    }

    pub(super) fn lines_for_frame(&mut self) -> Option<Lines> {
        let object = self.probing.object_at(self.tick());
        let is_wanted = self.probing.probe.is_shown;
        // Going back to each tick of a rewind would slow it down.
        let reached = if is_wanted && !self.travel.rewinding { self.lines_of_tick().to_vec() } else { Vec::new() };
        is_wanted.then_some(Lines { object, reached })
    }

    /// After a tick, or `start`.
    pub(super) fn follow_lines(&mut self) {
        let Some(run) = &self.run else { return };
        let tick = run.world().tick;
        self.probing.trail.retain(|(since, _)| *since < tick.max(1));
        if let Some(&(_, object)) = self.probing.trail.last() {
            let moved = object.after(&run.machine.output.moves);
            self.probing.trail.extend((moved != object).then_some((tick, moved)));
        }
        if !self.probing.probe.stops.is_empty() {
            self.lines_of_tick();
            self.pause_at_a_stop();
        }
    }

    /// Before one of the interface's hooks is called for a click or a command.
    pub(super) fn follow_hook(&mut self, hook: Hook, args: &[Value]) {
        if let Some(run) = self.run.as_ref().filter(|_| self.probing.probe != Probe::default()) {
            let object = self.probing.object_at(run.world().tick);
            self.probing.reached = Some(self.probing.shadow.of_hook(run, hook, args, object));
            self.pause_at_a_stop();
        }
    }

    /// The object that the line ran for becomes the chosen one, unless it ran for that anyway.
    fn pause_at_a_stop(&mut self) {
        let is_marked = |own: &&Reached| {
            let mut stops = self.probing.probe.stops.iter().filter(|stop| own.for_the_object || !stop.is_choosy);
            stops.any(|stop| stop.line == own.line && own.script.ends_with(&stop.script))
        };
        let Some(stop) = self.probing.reached.iter().flatten().find(is_marked).cloned() else { return };
        if !stop.for_the_object && stop.first != Subject::Game {
            let tick = self.tick();
            let moves = self.run.iter().flat_map(|run| &run.machine.output.moves).rev();
            let back = |own, step: &Move| {
                if own == Subject::Cell(step.layer, step.to) { Subject::Cell(step.layer, step.from) } else { own }
            };
            self.probing.trail = vec![(tick.saturating_sub(1), moves.fold(stop.first, back)), (tick, stop.first)];
            self.probing.reached = None;
        }
        self.paused = true;
        self.updates.extend([Update::Halted(None), Update::Reached(stop.script.to_path_buf(), stop.line)]);
    }
}
