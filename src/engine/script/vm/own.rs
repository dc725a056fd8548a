//! The short forms for the running object and its eight neighbours, which most scripts ask about most.

use super::world::float_after;
use crate::engine::content::grid::Piece;
use crate::engine::content::theme::KindId;
use crate::engine::content::value::{Handle, Scalar, Value};
use crate::engine::script::library::operators::Operator;
use crate::engine::script::machine::{Machine, Phase, Spot, Subject};
use crate::engine::script::rules::{Slot, StateSlot};
use std::cell::Cell;

/// A field's number, and where the kind that was last seen with it keeps it. That saves time and changes nothing else.
pub struct FieldAccess {
    pub field: u16,
    kind: Cell<KindId>,
    held: Cell<Held>,
    /// Among the kind's fields of that sort.
    place: Cell<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
enum Held {
    /// A state field that is not `fixed`, and has no choices.
    Live,
    /// The same with choices.
    Chosen,
    Tuning,
    Otherwise,
}

impl FieldAccess {
    pub fn new(field: usize) -> Option<Self> {
        let (kind, held, place) = (Cell::new(KindId(u16::MAX)), Cell::new(Held::Otherwise), Cell::new(0));
        Some(Self { field: field.try_into().ok()?, kind, held, place })
    }
}

/// One of the nine cells around and at the running one.
#[derive(Clone, Copy)]
pub struct Neighbour {
    dx: i8,
    dy: i8,
}

impl Neighbour {
    #[inline(always)]
    pub fn of(handle: Handle) -> Option<Self> {
        let Handle::Beside { dx: dx @ -1..=1, dy: dy @ -1..=1 } = handle else { return None };
        Some(Self { dx: dx as i8, dy: dy as i8 })
    }

    fn handle(self) -> Handle {
        Handle::Beside { dx: self.dx.into(), dy: self.dy.into() }
    }
}

impl Machine {
    /// A cell always wakes when it changes, and one that is sent to has been read, so this needs no note.
    #[inline(always)]
    fn own_piece(&self) -> Option<&Piece> {
        self.piece_in(self.own)
    }

    #[inline(always)]
    pub(super) fn piece_in(&self, spot: Spot) -> Option<&Piece> {
        match spot {
            Spot::Actor(index) => Some(&self.world.actors.get(index)?.piece),
            Spot::Cell(layer, index) => Some(self.world.layers.get(usize::from(layer))?.at(index)),
            Spot::Nowhere => None,
        }
    }

    #[inline(always)]
    fn neighbour(&self, neighbour: Neighbour) -> Option<&Piece> {
        let (Spot::Cell(layer, index), true) = (self.own, self.is_inner) else {
            return self.piece_at(neighbour.handle());
        };
        let (dx, dy) = (isize::from(neighbour.dx), isize::from(neighbour.dy));
        self.note_reads_around(1 << (dy * 3 + dx + 4));
        Some(
            self.world
                .layers
                .get(usize::from(layer))?
                .at(index.wrapping_add_signed(dy * self.world.size.width as isize + dx)),
        )
    }

    /// Any object, and a note that it was read.
    #[inline(always)]
    pub(super) fn placed_piece(&self, handle: Handle) -> Option<&Piece> {
        Neighbour::of(handle).map_or_else(|| self.piece_at(handle), |neighbour| self.neighbour(neighbour))
    }

    /// `carriers` is where the tag's begin among the rules' `carriers`.
    #[inline(always)]
    pub(super) fn carries(&self, piece: &Piece, carriers: u32) -> bool {
        self.rules.carriers[carriers as usize + usize::from(piece.kind.0)]
    }

    #[inline(always)]
    pub(super) fn neighbour_is(&self, neighbour: Neighbour, carriers: u32) -> Option<bool> {
        Some(self.carries(self.neighbour(neighbour)?, carriers))
    }

    /// All four count as read, which at worst wakes a sleeper for nothing.
    #[inline(never)]
    pub(super) fn next_to_quickly(&self, carriers: u32) -> Option<bool> {
        let mut found = false;
        for (dx, dy) in [(0, -1), (1, 0), (0, 1), (-1, 0)] {
            found |= self.neighbour_is(Neighbour { dx, dy }, carriers)?;
        }
        Some(found)
    }

    #[inline(always)]
    fn held_in(&self, kind: KindId, access: &FieldAccess) -> (Held, usize) {
        if access.kind.get() != kind {
            self.look_up(kind, access);
        }
        (access.held.get(), access.place.get().into())
    }

