//! Carries out any one instruction, for any values.

use super::Registers;
use crate::engine::content::value::{Closure, Entries, Items, List, Scalar, Table, Text, Value};
use crate::engine::script::api::directions;
use crate::engine::script::bytecode::{Counting, Label, Mistake, Op, Reg};
use crate::engine::script::errors::Outcome;
use crate::engine::script::library::convert::{Foreign, to_rhai};
use crate::engine::script::library::engine::mismatch;
use crate::engine::script::library::operators::{Operator, Sign};
use crate::engine::script::machine::Machine;
use rhai::{EvalAltResult, Position};
use std::ops::{Range, RangeInclusive};

/// What an instruction takes here, beyond the one step of its short form.
const FULL_STEPS: usize = 5;
const NOWHERE: Position = Position::NONE;

pub(super) enum Flow {
    Next,
    /// The instruction has yet to be carried out.
    Stay,
    Jump(Label),
    Return(Reg),
}

fn jump_if(condition: bool, to: Label) -> Outcome<Flow> {
    Ok(if condition { Flow::Jump(to) } else { Flow::Next })
}

/// How many rounds a `for` over a range has.
#[inline(always)]
pub(super) fn rounds(from: i64, until: i64, inclusive: bool) -> i64 {
    until.saturating_sub(from).saturating_add(inclusive.into())
}

/// The state of such a `for`: the first number, how many there are, and the step.
fn counting(from: i64, until: i64, inclusive: bool) -> [Value; 3] {
    [from.into(), rounds(from, until, inclusive).into(), 1.into()]
}

/// The same for `range(from, until, step)`, unless it is an error or comes near to overflowing.
fn stepping(from: i64, until: i64, step: i64) -> Option<[Value; 3]> {
    let way = until.checked_sub(from).filter(|_| step != 0 && until.checked_add(step).is_some())?;
    let count = if way.signum() == step.signum() { way.unsigned_abs().div_ceil(step.unsigned_abs()) } else { 0 };
    Some([from.into(), i64::try_from(count).ok()?.into(), step.into()])
}

/// Puts the next item of a `for` in the register `item`, which lies beyond the three of its `state`. False at the end.
#[inline(always)]
pub(super) fn next_item(frame: &mut [Value], state: usize, item: usize) -> bool {
    let (before, item) = frame.split_at_mut(item);
    match &mut before[state..state + 3] {
        [Value::Int(next), Value::Int(left), Value::Int(step)] if *left > 0 => {
            item[0].set_scalar(Scalar::Int(*next));
            *next = next.wrapping_add(*step);
            *left -= 1;
        }
        [Value::Int(index), Value::List(items), _] if (*index as u64) < items.len() as u64 => {
            item[0].set_to(&items[*index as usize]);
            *index += 1;
        }
        state => {
            state[1].release();
            return false;
        }
    }
    true
}

/// What a closure is charged, which is its size on 64 bits wherever it runs.
const CLOSURE_BYTES: usize = 96;
const _: () = assert!(size_of::<usize>() != 8 || size_of::<Closure>() == CLOSURE_BYTES);

impl Machine {
    #[inline(always)]
    pub(super) fn step(&mut self, regs: &mut Registers, pc: usize) -> Outcome<Flow> {
        let op = &regs.code.ops[pc];
        if let Op::Call(call) = op {
            return self.call_routine(regs, call).map(|()| Flow::Next);
        }
        self.site = regs.code.sites[pc];
        self.meter.spend(FULL_STEPS);
        if self.meter.is_due() {
            self.look()?;
        }
        if let Some(profile) = &mut self.profile {
            profile.note_full_step(self.site);
        }
        match op {
            Op::Host { to, call } => self.call_host(regs, call, *to).map(|()| Flow::Next),
            Op::Chain(chain) => self.run_chain(regs, chain).map(|value| regs[chain.to].set(value)).map(|()| Flow::Next),
            Op::List { to, items } => self.make_list(regs, items, *to),
            Op::Map { to, entries } => self.make_map(regs, entries, *to),
            _ => self.step_with_result(regs, op),
        }
    }

