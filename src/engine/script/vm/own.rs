//! The short forms for the running object and its eight neighbours, which most scripts ask about most.

use super::world::{can_replace, float_after, scalar_after};
use crate::engine::content::field::Field;
use crate::engine::content::grid::Piece;
use crate::engine::content::theme::KindId;
use crate::engine::content::value::{Handle, Scalar, Value};
use crate::engine::script::api::directions::{as_place, of_value};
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

/// One of the nine cells around and at the running one, by its place among them in reading order.
#[derive(Clone, Copy)]
pub struct Neighbour(u8);

impl Neighbour {
    #[inline(always)]
    pub fn of(handle: Handle) -> Option<Self> {
        let Handle::Beside { dx: dx @ -1..=1, dy: dy @ -1..=1 } = handle else { return None };
        Some(Self::at(dx, dy))
    }

    #[inline(always)]
    pub const fn at(dx: i32, dy: i32) -> Self {
        Self((dy * 3 + dx + 4) as u8)
    }

    fn handle(self) -> Handle {
        Handle::Beside { dx: i32::from(self.0 % 3) - 1, dy: i32::from(self.0 / 3) - 1 }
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
        let Some((layer, index)) = self.inner else { return self.neighbour_at_edge(neighbour) };
        let (bit, offset) = self.board.neighbours[usize::from(neighbour.0 % 16)];
        self.note_reads_around(bit);
        Some(self.world.layers.get(usize::from(layer))?.at(index.wrapping_add_signed(offset) as usize))
    }

    #[inline(never)]
    fn neighbour_at_edge(&self, neighbour: Neighbour) -> Option<&Piece> {
        self.piece_at(neighbour.handle())
    }

    /// `placed_piece` for a place that is worked out, which is most often a direction.
    #[inline(always)]
    pub(super) fn piece_by_place(&self, place: &Value) -> Option<&Piece> {
        match of_value(place) {
            Some(direction) => self.neighbour(Neighbour::at(direction.dx, direction.dy)),
            None => self.placed_piece(as_place(place)?),
        }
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
            found |= self.neighbour_is(Neighbour::at(dx, dy), carriers)?;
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
    fn live_field(&self, kind: KindId, place: usize) -> Option<&Field> {
        let kind = &self.rules.theme[kind];
        kind.state.get(*kind.live_fields.get(place)?)
    }

    #[inline(always)]
    pub(super) fn field_through<'a>(&'a self, piece: &'a Piece, access: &FieldAccess) -> Option<&'a Value> {
        let (held, place) = self.held_in(piece.kind, access);
        if held <= Held::Chosen {
            return piece.live(place).or_else(|| Some(&self.live_field(piece.kind, place)?.default));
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

    /// `this.field = value`, or `+=` and its like.
    #[inline(always)]
    pub(super) fn set_own_field(
        &mut self,
        access: &FieldAccess,
        operator: Option<Operator>,
        value: &Value,
    ) -> Option<()> {
        let piece = self.own_piece()?;
        let (held, place) = self.held_in(piece.kind, access);
        if held == Held::Live && self.phase == Phase::Rules {
            let new = piece.live(place).and_then(|old| scalar_after(old, operator, value));
            if let Some((new, differs)) = new {
                if differs {
                    self.piece_to_write(self.own).0.live_mut(place).set_scalar(new);
                }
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
        let piece = self.own_piece()?;
        let (held, place) = self.held_in(piece.kind, access);
        if held <= Held::Chosen && self.phase == Phase::Rules && operator.is_none() {
            let field = self.live_field(piece.kind, place)?;
            match (piece.live(place), value) {
                (Some(old), Value::Text(text)) if can_replace(field, old, value) => {
                    if old != value {
                        self.piece_to_write(self.own).0.live_mut(place).set_text(text);
                    }
                    return Some(());
                }
                (None, Value::Bool(_) | Value::Int(_)) if field.default == *value => return Some(()),
                _ => {}
            }
        }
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
