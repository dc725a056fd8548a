//! Runs bytecode.
//!
//! `fast` runs the short forms of instructions for as long as their values are the usual ones. Whatever it declines,
//! `step` carries out in full. Which of the two runs an instruction depends on the values alone, never on a cache.

mod calls;
mod chain;
mod fast;
mod own;
mod paths;
pub mod quick;
mod step;
mod unwind;
mod world;

pub use calls::Callee;

use super::bytecode::{Code, Frame, Reg, Routine, RoutineId};
use super::compile::compile;
use super::errors::{Outcome, too_deep};
use super::machine::Machine;
use crate::engine::content::value::{Handle, Value};
use crate::engine::limits;
use fast::Pause;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

const CALL_STEPS: usize = 6;
/// Frames of more registers than this are not kept for a routine's calls to itself.
const KEPT_REGISTERS: usize = 256;

/// The frame of the running call, by register.
pub(super) struct Registers<'a> {
    code: &'a Code,
    values: &'a mut [Value],
}

impl Registers<'_> {
    /// The value, which is moved out if nothing will read it again.
    #[inline]
    fn take(&mut self, reg: Reg) -> Value {
        if reg.spent { std::mem::take(&mut self[reg]) } else { self[reg].clone() }
    }

    /// `take` into another frame's register.
    #[inline(always)]
    fn pass(&mut self, reg: Reg, to: &mut Value) {
        if reg.spent { to.take_from(&mut self[reg]) } else { to.set_to(&self[reg]) }
    }
}

impl std::ops::Index<Reg> for Registers<'_> {
    type Output = Value;

    #[inline]
    fn index(&self, reg: Reg) -> &Value {
        &self.values[self.code.slot(reg)]
    }
}

impl std::ops::IndexMut<Reg> for Registers<'_> {
    #[inline]
    fn index_mut(&mut self, reg: Reg) -> &mut Value {
        &mut self.values[self.code.slot(reg)]
    }
}

#[inline(always)]
fn clear(variables: &mut [Value]) {
    for variable in variables {
        variable.release();
    }
}

impl Machine {
    #[inline(always)]
    pub(super) fn routine(&mut self, id: RoutineId) -> Rc<Routine> {
        let index = id.number as usize;
        if let Some(routine) = &self.routines[index] {
            return routine.clone();
        }
        let routine = self.compiled(id);
        self.routines[index].insert(routine).clone()
    }

    #[cold]
    fn compiled(&self, id: RoutineId) -> Rc<Routine> {
        let code = compile(&self.rules, id, self.lines.is_some());
        Rc::new(Routine {
            name: self.rules.written(id).name.clone(),
            call_steps: CALL_STEPS + code.variables / 8,
            has_this: !id.own,
            // A tracer has to hear every question, so it gets no short forms.
            quick: quick::forms_of(&code, &self.rules, self.tracer.is_none()),
            frame: Cell::new(Some(code.new_frame())),
            is_untidy: Cell::new(false),
            more_frames: RefCell::default(),
            code,
        })
    }

    /// A frame for a call, to put `this` and the arguments in. It must go on to `run_frame` and `give_back`.
    #[inline(always)]
    fn frame_of(&mut self, routine: &Routine) -> Outcome<Frame> {
        self.meter.spend(routine.call_steps);
        if self.depth >= limits::CALL_DEPTH || self.meter.is_due() {
            self.look_before_call()?;
        }
        Ok(routine.frame.take().unwrap_or_else(|| self.another_frame(routine)))
    }

    /// Also says whether it ran in short forms alone.
    #[inline(always)]
    fn run_frame(&mut self, routine: &Routine, frame: &mut [Value], result: &mut Value) -> (Outcome<()>, bool) {
        self.depth += 1;
        let (pause, pc) = self.run_short_forms(routine, frame, 0, result);
        let outcome = if pause == Pause::Returned { Ok(()) } else { self.go_on(routine, frame, (pause, pc), result) };
        self.depth -= 1;
        (outcome, pause == Pause::Returned)
    }

    pub(super) fn clear_frames(&mut self) {
        for routine in self.untidy.drain(..) {
            if let Some(mut frame) = routine.frame.take() {
                routine.clear(&mut frame);
                routine.frame.set(Some(frame));
            }
            routine.is_untidy.set(false);
        }
    }

    #[cold]
    fn look_before_call(&mut self) -> Outcome<()> {
        Ok(if self.depth >= limits::CALL_DEPTH { Err(too_deep(limits::CALL_DEPTH)) } else { self.look() }?)
    }

    #[cold]
    fn another_frame(&mut self, routine: &Routine) -> Frame {
        let registers = routine.code.constants.len() + routine.code.variables;
        if registers > KEPT_REGISTERS {
            self.meter.take_memory(registers * size_of::<Value>());
        }
        routine.more_frames.borrow_mut().pop().unwrap_or_else(|| routine.code.new_frame())
    }

    /// Runs a hook for the object in the current frame, with sealed arguments. What its closures shared ends with it.
    #[inline(always)]
    pub(super) fn run_hook(&mut self, function: RoutineId, args: &[Value], result: &mut Value) -> Outcome<()> {
        let (routine, shared) = (self.routine(function), self.shared.len());
        let mut frame = self.frame_of(&routine)?;
        if !function.own {
            frame[routine.code.slot(Reg::THIS)].set_object(Handle::This);
        }
        for (place, arg) in args.iter().enumerate() {
            frame[routine.code.slot(Reg::THIS) + 1 + place].set_to(arg);
        }
        let (outcome, was_short) = self.run_frame(&routine, &mut frame, result);
        // Short forms make nothing, so such a frame holds nothing that could be changed in place, and can wait.
        if !was_short {
            routine.clear(&mut frame);
            self.shared.truncate(shared);
        } else if !routine.is_untidy.replace(true) {
            self.untidy.push(routine.clone());
        }
        routine.give_back(frame);
        outcome
    }
}

impl Routine {
    #[inline(always)]
    fn clear(&self, frame: &mut [Value]) {
        clear(&mut frame[self.code.constants.len()..]);
    }

    #[inline(always)]
    fn give_back(&self, frame: Frame) {
        if let Some(spare) = self.frame.replace(Some(frame)) {
            self.keep_spare(spare);
        }
    }

    #[inline(never)]
    fn keep_spare(&self, mut frame: Frame) {
        if frame.len() <= KEPT_REGISTERS {
            self.clear(&mut frame);
            self.more_frames.borrow_mut().push(frame);
        }
    }
}
