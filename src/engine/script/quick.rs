//! The commonest questions of cells, answered in place when the memo asks them. Each does exactly what the gate
//! would; whenever anything is unusual it does nothing, and the gate is asked after all.

use super::api::{self, Function};
use super::machine::{Machine, Phase, Subject};
use super::memo::Node;
use super::rules::{Rules, Slot};
use crate::engine::content::grid::CellPos;
use crate::engine::content::theme::KindId;
use crate::engine::content::value::{Handle, Value};
use std::cell::OnceCell;

pub enum Quick {
    No,
    /// An offset, and which kinds carry the tag.
    Is(i32, i32, Box<[bool]>),
    NextTo(Box<[bool]>),
    /// An offset, and which kinds have the hook; only those need the gate.
    Send(i32, i32, Box<[bool]>),
    Var(usize),
    Get(usize),
    /// A field and a value; then, once checked, the kind that it fits, the field's index and the value as stored.
    Set(usize, Value, OnceCell<(KindId, usize, Value)>),
    Step(i32, i32),
}

impl Quick {
    pub fn of(function: &Function, args: &[Value], rules: &Rules) -> Self {
        let carriers = |tag: &i64| rules.theme.tags[*tag as usize].as_slice().into();
        match (function.name, args) {
            ("is", [Value::Object(Handle::Beside { dx, dy }), Value::Int(tag)]) => Self::Is(*dx, *dy, carriers(tag)),
            ("next_to", [Value::Int(tag)]) => Self::NextTo(carriers(tag)),
            ("step", [Value::Object(Handle::Beside { dx, dy })]) => Self::Step(*dx, *dy),
            ("send", [Value::Object(Handle::Beside { dx, dy }), Value::Int(hook), rest @ ..]) => {
                let has_hook = |kind| rules.kind_fn(kind, *hook as usize, rest.len()).is_some();
                Self::Send(*dx, *dy, rules.theme.kind_ids().map(has_hook).collect())
            }
            (_, [Value::Int(var)]) if std::ptr::eq(function, &api::GET_VAR) => Self::Var(*var as usize),
            (_, [Value::Object(Handle::This), Value::Int(name)]) if std::ptr::eq(function, &api::GET_FIELD) => {
                Self::Get(*name as usize)
            }
            (
                _,
                [
                    Value::Object(Handle::This),
                    value @ (Value::Bool(_) | Value::Int(_) | Value::Text(_)),
                    Value::Int(name),
                ],
            ) if std::ptr::eq(function, &api::SET_FIELD) => Self::Set(*name as usize, value.clone(), OnceCell::new()),
            _ => Self::No,
        }
    }
}

impl Machine {
    /// The kind in a cell on the map, as an index.
    #[inline(always)]
    fn peek(&mut self, layer: u8, pos: CellPos) -> Option<usize> {
        self.note_read(Subject::Cell(layer, pos));
        Some(usize::from(self.world.layers[usize::from(layer)].at(self.world.size.index(pos)?).kind.0))
    }

    /// Carries out a node's step and gives the node that follows, or does neither.
    #[inline(always)]
    pub(super) fn quickly<'a>(&mut self, node: &'a Node) -> Option<&'a Node> {
        let Subject::Cell(layer, pos) = self.frame.subject else { return None };
        match &node.quick {
            Quick::No => None,
            Quick::Is(dx, dy, carriers) => node.next.after(carriers[self.peek(layer, pos.offset(*dx, *dy))?]),
            Quick::NextTo(carriers) => {
                let mut found = false;
                for (dx, dy) in [(0, -1), (1, 0), (0, 1), (-1, 0)] {
                    found |= carriers[self.peek(layer, pos.offset(dx, dy))?];
                }
                node.next.after(found)
            }
            Quick::Send(dx, dy, has_hook) if has_hook[self.peek(layer, pos.offset(*dx, *dy))?] => None,
            Quick::Send(..) => node.next.find_identical(&Value::None),
            Quick::Var(var) => {
                self.vars_read |= 1 << (*var).min(63);
                node.next.find_identical(&self.world.vars[*var])
            }
            Quick::Get(name) => {
                self.note_read(self.frame.subject);
                let piece = self.world.layers[usize::from(layer)].at(self.world.size.index(pos)?);
                let Slot::State(index) = self.rules.slot(piece.kind, *name) else { return None };
                node.next.find_identical(piece.get(&self.rules.theme[piece.kind], index.into()))
            }
            _ if self.phase != Phase::Rules => None,
            Quick::Set(name, value, checked) => {
                let (next, cell) = (node.next.find_identical(&Value::None)?, self.world.size.index(pos)?);
                self.set_quickly(layer, cell, *name, value, checked)?;
                self.note_read(self.frame.subject);
                Some(next)
            }
            Quick::Step(dx, dy) => {
                let next = node.next.after(true)?;
                self.shift_cell(layer, pos, pos.offset(*dx, *dy)).then_some(next)
            }
        }
    }

    #[inline(always)]
    fn set_quickly(
        &mut self,
        layer: u8,
        cell: usize,
        name: usize,
        value: &Value,
        checked: &OnceCell<(KindId, usize, Value)>,
    ) -> Option<()> {
        let grid = &mut self.world.layers[usize::from(layer)];
        let id = grid.at(cell).kind;
        let kind = &self.rules.theme[id];
        if checked.get().is_none() {
            let Slot::State(index) = self.rules.slot(id, name) else { return None };
            checked.set((id, index.into(), kind.state[usize::from(index)].accept(value.clone()).ok()?)).ok()?;
        }
        let (_, index, value) = checked.get().filter(|(own, ..)| *own == id)?;
        if grid.at(cell).get(kind, *index) != value {
            grid.at_mut(cell).replace(kind, *index, value.clone());
            self.board.wake_around(cell);
            self.stays_awake = true;
        }
        Some(())
    }
}