    #[inline(never)]
    fn make_list(&mut self, regs: &mut Registers, items: &[Reg], to: Reg) -> Outcome<Flow> {
        let mut list = List::unsealed(Items::new());
        let made = self.make_room(&mut list, items.len())?;
        for (place, item) in items.iter().enumerate() {
            made.push(Value::None);
            regs.pass(*item, &mut made[place]);
        }
        self.meter.take_memory(List::bytes_for(0));
        regs[to].set(Value::List(list));
        Ok(Flow::Next)
    }

    #[inline(never)]
    fn make_map(&mut self, regs: &mut Registers, entries: &[(Text, Reg)], to: Reg) -> Outcome<Flow> {
        let mut table = Table::unsealed(Entries::default());
        let made = table.open();
        for (key, value) in entries {
            regs.pass(*value, made.add_last(key));
        }
        self.meter.take_memory(Table::bytes_for(entries.len()));
        regs[to].set(Value::Record(table));
        Ok(Flow::Next)
    }

    #[inline(never)]
    fn step_with_result(&mut self, regs: &mut Registers, op: &Op) -> Outcome<Flow> {
        let (to, value) = match op {
            Op::Move { to, from } => (to, regs.take(*from)),
            Op::Unary { to, sign, of } => (to, self.apply_sign(*sign, regs.take(*of))?),
            Op::Binary { to, operator, left, right } => {
                (to, self.operate(*operator, regs.take(*left), regs.take(*right))?)
            }
            Op::InRange { to, value, from, operator, until } => {
                let mut range = self.operate(*operator, regs.take(*from), regs.take(*until))?;
                (to, self.foreign_call("contains", &mut range, &[regs.take(*value)], false)?)
            }
            Op::Join { to, parts } => {
                let mut text = Text::new();
                for part in parts {
                    self.append_shown(&mut text, &regs[*part])?;
                }
                (to, text.into())
            }
            Op::Offset { to, dx, dy } => match directions::offset(&regs[*dx], &regs[*dy]) {
                Some(place) => (to, place.into()),
                None => (to, self.new_list([regs.take(*dx), regs.take(*dy)].into_iter().collect())?),
            },
            Op::Closure { to, bare, captured } => {
                self.meter.take_memory(CLOSURE_BYTES + captured.len() * size_of::<Value>());
                let captured: Items = captured.iter().map(|variable| regs[*variable].clone()).collect();
                for variable in &captured {
                    if let Value::Captured(number) = variable
                        && let Some(flag) = self.is_captured.get_mut(*number as usize)
                    {
                        *flag = true;
                    }
                }
                let closure = Closure { pointer: bare.pointer.clone(), function: bare.function, captured };
                (to, Value::Closure(closure.into()))
            }
            Op::Constant { to, script, constant } => {
                let script = &self.rules.scripts[*script];
                let name = &script.parsed.tree.constants[*constant].0;
                let missing = || format!("`{name}` has no value yet; a constant can use only those above it");
                (to, script.constants[*constant].get().ok_or_else(missing)?.clone())
            }
            Op::Load { to, shared } => (to, self.shared_variable(&regs[*shared], "")?.clone()),
            op => return self.step_without_result(regs, op),
        };
        regs[*to].set(value);
        Ok(Flow::Next)
    }

