//! The commonest questions and changes, answered in place. Each does exactly what the gate would; when anything is
//! unusual it gives `None`, having changed nothing, and the gate is asked after all.

use crate::engine::content::field::Field;
use crate::engine::content::grid::{CellPos, Piece};
use crate::engine::content::theme::KindId;
use crate::engine::content::value::{Handle, Scalar, Value};
use crate::engine::script::api::directions::as_place;
use crate::engine::script::bytecode::Property;
use crate::engine::script::library::engine::{self, Settings, Vars};
use crate::engine::script::library::operators::Operator;
use crate::engine::script::machine::{Machine, Phase, Spot, Subject};
use crate::engine::script::rules::{Slot, StateSlot};

/// What a float holds after an assignment.
#[inline(always)]
pub(super) fn float_after(old: f64, operator: Option<Operator>, value: &Value) -> Option<f64> {
    let value = value.as_number()?;
    // Adding zero turns -0 into 0, as `Field::accept` does.
    Some(
        match operator {
            Some(Operator::Add) => old + value,
            None => value,
            Some(Operator::Subtract) => old - value,
            Some(Operator::Multiply) => old * value,
            _ => return None,
        } + 0.0,
    )
}

/// What a number or a flag holds after an assignment that keeps its type, and whether that differs.
#[inline(always)]
pub(super) fn scalar_after(old: &Value, operator: Option<Operator>, value: &Value) -> Option<(Scalar, bool)> {
    match (old, value) {
        (Value::Float(old), _) => {
            let new = float_after(*old, operator, value).filter(|new| new.is_finite())?;
            Some((Scalar::Float(new), new.to_bits() != old.to_bits()))
        }
        (Value::Bool(old), Value::Bool(new)) if operator.is_none() => Some((Scalar::Bool(*new), old != new)),
        (Value::Int(old), Value::Int(value)) => {
            let new = match operator {
                None => *value,
                Some(Operator::Add) => old.checked_add(*value)?,
                Some(Operator::Subtract) => old.checked_sub(*value)?,
                _ => return None,
            };
            Some((Scalar::Int(new), *old != new))
        }
        _ => None,
    }
}

/// Whether a short text or one of a field's choices can simply take the place of what the field holds.
#[inline(always)]
pub(super) fn can_replace(field: &Field, old: &Value, value: &Value) -> bool {
    let choices = &field.choices[..];
    match (old, value) {
        _ if choices.len() > 16 => false,
        (Value::Text(_), Value::Text(new)) if new.is_short() => {
            // Which one it is cannot be foreseen, so going through all is quicker than stopping at it.
            let is_it = |choice: &Value| matches!(choice, Value::Text(choice) if choice == new);
            choices.iter().fold(choices.is_empty(), |found, choice| found | is_it(choice))
        }
        (Value::Int(_), Value::Int(_)) => choices.is_empty() || choices.contains(value),
        _ => false,
    }
}

impl Machine {
    /// The cell that a handle stands for, on the map or not.
    #[inline(always)]
    fn cell_of_handle(&self, handle: Handle) -> Option<(u8, CellPos)> {
        let written = match (handle, self.frame.subject) {
            (Handle::This, Subject::Cell(layer, pos)) => Some((layer, pos)),
            (Handle::Beside { dx, dy }, Subject::Cell(layer, pos)) => Some((layer, pos.offset(dx, dy))),
            (Handle::Near { layer, dx, dy }, _) => Some((layer, self.frame.origin.offset(dx, dy))),
            (Handle::Cell { layer, x, y }, _) => Some((layer, CellPos { x, y })),
            (Handle::Beside { dx, dy }, Subject::Actor(_)) => {
                self.cell_of_own_actor().map(|(layer, pos)| (layer, pos.offset(dx, dy)))
            }
            _ => None,
        };
        written.map(|(layer, pos)| (layer, self.wrapped(pos)))
    }

    #[inline(never)]
    fn cell_of_own_actor(&self) -> Option<(u8, CellPos)> {
        let actor = &self.world.actors[self.actor_index(self.frame.subject.actor()?)?];
        Some((self.rules.theme[actor.piece.kind].layer as u8, actor.cell()))
    }

    /// An actor's place among the actors, and a note that it was read.
    #[inline(always)]
    fn actor_of_handle(&self, handle: Handle) -> Option<usize> {
        match (handle, self.frame.subject) {
            // Only cells sleep, and one that has an actor run has read that actor.
            (Handle::This, Subject::Actor(id)) => self.actor_index(id),
            (Handle::Actor(id), _) => {
                self.note_far_read();
                self.actor_index(id)
            }
            _ => None,
        }
    }