    #[cold]
    #[inline(never)]
    fn look_up(&self, kind: KindId, access: &FieldAccess) {
        let (held, place) = match self.rules.slot(kind, access.field.into()) {
            Slot::State(StateSlot { live: Some(place), has_choices: false, .. }) => (Held::Live, place),
            Slot::State(StateSlot { live: Some(place), .. }) => (Held::Chosen, place),
            Slot::Tuning(index) if let Ok(place) = index.try_into() => (Held::Tuning, place),
            _ => (Held::Otherwise, 0),
        };
        access.kind.set(kind);
        access.held.set(held);
        access.place.set(place);
    }

    #[inline(always)]
    pub(super) fn field_through<'a>(&'a self, piece: &'a Piece, access: &FieldAccess) -> Option<&'a Value> {
        let (held, place) = self.held_in(piece.kind, access);
        if held <= Held::Chosen
            && let Some(value) = piece.live(place)
        {
            return Some(value);
        }
        if held == Held::Tuning {
            return Some(&self.rules.theme[piece.kind].tuning.get(place)?.default);
        }
        self.field_in(piece, access.field.into())
    }

    #[inline(always)]
    pub(super) fn own_field_quickly(&self, access: &FieldAccess) -> Option<&Value> {
        self.field_through(self.own_piece()?, access)
    }

    #[inline(always)]
    pub(super) fn neighbours_field(&self, neighbour: Neighbour, access: &FieldAccess) -> Option<&Value> {
        self.field_through(self.neighbour(neighbour)?, access)
    }

    /// `this.field = value`, or `+=` if it `adds`.
    #[inline(always)]
    pub(super) fn set_own_field(&mut self, access: &FieldAccess, adds: bool, value: &Value) -> Option<()> {
        let (piece, operator) = (self.own_piece()?, adds.then_some(Operator::Add));
        let (held, place) = self.held_in(piece.kind, access);
        if held == Held::Live && self.phase == Phase::Rules {
            let new = match (piece.live(place), value) {
                (Some(Value::Bool(old)), Value::Bool(new)) if !adds && old == new => return Some(()),
                (Some(Value::Bool(_)), Value::Bool(new)) if !adds => Some(Scalar::Bool(*new)),
                (Some(Value::Float(old)), Value::Float(_)) => {
                    float_after(*old, operator, value).filter(|new| new.is_finite() && new != old).map(Scalar::Float)
                }
                (Some(Value::Int(old)), Value::Int(value)) => {
                    if adds { old.checked_add(*value) } else { Some(*value) }.filter(|new| new != old).map(Scalar::Int)
                }
                _ => None,
            };
            if let Some(new) = new {
                self.piece_to_write(self.own).0.live_mut(place).set_scalar(new);
                return Some(());
            }
        }
        self.set_own_field_otherwise(access, operator, value)
    }

    #[inline(never)]
    fn set_own_field_otherwise(
        &mut self,
        access: &FieldAccess,
        operator: Option<Operator>,
        value: &Value,
    ) -> Option<()> {
        self.set_field_in(self.own, access.field.into(), operator, value)
    }

    /// A field that holds a number, apart from the machine.
    #[inline(always)]
    pub(super) fn own_number_quickly(&self, access: &FieldAccess) -> Option<Scalar> {
        let value = self.own_field_quickly(access)?;
        if let Value::Float(number) = value { Some(Scalar::Float(*number)) } else { value.as_int().map(Scalar::Int) }
    }

    /// `x` or `y`.
    #[inline(always)]
    pub(super) fn own_position(&self, down: bool) -> Option<Scalar> {
        match self.own {
            Spot::Actor(index) => {
                self.world.actors.get(index).map(|actor| Scalar::Float(if down { actor.y } else { actor.x }))
            }
            _ => self.own_cells_position(down),
        }
    }

    #[inline(always)]
    fn own_cells_position(&self, down: bool) -> Option<Scalar> {
        let Subject::Cell(_, pos) = self.frame.subject else { return None };
        Some(Scalar::Int(if down { pos.y } else { pos.x }.into()))
    }

    #[inline(always)]
    pub(super) fn set_own_position(&mut self, down: bool, adds: bool, value: &Value) -> Option<()> {
        let (Spot::Actor(index), Phase::Rules) = (self.own, self.phase) else { return None };
        let actor = self.world.actors.get(index)?;
        let side = float_after(if down { actor.y } else { actor.x }, adds.then_some(Operator::Add), value)?;
        self.move_along(index, down, side)
    }
}
