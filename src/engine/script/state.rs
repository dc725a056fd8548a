//! The few places where scripts change a run's state. Each tells the board, and counts what the state has grown by.

use super::machine::{Machine, Phase, Spot};
use super::output::{Failure, Fault};
use super::rules::{Rules, StateSlot};
use crate::engine::content::grid::{CellPos, Piece};
use crate::engine::content::value::Value;
use crate::engine::limits;

/// No actor can be this far from the origin.
const FARTHEST: f64 = 1e9;

impl Machine {
    #[inline(always)]
    pub(super) fn var(&self, var: usize) -> &Value {
        self.note_var_read(var);
        &self.world.vars[var]
    }

    /// For a value that fits the var, and differs from what it holds.
    #[inline]
    pub(super) fn var_to_write(&mut self, var: usize) -> &mut Value {
        self.stays_awake = true;
        self.board.var_changed(var);
        &mut self.world.vars[var]
    }

    /// For a change to one of its fields.
    #[inline(always)]
    pub(super) fn piece_to_write(&mut self, spot: Spot) -> (&mut Piece, &Rules) {
        self.stays_awake = true;
        let piece = match spot {
            Spot::Cell(layer, index) => {
                self.board.wake_around(index);
                self.world.layers[usize::from(layer)].at_mut(index)
            }
            Spot::Actor(index) => {
                let actor = &mut self.world.actors[index];
                self.board.actor_indexes.note_change(actor.id);
                &mut actor.piece
            }
            Spot::Nowhere => unreachable!("the field has been read there"),
        };
        (piece, &self.rules)
    }

    /// For a value that fits the field, and differs from what it holds.
    #[inline(always)]
    pub(super) fn field_to_write(&mut self, spot: Spot, slot: StateSlot, had_state: bool) -> &mut Value {
        self.board.state_bytes += if had_state { 0 } else { usize::from(slot.state_bytes) };
        let (piece, rules) = self.piece_to_write(spot);
        match slot.live.filter(|_| had_state) {
            Some(place) => piece.live_mut(place.into()),
            None => piece.get_mut(&rules.theme[piece.kind], slot.index.into()),
        }
    }

    /// Sets an actor's `x`, or its `y`. `None`, with nothing done, if it cannot be there.
    #[inline(always)]
    pub(super) fn move_along(&mut self, index: usize, down: bool, side: f64) -> Option<()> {
        (side.abs() < FARTHEST).then_some(())?;
        let actor = self.world.actors.get_mut(index)?;
        let old = std::mem::replace(if down { &mut actor.y } else { &mut actor.x }, side + 0.0);
        if self.board.knows_actors_by_cell() {
            let from = if down { CellPos::nearest(actor.x, old) } else { CellPos::nearest(old, actor.y) };
            self.board.actor_moved(actor.id, Some(from), Some(actor.cell()));
        }
        self.board.actor_indexes.note_change(actor.id);
        self.stays_awake = true;
        Some(())
    }

    /// Both at once.
    pub(super) fn place_actor(&mut self, index: usize, x: f64, y: f64) -> Option<()> {
        (y.abs() < FARTHEST).then_some(())?;
        self.move_along(index, false, x)?;
        self.move_along(index, true, y)
    }

    /// What moving an actor takes, which among very many may be moving it out of a pile.
    #[inline(always)]
    pub(super) fn moving_steps(&self) -> usize {
        self.world.actors.len() / 128
    }

    /// Counts a value that is about to be stored.
    pub(super) fn note_growth(&mut self, bytes: usize) {
        if bytes > 0 {
            self.board.state_bytes = self.board.state_bytes.saturating_add(bytes);
            self.board.last_growth = self.site;
        }
    }

    /// The state is measured only when it could have grown beyond `limit`.
    #[inline]
    pub(super) fn check_state(&mut self, limit: usize, phase: Phase) -> Result<(), Fault> {
        if self.board.state_bytes <= limit || phase != Phase::Rules {
            return Ok(());
        }
        self.board.state_bytes = self.world.state_bytes(&self.rules.theme);
        if self.board.state_bytes <= limits::STATE_BYTES {
            return Ok(());
        }
        let limit = limits::STATE_BYTES >> 20;
        let mut fault =
            Failure::over_limit(format!("the state fields and vars of this run are over the limit of {limit} MB"));
        fault.at = self.rules.place(self.board.last_growth.script as usize, self.board.last_growth.at);
        Err(fault)
    }
}