    /// Where the object is kept, if it exists, and a note that it was read.
    #[inline(always)]
    fn find_quickly(&self, handle: Handle) -> Option<Spot> {
        if let Some(index) = self.actor_of_handle(handle) {
            return Some(Spot::Actor(index));
        }
        let (layer, pos) = self.cell_of_handle(handle)?;
        self.note_cell_read(pos);
        Some(Spot::Cell(layer, self.world.size.index(pos)?))
    }

    #[inline(never)]
    pub(super) fn piece_at(&self, handle: Handle) -> Option<&Piece> {
        let (layer, pos) = match handle {
            Handle::Cell { layer, x, y } => (layer, self.wrapped(CellPos { x, y })),
            Handle::Near { layer, dx, dy } => (layer, self.wrapped(self.frame.origin.offset(dx, dy))),
            _ if let Some(index) = self.actor_of_handle(handle) => return Some(&self.world.actors.get(index)?.piece),
            _ => self.cell_of_handle(handle)?,
        };
        self.note_cell_read(pos);
        let grid = self.world.layers.get(usize::from(layer))?;
        grid.get(pos).or_else(|| self.rules.outside.get(usize::from(layer)).filter(|_| self.phase != Phase::Loading))
    }

    /// Where a cell lies does not change, so nothing has been read.
    #[inline(always)]
    pub(super) fn inside_quickly(&self, handle: Handle) -> Option<bool> {
        let (_, pos) = self.cell_of_handle(handle).filter(|_| self.phase != Phase::Loading)?;
        Some(self.world.size.index(pos).is_some())
    }

    #[inline(never)]
    pub(super) fn move_to_quickly(&mut self, actor: &Value, x: &Value, y: &Value) -> Option<()> {
        let (&Value::Object(handle), Phase::Rules) = (actor, self.phase) else { return None };
        self.place_actor(self.actor_of_handle(handle)?, x.as_number()?, y.as_number()?)
    }

    #[inline(always)]
    fn kind_quickly(&self, handle: Handle) -> Option<KindId> {
        self.placed_piece(handle).map(|piece| piece.kind)
    }

    #[inline(always)]
    pub(super) fn cell_quickly(&self, handle: Handle) -> Option<Handle> {
        let ((layer, pos), origin) = (self.cell_of_handle(handle)?, self.frame.origin);
        Some(Handle::Near { layer, dx: pos.x.wrapping_sub(origin.x), dy: pos.y.wrapping_sub(origin.y) })
    }

    #[inline(never)]
    pub(super) fn lacks_hook(&self, place: &Value, hook: usize, args: usize) -> Option<()> {
        let kind = self.kind_quickly(as_place(place)?)?;
        self.rules.kind_fn(kind, hook, args).is_none().then_some(())
    }

    #[inline(always)]
    pub(super) fn map_side(&self, down: bool) -> Option<Scalar> {
        let side = if down { self.world.size.height } else { self.world.size.width };
        (self.phase != Phase::Loading).then_some(Scalar::Int(side.into()))
    }

    /// A crowd is left to the gate, which counts the steps that it takes.
    #[inline(never)]
    pub(super) fn occupied_quickly(&mut self, place: &Value, carriers: u32) -> Option<bool> {
        let (_, pos) = self.cell_of_handle(as_place(place)?).filter(|_| self.phase != Phase::Loading)?;
        self.stays_awake = true;
        match *self.board.actors_in(pos, &self.world) {
            [] => Some(false),
            [only] => Some(self.carries(&self.world.actor(only)?.piece, carriers)),
            _ => None,
        }
    }

    #[inline(never)]
    pub(super) fn step_quickly(&mut self, to: Handle) -> Option<bool> {
        let (Subject::Cell(layer, from), Phase::Rules) = (self.frame.subject, self.phase) else { return None };
        Some(self.shift_cell(layer, from, self.cell_of_handle(to)?.1))
    }

    #[inline(always)]
    fn state_in<'a>(&'a self, piece: &'a Piece, slot: StateSlot) -> &'a Value {
        let live = slot.live.and_then(|place| piece.live(place.into()));
        live.unwrap_or_else(|| piece.get(&self.rules.theme[piece.kind], slot.index.into()))
    }

    #[inline(always)]
    pub(super) fn field(&self, handle: Handle, field: usize) -> Option<&Value> {
        self.field_in(self.piece_at(handle)?, field)
    }

