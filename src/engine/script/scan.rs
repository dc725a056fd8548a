//! Gives cells and actors their turns, and lets a cell sleep whose turn changed nothing.
//!
//! A sleeper is not called, so it must not matter what its call would have cost. Each cell therefore has some steps of
//! its own. It sleeps only if they were enough, and the tick pays only for what goes beyond them.

use super::machine::{Frame, Machine, Spot, Subject};
use super::output::Fault;
use crate::engine::content::grid::CellPos;
use crate::engine::content::theme::TagId;
use crate::engine::content::value::ActorId;
use crate::engine::limits;
use smallvec::SmallVec;
use std::cell::Cell;
use std::ops::Range;

/// What the cell whose turn it is has read.
#[derive(Default)]
pub(super) struct Reads {
    middle: CellPos,
    /// A bit for each cell of its 3 × 3, in reading order, and `FAR`.
    cells: Cell<u16>,
    vars: Cell<u64>,
}

/// The options of a `scan`.
pub(super) struct Sweep {
    /// By their places in reading order.
    pub cells: Range<usize>,
    /// A cell's flag is cleared once the scan has passed it.
    pub unflags: bool,
    /// For each kind, what a turn adds to the tally; empty for no tally.
    pub worth: SmallVec<[i64; 64]>,
}

/// Only a change in the eight cells around a sleeper wakes it, so one that reads anything else stays awake.
const FAR: u16 = 1 << 9;
/// What an object's turn takes besides its script.
const TURN_STEPS: usize = 4;

impl Machine {
    #[inline(always)]
    pub(super) fn note_cell_read(&self, pos: CellPos) {
        let from_corner = |at: i32, middle: i32| at.wrapping_sub(middle).wrapping_add(1) as u32;
        let (x, y) = (from_corner(pos.x, self.reads.middle.x), from_corner(pos.y, self.reads.middle.y));
        let bit = if x.max(y) <= 2 { 1 << (y * 3 + x) } else { FAR };
        self.reads.cells.set(self.reads.cells.get() | bit);
    }

    /// For a frame that is `inner`: the bits of its 3 × 3.
    #[inline(always)]
    pub(super) fn note_reads_around(&self, bits: u16) {
        self.reads.cells.set(self.reads.cells.get() | bits);
    }

    /// Whether reads are counted from that cell, or no longer matter.
    #[inline(always)]
    pub(super) fn counts_reads_from(&self, pos: CellPos) -> bool {
        self.stays_awake || pos == self.reads.middle
    }

    #[inline(always)]
    pub(super) fn note_far_read(&self) {
        self.reads.cells.set(FAR);
    }

    #[inline(always)]
    pub(super) fn note_read(&self, subject: Subject) {
        match subject {
            Subject::Cell(_, pos) => self.note_cell_read(pos),
            _ => self.note_far_read(),
        }
    }

    #[inline(always)]
    pub(super) fn note_var_read(&self, var: usize) {
        self.reads.vars.set(self.reads.vars.get() | 1 << var.min(63));
    }

    /// Lets every awake cell of a layer that has not acted yet do so, in reading order.
    pub(super) fn scan(&mut self, layer: u8) -> Result<(), Fault> {
        self.scanning(layer, |machine, own_steps| machine.scan_cells(layer, own_steps))
    }

    /// The same in some of its cells, and with what else a script has asked for. Gives the tally.
    pub(super) fn scan_with(&mut self, layer: u8, sweep: &Sweep) -> Result<i64, Fault> {
        self.scanning(layer, |machine, own_steps| machine.sweep_cells(layer, sweep, own_steps))
    }

    /// `visit` is given the steps that each cell has for its own.
    fn scanning<T>(&mut self, layer: u8, visit: impl FnOnce(&mut Self, i64) -> Result<T, Fault>) -> Result<T, Fault> {
        self.deliver_posts()?;
        let area = self.world.size.area().max(1) as i64;
        let own_steps = (limits::SCAN_STEPS / area).clamp(*limits::CELL_STEPS.start(), *limits::CELL_STEPS.end());
        // A tick that scans again and again runs out of these, and from then on pays for every cell.
        let has_own_steps = self.scan_steps > 0;
        self.scan_steps -= (own_steps * area)
            .min(limits::SCAN_STEPS * 2 / self.world.layers.len() as i64)
            .max(limits::SCAN_STEPS / 1000);
        let flags = &mut self.board.layers[usize::from(layer)];
        if self.interpreter.running || !has_own_steps {
            flags.awake.words.fill(u64::MAX);
        }
        self.meter.spend(flags.awake.words.len() * if has_own_steps { 1 } else { 4 });
        self.meter.check()?;
        let result = self.within(self.frame, |machine| visit(machine, if has_own_steps { own_steps } else { 0 }));
        self.stays_awake = true;
        result
    }

    /// Each cell in turn takes over the current frame.
    fn scan_cells(&mut self, layer: u8, own_steps: i64) -> Result<(), Fault> {
        let mut word = 0;
        let mut turns = 0u32;
        while let Some(skipped) =
            self.board.layers[usize::from(layer)].awake.words[word..].iter().position(|&bits| bits != 0)
        {
            word += skipped;
            let mut ahead = u64::MAX;
            loop {
                let flags = &mut self.board.layers[usize::from(layer)];
                flags.awake.words[word] &= flags.ticking.words[word];
                let due = flags.awake.words[word] & !flags.acted.words[word] & ahead;
                if due == 0 {
                    break;
                }
                ahead = !1 << due.trailing_zeros();
                self.tick_cell(layer, word * 64 + due.trailing_zeros() as usize, own_steps)?;
                turns += 1;
                if turns.is_multiple_of(1024) {
                    self.look_between_cells()?;
                }
            }
            word += 1;
        }
        Ok(())
    }