    #[inline(never)]
    fn step_without_result(&mut self, regs: &mut Registers, op: &Op) -> Outcome<Flow> {
        match op {
            Op::Update { target, operator, by } => {
                let by = regs.take(*by);
                self.update(*operator, &mut regs[*target], by)?;
            }
            Op::Share { variable } => {
                self.meter.take_memory(2 * size_of::<Value>());
                self.is_captured.truncate(self.shared.len());
                self.is_captured.push(false);
                self.shared.push(std::mem::replace(&mut regs[*variable], Value::Captured(self.shared.len() as u32)));
            }
            Op::Store { shared, from } => *self.shared_variable(&regs[*shared], "")? = regs[*from].clone(),
            Op::Jump { to } | Op::Repeat { to } => return Ok(Flow::Jump(*to)),
            Op::Branch { condition, when, to, negated } => {
                if *negated {
                    self.apply_sign(Sign::Not, regs[*condition].clone())?;
                }
                let Value::Bool(found) = regs[*condition] else { return Err(mismatch("bool", &regs[*condition])) };
                return jump_if(found == *when, *to);
            }
            Op::BranchIfSome { value, to } => return jump_if(!regs[*value].is_none(), *to),
            Op::BranchIfSame { value, case, to } => {
                self.meter.spend(regs[*case].summary().bytes as usize / 8 + regs[*case].items().len());
                return jump_if(regs[*value] == regs[*case], *to);
            }
            Op::BranchIfWithin { value, range, to } => {
                let is_within = match regs[*value] {
                    Value::Int(number) => range.contains_int(number),
                    Value::Float(number) => range.contains_float(number),
                    _ => false,
                };
                return jump_if(is_within, *to);
            }
            Op::Count { state, from, until, by } => {
                let begun = self.begin_counting(regs.take(*from), regs.take(*until), *by, regs)?;
                regs.begin(*state, begun);
            }
            Op::Walk { state, over } => {
                let begun = self.walk_over(regs.take(*over))?;
                regs.begin(*state, begun);
            }
            Op::Next { state, item, body } => {
                return jump_if(next_item(regs.values, regs.code.slot(*state), regs.code.slot(*item)), *body);
            }
            Op::NeedThis { this } if matches!(regs[*this], Value::Absent) => {
                return Err(EvalAltResult::ErrorUnboundThis(NOWHERE).into());
            }
            Op::Reach => self.note_line(),
            Op::Return { value } => return Ok(Flow::Return(*value)),
            Op::Throw { value } => {
                return Err(EvalAltResult::ErrorRuntime(to_rhai(&regs[*value], &mut self.meter)?, NOWHERE).into());
            }
            Op::Fail(mistake) => {
                let error = match mistake {
                    Mistake::NoVariable(name) => EvalAltResult::ErrorVariableNotFound(name.to_string(), NOWHERE),
                    Mistake::NoFunction(name) => EvalAltResult::ErrorFunctionNotFound(name.to_string(), NOWHERE),
                    Mistake::Constant(name) => EvalAltResult::ErrorAssignmentToConstant(name.to_string(), NOWHERE),
                };
                return Err(error.into());
            }
            _ => {}
        }
        Ok(Flow::Next)
    }

    /// The variable that a `Value::Captured` stands for.
    pub(super) fn shared_variable(&mut self, captured: &Value, name: &str) -> Outcome<&mut Value> {
        let found = if let Value::Captured(number) = captured { self.shared.get_mut(*number as usize) } else { None };
        let in_use = || EvalAltResult::ErrorDataRace(name.into(), NOWHERE).into();
        found.filter(|variable| !matches!(variable, Value::Absent)).ok_or_else(in_use)
    }

    fn begin_counting(
        &mut self,
        mut from: Value,
        until: Value,
        by: Counting,
        regs: &mut Registers,
    ) -> Outcome<[Value; 3]> {
        let range = match by {
            Counting::Until => self.operate(Operator::Until, from, until)?,
            Counting::Through => self.operate(Operator::Through, from, until)?,
            Counting::Step(step) => match (&from, &until, regs.take(step)) {
                (&Value::Int(from), &Value::Int(until), Value::Int(step))
                    if let Some(state) = stepping(from, until, step) =>
                {
                    return Ok(state);
                }
                (.., step) => self.foreign_call("range", &mut from, &[until, step], false)?,
            },
        };
        self.walk_over(range)
    }

    fn walk_over(&mut self, over: Value) -> Outcome<[Value; 3]> {
        let foreign = over.inside::<Foreign>().map(|foreign| &foreign.value);
        if let Some(range) = foreign.and_then(|value| value.read_lock::<Range<i64>>()) {
            return Ok(counting(range.start, range.end, false));
        }
        if let Some(range) = foreign.and_then(|value| value.read_lock::<RangeInclusive<i64>>()) {
            return Ok(counting(*range.start(), *range.end(), true));
        }
        let items = match &over {
            Value::List(_) => over.clone(),
            Value::Text(text) => self.new_list(text.chars().map(Value::Char).collect())?,
            Value::Opaque(_) => self.foreign_helper("Items", std::slice::from_ref(&over))?,
            _ => return Err(EvalAltResult::ErrorFor(NOWHERE).into()),
        };
        Ok([0.into(), items, Value::None])
    }
}

impl Registers<'_> {
    fn begin(&mut self, state: Reg, begun: [Value; 3]) {
        for (place, value) in (0..).zip(begun) {
            self[state.after(place)].set(value);
        }
    }
}