    #[inline(never)]
    pub(super) fn field_in<'a>(&'a self, piece: &'a Piece, field: usize) -> Option<&'a Value> {
        match self.rules.slot(piece.kind, field) {
            Slot::State(slot) => Some(self.state_in(piece, slot)),
            Slot::Tuning(index) => Some(&self.rules.theme[piece.kind].tuning.get(usize::from(index))?.default),
            Slot::Missing => None,
        }
    }

    #[inline(never)]
    pub(super) fn set_field_quickly(
        &mut self,
        handle: Handle,
        field: usize,
        operator: Option<Operator>,
        value: &Value,
    ) -> Option<()> {
        self.set_field_in(self.find_quickly(handle)?, field, operator, value)
    }

    #[inline(always)]
    pub(super) fn set_field_in(
        &mut self,
        spot: Spot,
        field: usize,
        operator: Option<Operator>,
        value: &Value,
    ) -> Option<()> {
        let piece = self.piece_in(spot)?;
        let (Slot::State(slot), Phase::Rules) = (self.rules.slot(piece.kind, field), self.phase) else { return None };
        let (old, had_state) = (self.state_in(piece, slot), piece.has_state());
        match scalar_after(old, operator, value).filter(|_| !slot.has_choices) {
            Some((_, false)) => {}
            Some((new, true)) => self.field_to_write(spot, slot, had_state).set_scalar(new),
            None => {
                let field = &self.rules.theme[piece.kind].state[usize::from(slot.index)];
                (operator.is_none() && can_replace(field, old, value)).then_some(())?;
                if old != value {
                    self.field_to_write(spot, slot, had_state).set_to(value);
                }
            }
        }
        Some(())
    }

    /// `x`, `y`, `column` or `row`, by its place among the built-in fields.
    #[inline(always)]
    pub(super) fn position(&self, handle: Handle, which: usize) -> Option<Scalar> {
        let pos = match (which, self.actor_of_handle(handle).and_then(|index| self.world.actors.get(index))) {
            (0, Some(actor)) => return Some(Scalar::Float(actor.x)),
            (1, Some(actor)) => return Some(Scalar::Float(actor.y)),
            (4.., _) => return None,
            (_, Some(actor)) => actor.cell(),
            (_, None) => self.cell_of_handle(handle).map(|(_, pos)| pos).inspect(|&pos| self.note_cell_read(pos))?,
        };
        Some(Scalar::Int(if which.is_multiple_of(2) { pos.x } else { pos.y }.into()))
    }

    /// Any of the built-in fields.
    #[inline(always)]
    pub(super) fn built_in(&self, handle: Handle, which: usize) -> Option<Value> {
        match which {
            ..4 => self.position(handle, which).map(Value::from),
            _ => Some(self.rules.theme[self.kind_quickly(handle)?].name.clone().into()),
        }
    }

    #[inline(never)]
    pub(super) fn set_position_quickly(
        &mut self,
        handle: Handle,
        which: usize,
        operator: Option<Operator>,
        value: &Value,
    ) -> Option<()> {
        let index = self.actor_of_handle(handle).filter(|_| self.phase == Phase::Rules)?;
        let actor = self.world.actors.get(index)?;
        let side = float_after(*[actor.x, actor.y].get(which)?, operator, value)?;
        self.move_along(index, which == 1, side)
    }

    #[inline(never)]
    pub(super) fn set_var_quickly(&mut self, var: usize, operator: Option<Operator>, value: &Value) -> Option<()> {
        let (old, field) = (self.var(var), &self.rules.theme.vars[var]);
        match scalar_after(old, operator, value).filter(|_| field.choices.is_empty()) {
            _ if self.phase != Phase::Rules => return None,
            Some((_, false)) => {}
            Some((new, true)) => self.var_to_write(var).set_scalar(new),
            None if operator.is_some() || !can_replace(field, old, value) => return None,
            None if old == value => {}
            None => self.var_to_write(var).set_to(value),
        }
        Some(())
    }

    /// A property of `vars` or `settings`.
    #[inline(never)]
    pub(super) fn global_property(&self, of: &Value, property: &Property) -> Option<&Value> {
        match (property.var, property.setting) {
            (Some(var), _) if engine::is::<Vars>(of) => Some(self.var(var)),
            (_, Some(setting)) if engine::is::<Settings>(of) => Some(&self.world.settings[setting]),
            _ => None,
        }
    }
}
