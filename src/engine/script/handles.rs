//! What a script's handles stand for, and carrying them from one call into another.

use super::api::{Answer, Args};
use super::machine::{Machine, Spot, Subject};
use super::output::Fault;
use crate::engine::content::grid::{CellPos, Piece};
use crate::engine::content::value::{ActorId, Handle, Value};
use crate::engine::world::Actor;

impl Machine {
    /// A sealed value with its handles counted from `origin`, or from the map's corner.
    #[inline]
    pub(super) fn rebased(&mut self, value: &Value, origin: Option<CellPos>) -> Answer {
        let summary = value.summary();
        if !summary.relative {
            return Ok(value.clone());
        }
        self.meter.spend(summary.bytes as usize / 2);
        self.with_handles_from(value, origin)
    }

    pub(super) fn all_rebased(&mut self, values: &[Value], origin: Option<CellPos>) -> Result<Args, Fault> {
        let mut all = Args::new();
        for value in values {
            all.push(self.rebased(value, origin)?);
        }
        Ok(all)
    }

    fn with_handles_from(&self, value: &Value, origin: Option<CellPos>) -> Answer {
        Ok(match value {
            _ if !value.summary().relative => value.clone(),
            Value::Object(handle) => match (self.subject(*handle)?, origin) {
                (Subject::Actor(id), _) => id.into(),
                (Subject::Cell(layer, CellPos { x, y }), None) => Handle::Cell { layer, x, y }.into(),
                (Subject::Cell(layer, pos), Some(from)) => {
                    Handle::Near { layer, dx: pos.x.wrapping_sub(from.x), dy: pos.y.wrapping_sub(from.y) }.into()
                }
                (Subject::Game, _) => Value::None,
            },
            Value::Record(all) => {
                let entries = all.iter().map(|(key, item)| Ok((key, self.with_handles_from(item, origin)?)));
                Value::record(entries.collect::<Result<Vec<_>, Fault>>()?)
            }
            _ => {
                let items = value.items().iter().map(|item| self.with_handles_from(item, origin));
                Value::list(items.collect::<Result<Vec<_>, _>>()?)
            }
        })
    }

    /// Works out where the frame's subject is kept.
    #[inline]
    pub(super) fn find_own(&mut self) {
        (self.own, self.inner) = match self.frame.subject {
            Subject::Game => (Spot::Nowhere, None),
            Subject::Actor(id) => (self.world.actor_index(id).map_or(Spot::Nowhere, Spot::Actor), None),
            Subject::Cell(layer, pos) => {
                match self.world.size.index(pos).filter(|_| usize::from(layer) < self.world.layers.len()) {
                    Some(index) => {
                        let is_inner = self.world.size.is_inner(pos) && self.counts_reads_from(pos);
                        (Spot::Cell(layer, index), is_inner.then_some((layer, index as u32)))
                    }
                    None => (Spot::Nowhere, None),
                }
            }
        };
    }

    #[inline(always)]
    pub(super) fn actor_index(&self, id: ActorId) -> Option<usize> {
        match self.own {
            Spot::Actor(index) if self.frame.subject == Subject::Actor(id) => Some(index),
            _ => self.world.actor_index(id),
        }
    }

    #[inline]
    pub(super) fn actor(&self, id: ActorId) -> Result<&Actor, Fault> {
        self.actor_index(id).map(|index| &self.world.actors[index]).ok_or_else(gone)
    }

    #[inline]
    pub(super) fn subject(&self, handle: Handle) -> Result<Subject, Fault> {
        Ok(match handle {
            Handle::This => self.frame.subject,
            Handle::Beside { dx, dy } => {
                let (layer, pos) = self.cell_of(self.frame.subject)?;
                Subject::Cell(layer, self.wrapped(pos.offset(dx, dy)))
            }
            Handle::Near { layer, dx, dy } => Subject::Cell(layer, self.wrapped(self.frame.origin.offset(dx, dy))),
            Handle::Cell { layer, x, y } => Subject::Cell(layer, self.wrapped(CellPos { x, y })),
            Handle::Actor(id) => Subject::Actor(id),
        })
    }

    /// Where edges join, a place beyond one is a cell at the other.
    #[inline(always)]
    pub(super) fn wrapped(&self, pos: CellPos) -> CellPos {
        self.board.wrap.cell(self.world.size, pos)
    }

    /// A cell itself, or the cell nearest to an actor.
    #[inline]
    pub(super) fn cell_of(&self, subject: Subject) -> Result<(u8, CellPos), Fault> {
        match subject {
            Subject::Cell(layer, pos) => Ok((layer, pos)),
            Subject::Actor(id) => {
                self.actor(id).map(|actor| (self.rules.theme[actor.piece.kind].layer as u8, actor.cell()))
            }
            Subject::Game => Err(nowhere()),
        }
    }

    /// The object, unless it lies beyond the map's edge.
    #[inline]
    pub(super) fn piece(&self, subject: Subject) -> Result<&Piece, Fault> {
        match subject {
            Subject::Cell(layer, pos) => self
                .world
                .layers
                .get(usize::from(layer))
                .and_then(|grid| grid.get(pos))
                .ok_or_else(|| "this is beyond the map's edge".into()),
            Subject::Actor(id) => self.actor(id).map(|actor| &actor.piece),
            Subject::Game => Err(nowhere()),
        }
    }
}

#[cold]
pub(super) fn gone() -> Fault {
    "this actor has been removed; ask `exists` first".into()
}

#[cold]
fn nowhere() -> Fault {
    "the game script has no `this` and no place; name a cell with `at(x, y)`, or `send` the work to an object".into()
}
