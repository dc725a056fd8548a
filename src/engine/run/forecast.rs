//! Plays the rest of a journal after a change to the past, and notes where things go and how it ends.

use super::Run;
use crate::engine::content::grid::CellPos;
use crate::engine::content::theme::KindId;
use crate::engine::content::value::{ActorId, Text};
use crate::engine::problem::Problem;
use crate::engine::script::output::Point;
use crate::engine::world::{Outcome, Tick};
use rustc_hash::FxHashMap;

/// How far ahead trails are drawn, except the player's; more would cover the level in lines.
const TRAIL_SECONDS: f64 = 10.0;
const TRAIL_ORDERS: Tick = 40;
const TRAIL_POINTS: usize = 20_000;

/// The way that one object will go.
#[derive(Clone, Debug)]
pub struct Trail {
    pub kind: KindId,
    /// It is what the theme's camera follows.
    pub followed: bool,
    pub points: Vec<Point>,
}

/// How a run goes on under the inputs that it already has.
#[derive(Clone, Debug, Default)]
pub struct Forecast {
    pub trails: Vec<Trail>,
    /// How far it got.
    pub tick: Tick,
    pub outcome: Outcome,
    pub reason: Text,
    pub failure: Option<Problem>,
    /// False when it was cut short.
    pub whole: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Head {
    Cell(u8, CellPos),
    Actor(ActorId),
}

#[derive(Default)]
struct Tracker {
    trails: Vec<Trail>,
    /// Which trail ends at an object.
    heads: FxHashMap<Head, usize>,
    points: usize,
}

impl Tracker {
    fn extend(&mut self, heads: [Head; 2], kind: KindId, followed: bool, [from, to]: [Point; 2]) {
        let open = self.heads.remove(&heads[0]).filter(|&trail| self.trails[trail].followed == followed);
        let trail = open.unwrap_or_else(|| {
            self.trails.push(Trail { kind, followed, points: vec![from] });
            self.trails.len() - 1
        });
        self.heads.insert(heads[1], trail);
        let points = &mut self.trails[trail].points;
        if let [.., a, b] = points[..] {
            let last = [b[0] - a[0], b[1] - a[1]];
            let next = [to[0] - b[0], to[1] - b[1]];
            let straight_on =
                (last[0] * next[1] - last[1] * next[0]).abs() < 1e-9 && last[0] * next[0] + last[1] * next[1] > 0.0;
            self.points -= usize::from(points.pop_if(|_| straight_on).is_some());
        }
        points.push(to);
        self.points += 1;
    }

    /// Adds the tick just played. `before` is where the actors were, in the order of their ids.
    fn note(&mut self, run: &Run, before: &[(ActorId, Point)], everything: bool) {
        let world = run.world();
        let theme = run.setup.theme();
        let followed = |kind: KindId| theme.follows(kind);
        for step in run.machine.output.moves.iter().filter(|step| everything || followed(step.kind)) {
            let heads = [step.from, step.to].map(|pos| Head::Cell(step.layer, pos));
            self.extend(heads, step.kind, followed(step.kind), [step.from, step.to].map(point));
        }
        for &(id, from) in before {
            let moved = world.actor(id).filter(|actor| [actor.x, actor.y] != from);
            if let Some(actor) = moved.filter(|actor| everything || followed(actor.piece.kind)) {
                let kind = actor.piece.kind;
                self.extend([Head::Actor(id); 2], kind, followed(kind), [from, [actor.x, actor.y]]);
            }
        }
    }

    /// Follows a player that a script puts down anew beside its old cell, instead of moving it.
    fn note_rebirths(&mut self, run: &Run, before: &[(u8, CellPos)], after: &[(u8, CellPos)]) {
        let moves = &run.machine.output.moves;
        let has_moved = |layer: u8, to: CellPos| moves.iter().any(|step| (step.layer, step.to) == (layer, to));
        for &(layer, to) in after.iter().filter(|cell| !before.contains(cell) && !has_moved(cell.0, cell.1)) {
            let is_beside = |from: CellPos| from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) == 1;
            let left = before.iter().find(|cell| cell.0 == layer && is_beside(cell.1) && !after.contains(cell));
            if let Some((&(_, from), piece)) = left.zip(run.world().layers[usize::from(layer)].get(to)) {
                self.extend([from, to].map(|pos| Head::Cell(layer, pos)), piece.kind, true, [from, to].map(point));
            }
        }
    }
}

fn point(pos: CellPos) -> Point {
    [pos.x.into(), pos.y.into()]
}

impl Run {
    /// Plays to the journal's end, or until `go_on` says no.
    pub fn forecast(&mut self, go_on: impl Fn() -> bool) -> Forecast {
        let rate = self.machine.ticks_per_second;
        let horizon = self.world().tick + if rate > 0.0 { (rate * TRAIL_SECONDS) as Tick } else { TRAIL_ORDERS };
        let mut tracker = Tracker::default();
        let mut before = Vec::new();
        let mut players = self.machine.followed_cells();
        let ended = loop {
            before.clear();
            before.extend(self.world().actors.iter().map(|actor| (actor.id, [actor.x, actor.y])));
            self.machine.output.events.clear();
            match self.replay_tick() {
                Ok(true) if tracker.points < TRAIL_POINTS => {
                    tracker.note(self, &before, self.world().tick <= horizon);
                    let earlier = std::mem::replace(&mut players, self.machine.followed_cells());
                    tracker.note_rebirths(self, &earlier, &players);
                }
                Ok(true) => {}
                other => break other.map(|_| true),
            }
            if !go_on() {
                break Ok(!self.has_future() || self.is_over());
            }
        };
        let world = self.world();
        Forecast {
            trails: tracker.trails,
            tick: world.tick,
            outcome: world.outcome,
            reason: world.reason.clone(),
            whole: *ended.as_ref().unwrap_or(&true),
            failure: ended.err(),
        }
    }
}
