//! What a script's handles stand for, and carrying them from one call into another.

use super::api::Answer;
use super::machine::{Machine, Subject};
use super::output::Fault;
use crate::engine::content::grid::{CellPos, Piece};
use crate::engine::content::value::{Handle, Value};
use std::sync::Arc;

impl Machine {
    /// The value with its handles counted from `origin`, or from the map's corner.
    pub(super) fn rebased(&self, value: &Value, origin: Option<CellPos>) -> Answer {
        fn has_handle(value: &Value) -> bool {
            match value {
                Value::Record(entries) => entries.values().any(has_handle),
                _ => matches!(value, Value::Object(_)) || value.items().iter().any(has_handle),
            }
        }
        Ok(match value {
            _ if !has_handle(value) => value.clone(),
            Value::Object(absolute @ Handle::Cell { .. }) => (*absolute).into(),
            Value::Object(handle) => match (self.subject(*handle)?, origin) {
                (Subject::Actor(id), _) => id.into(),
                (Subject::Cell(layer, CellPos { x, y }), None) => Handle::Cell { layer, x, y }.into(),
                (Subject::Cell(layer, pos), Some(from)) => {
                    Handle::Near { layer, dx: pos.x.wrapping_sub(from.x), dy: pos.y.wrapping_sub(from.y) }.into()
                }
                (Subject::Game, _) => Value::None,
            },
            Value::Record(all) => Value::Record(Arc::new(
                all.iter().map(|(k, v)| Ok((k.clone(), self.rebased(v, origin)?))).collect::<Result<_, Fault>>()?,
            )),
            _ => {
                Value::list(value.items().iter().map(|item| self.rebased(item, origin)).collect::<Result<Vec<_>, _>>()?)
            }
        })
    }

    #[inline]
    pub(super) fn subject(&self, handle: Handle) -> Result<Subject, Fault> {
        Ok(match handle {
            Handle::This => self.frame.subject,
            Handle::Beside { dx, dy } => {
                let (layer, pos) = self.cell_of(self.frame.subject)?;
                Subject::Cell(layer, pos.offset(dx, dy))
            }
            Handle::Near { layer, dx, dy } => Subject::Cell(layer, self.frame.origin.offset(dx, dy)),
            Handle::Cell { layer, x, y } => Subject::Cell(layer, CellPos { x, y }),
            Handle::Actor(id) => Subject::Actor(id),
        })
    }

    /// A cell itself, or the cell nearest to an actor.
    #[inline]
    pub(super) fn cell_of(&self, subject: Subject) -> Result<(u8, CellPos), Fault> {
        match subject {
            Subject::Cell(layer, pos) => Ok((layer, pos)),
            Subject::Actor(id) => self
                .world
                .actor(id)
                .map(|actor| (self.rules.theme[actor.piece.kind].layer as u8, actor.cell()))
                .ok_or_else(gone),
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
            Subject::Actor(id) => self.world.actor(id).map(|actor| &actor.piece).ok_or_else(gone),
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
    "the game script has no `this` and no place; name a cell with `at(x, y)`".into()
}