    /// Unlike `scan_cells`, it also stops at sleepers and at flags.
    fn sweep_cells(&mut self, layer: u8, sweep: &Sweep, own_steps: i64) -> Result<i64, Fault> {
        let (mut tally, mut turns, mut next) = (0i64, 0u32, sweep.cells.start);
        while next < sweep.cells.end {
            let (word, flags) = (next / 64, &mut self.board.layers[usize::from(layer)]);
            let beyond = u64::MAX.checked_shl((sweep.cells.end - word * 64) as u32).unwrap_or(0);
            let ahead = u64::MAX << (next % 64) & !beyond;
            let in_turn = flags.ticking.words[word] & !flags.acted.words[word] & ahead;
            // All up to the first that is awake, or else the rest of the word.
            let awake = in_turn & flags.awake.words[word];
            let passed = ahead & (awake ^ awake.wrapping_sub(1));
            if sweep.unflags {
                flags.acted.words[word] &= !passed;
            }
            let (grid, mut counted) = (&self.world.layers[usize::from(layer)], in_turn & passed);
            while counted != 0 && !sweep.worth.is_empty() {
                let kind = grid.at(word * 64 + counted.trailing_zeros() as usize).kind;
                tally = tally.wrapping_add(sweep.worth[usize::from(kind.0)]);
                counted &= counted - 1;
            }
            next = word * 64 + awake.trailing_zeros() as usize;
            if awake != 0 {
                self.tick_cell(layer, next, own_steps)?;
                if sweep.unflags {
                    self.board.layers[usize::from(layer)].acted.set(next, false);
                }
                next += 1;
                turns += 1;
                if turns.is_multiple_of(1024) {
                    self.look_between_cells()?;
                }
            }
        }
        Ok(tally)
    }

    /// Cells that keep within their own steps never make the meter due.
    #[cold]
    fn look_between_cells(&mut self) -> Result<(), Fault> {
        self.meter.heed_interrupt()?;
        self.check_state(limits::STATE_BYTES * 2, self.phase)
    }

    #[inline(always)]
    fn tick_cell(&mut self, layer: u8, index: usize, own_steps: i64) -> Result<(), Fault> {
        let kind = usize::from(self.world.layers[usize::from(layer)].at(index).kind.0);
        let Some(tick) = self.rules.ticks[kind] else { return Ok(()) };
        let origin = self.world.size.pos(index);
        self.stays_awake = false;
        self.reads = Reads { middle: origin, ..Reads::default() };
        self.frame = Frame { subject: Subject::Cell(layer, origin), origin };
        self.own = Spot::Cell(layer, index);
        self.inner = self.world.size.is_inner(origin).then_some((layer, index as u32));
        let before = self.meter.left;
        self.meter.left += own_steps - TURN_STEPS as i64;
        self.call_tick(tick)?;
        let were_enough = self.meter.left >= before;
        self.meter.left = self.meter.left.min(before);
        // rhai's interpreter counts no steps, so it cannot tell who may sleep.
        let may_sleep = self.reads.vars.get() & self.board.busy_vars() == 0 && !self.interpreter.running;
        if may_sleep && were_enough && !self.stays_awake && self.reads.cells.get() & FAR == 0 {
            self.board.put_to_sleep(layer, index, self.reads.cells.get(), self.reads.vars.get());
        }
        if !were_enough && self.meter.left < 0 {
            return self.meter.look().map_err(|fault| self.in_function(fault, tick));
        }
        self.deliver_posts()
    }

    pub(super) fn act_actors(&mut self, tag: Option<TagId>) -> Result<(), Fault> {
        let theme = &self.rules.theme;
        let chosen = self
            .world
            .actors
            .iter()
            .enumerate()
            .filter(|(_, actor)| tag.is_none_or(|tag| theme.has_tag(actor.piece.kind, tag)));
        let chosen: Vec<(u32, ActorId)> = chosen.map(|(index, actor)| (index as u32, actor.id)).collect();
        self.meter.spend(self.world.actors.len() + chosen.len() * TURN_STEPS);
        // Each actor in turn takes over the current frame.
        self.within(self.frame, |machine| {
            chosen.iter().try_for_each(|&(index, id)| machine.tick_actor(index as usize, id))
        })
    }

    /// `index` is where the actor was before the others had their turns.
    #[inline(always)]
    fn tick_actor(&mut self, index: usize, id: ActorId) -> Result<(), Fault> {
        let is_there = self.world.actors.get(index).is_some_and(|actor| actor.id == id);
        let Some(index) = is_there.then_some(index).or_else(|| self.world.actor_index(id)) else { return Ok(()) };
        let actor = &self.world.actors[index];
        let Some(tick) = self.rules.ticks[usize::from(actor.piece.kind.0)] else { return Ok(()) };
        self.own = Spot::Actor(index);
        self.inner = None;
        self.frame = Frame { subject: Subject::Actor(id), origin: actor.cell() };
        self.call_tick(tick)?;
        self.deliver_posts()
    }

    /// Calls an object's `tick`. False when it has none.
    pub(super) fn act(&mut self, subject: Subject) -> Result<bool, Fault> {
        let Ok(kind) = self.piece(subject).map(|piece| usize::from(piece.kind.0)) else { return Ok(false) };
        let Some(tick) = self.rules.ticks[kind] else { return Ok(false) };
        self.within(self.frame_for(subject), |machine| machine.call_tick(tick))?;
        self.stays_awake = true;
        self.deliver_posts().map(|()| true)
    }
}
