//! The dispatch loop, over the short forms of instructions.

use super::Registers;
use super::paths::item_of;
use super::quick::{Quick, Slot, Test, Three};
use super::step::{Flow, next_item, rounds};
use crate::engine::content::grid::CellPos;
use crate::engine::content::value::{Handle, Scalar, Value};
use crate::engine::script::api::directions::{as_place, of_value, offset};
use crate::engine::script::bytecode::{Op, Routine};
use crate::engine::script::errors::{Outcome, Stop};
use crate::engine::script::library::convert::is_sealed;
use crate::engine::script::library::operators::Operator;
use crate::engine::script::machine::Machine;
use std::mem::ManuallyDrop;

const ADD: Option<Operator> = Some(Operator::Add);

/// A frame, by slot.
struct Slots<'a>(&'a mut [Value]);

impl std::ops::Index<Slot> for Slots<'_> {
    type Output = Value;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &Value {
        &self.0[usize::from(slot)]
    }
}

impl std::ops::IndexMut<Slot> for Slots<'_> {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut Value {
        &mut self.0[usize::from(slot)]
    }
}

impl Slots<'_> {
    #[inline(always)]
    fn binary(&mut self, operator: Operator, Three { to, a, b }: Three) -> Option<()> {
        let result = operator.quickly(&self[a], &self[b])?;
        self[to].set_scalar(result);
        Some(())
    }

    #[inline(never)]
    fn any_binary(&mut self, operator: Operator, slots: Three) -> Option<()> {
        self.binary(operator, slots)
    }

    /// Two that differ.
    #[inline(always)]
    fn pair(&mut self, a: Slot, b: Slot) -> Option<[&mut Value; 2]> {
        self.0.get_disjoint_mut([a.into(), usize::from(b)]).ok()
    }
}

/// Why the short forms came to an end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pause {
    Declined,
    /// The meter wants a look.
    Due,
    Returned,
}

#[inline(always)]
fn nearest_cell(x: &Value, y: &Value) -> Option<CellPos> {
    if let (Value::Int(x), Value::Int(y)) = (x, y) {
        return Some(CellPos::new((*x).try_into().ok()?, (*y).try_into().ok()?));
    }
    let finite = |number: &Value| number.as_number().filter(|number| number.is_finite());
    Some(CellPos::nearest(finite(x)?, finite(y)?))
}

impl Machine {
    #[inline(never)]
    pub(super) fn go_on(
        &mut self,
        routine: &Routine,
        frame: &mut [Value],
        (mut pause, mut pc): (Pause, usize),
        result: &mut Value,
    ) -> Outcome<()> {
        while pause != Pause::Returned {
            let regs = &mut Registers { code: &routine.code, values: frame };
            let flow = match pause {
                Pause::Due => self.look().map(|()| Flow::Stay).map_err(Stop::from),
                _ => self.step(regs, pc),
            };
            pc = match flow {
                Ok(Flow::Next) => pc + 1,
                Ok(Flow::Stay) => pc,
                Ok(Flow::Jump(label)) => routine.code.place(label),
                Ok(Flow::Return(value)) => {
                    result.set_to(&regs[value]);
                    break;
                }
                Err(stop) => self.unwind(regs, pc, stop)?,
            };
            (pause, pc) = self.run_short_forms(routine, frame, pc, result);
        }
        Ok(())
    }

    /// Also gives the instruction that is to run next.
    #[inline(never)]
    pub(super) fn run_short_forms(
        &mut self,
        routine: &Routine,
        frame: &mut [Value],
        mut pc: usize,
        result: &mut Value,
    ) -> (Pause, usize) {
        let (forms, mut slots) = (&routine.quick[..], Slots(frame));
        let pause = loop {
            self.meter.left -= 1;
            /// The value in an option, or else the instruction is declined.
            macro_rules! need {
                ($option:expr) => {
                    match $option {
                        Some(value) => value,
                        None => {
                            std::hint::cold_path();
                            break Pause::Declined;
                        }
                    }
                };
            }
            /// Copies a value that may lie in the frame.
            macro_rules! copy {
                ($to:expr, $value:expr) => {
                    match *$value {
                        Value::Int(number) => slots[$to].set_scalar(Scalar::Int(number)),
                        Value::Float(number) => slots[$to].set_scalar(Scalar::Float(number)),
                        Value::Bool(on) => slots[$to].set_scalar(Scalar::Bool(on)),
                        ref other => {
                            let mut copy = ManuallyDrop::new(Value::None);
                            copy.set_to(other);
                            slots[$to].take_from(&mut copy);
                        }
                    }
                };
            }
            macro_rules! flag {
                ($to:expr, $on:expr) => {{
                    let on = $on;
                    slots[$to].set_scalar(Scalar::Bool(on));
                }};
            }
            macro_rules! jump_if {
                ($condition:expr, $to:expr) => {
                    if $condition {
                        pc = $to as usize;
                        continue;
                    }
                };
            }
            macro_rules! jump_back {
                ($to:expr) => {{
                    pc = $to as usize;
                    if self.meter.left < self.meter.floor {
                        break Pause::Due;
                    }
                    continue;
                }};
            }
            /// Jumps if a flag is `when`, and otherwise passes over the instructions whose work has been done too.
            macro_rules! branch {
                ($flag:expr, $when:expr, $to:expr, $done:expr) => {{
                    let Value::Bool(found) = *$flag else { break Pause::Declined };
                    jump_if!(found == $when, $to);
                    pc += $done;
                }};
            }
            macro_rules! test {
                ($operator:expr, $test:expr) => {{
                    let Test { a, b, when, to } = $test;
                    jump_if!(need!($operator.compare_quickly(&slots[a], &slots[b])) == when, to);
                    pc += 1;
                }};
            }
            match forms[pc] {
                Quick::Full => break Pause::Declined,
                Quick::Copy { to, from } => {
                    let [to, from] = need!(slots.pair(to, from));
                    to.set_to(from);
                }
                Quick::Take { to, from } => {
                    let [to, from] = need!(slots.pair(to, from));
                    to.take_from(from);
                }
                Quick::SetFlag { to, on } => flag!(to, on),
                Quick::SetWhole { to, number } => slots[to].set_scalar(Scalar::Int(number)),
                Quick::AddWhole { slots: three, number } => match slots[three.a] {
                    Value::Int(old) => slots[three.to].set_scalar(Scalar::Int(need!(old.checked_add(number)))),
                    _ => need!(slots.any_binary(Operator::Add, three)),
                },
                Quick::Add(three) => need!(slots.binary(Operator::Add, three)),
                Quick::Subtract(three) => need!(slots.binary(Operator::Subtract, three)),
                Quick::Multiply(three) => need!(slots.binary(Operator::Multiply, three)),
                Quick::Divide(three) => need!(slots.binary(Operator::Divide, three)),
                Quick::Remainder(three) => need!(slots.binary(Operator::Remainder, three)),
                Quick::Binary(operator, three) => need!(slots.any_binary(operator, three)),
                Quick::Abs { to, of } => match slots[of] {
                    Value::Int(number) => slots[to].set_scalar(Scalar::Int(need!(number.checked_abs()))),
                    Value::Float(number) => slots[to].set_scalar(Scalar::Float(number.abs())),
                    _ => break Pause::Declined,
                },
                Quick::Length { to, of } => {
                    let Value::List(items) = &slots[of] else { break Pause::Declined };
                    let length = Scalar::Int(items.len() as i64);
                    slots[to].set_scalar(length);
                }
                Quick::Turn { eighths, to, of } => {
                    let turned = need!(of_value(&slots[of])).turned(eighths.into());
                    slots[to].set_text(&turned.name);
                }
                Quick::Unary { sign, to, of } => {
                    let value = need!(sign.quickly(&slots[of]));
                    slots[to].set_scalar(value);
                }
                Quick::InRange { value, slots: Three { to, a, b }, inclusive } => {
                    let (value, until) = (need!(slots[value].as_int()), need!(slots[b].as_int()));
                    flag!(to, need!(slots[a].as_int()) <= value && (value < until || inclusive && value == until));
                }
                Quick::Simple { function, slots: Three { to, a, b } } => {
                    self.meter.left -= 2;
                    let mut answer = ManuallyDrop::new(function(&slots[a], &slots[b]));
                    slots[to].take_from(need!(answer.as_mut()));
                }
                Quick::Load { to, shared } => {
                    let variable = need!(self.shared_quickly(&slots[shared]));
                    slots[to].set_to(variable);
                }
                Quick::Store { shared, from } => need!(self.shared_quickly(&slots[shared])).set_to(&slots[from]),

                Quick::Jump { to } => jump_if!(true, to),
                Quick::Repeat { to } => jump_back!(to),
                Quick::Branch { condition, when, to } => branch!(&slots[condition], when, to, 0),
                Quick::BranchIfSome { value, to } => jump_if!(!slots[value].is_none(), to),
                Quick::BranchIfSame { value, case, to } => jump_if!(slots[value] == slots[case], to),
                Quick::TestEqual(test) => test!(Operator::Equal, test),
                Quick::TestUnequal(test) => test!(Operator::Unequal, test),
                Quick::TestWhole { when, a, b, number, to } => match slots[a] {
                    Value::Int(found) => {
                        jump_if!((found == i64::from(number)) == when, to);
                        pc += 1;
                    }
                    _ => test!(Operator::Equal, Test { a, b, when, to }),
                },
                Quick::TestLess(test) => test!(Operator::Less, test),
                Quick::TestAtMost(test) => test!(Operator::AtMost, test),
                Quick::Count { state, from, until, inclusive } => {
                    let (from, until) = (need!(slots[from].as_int()), need!(slots[until].as_int()));
                    for (slot, number) in (state..).zip([from, rounds(from, until, inclusive), 1]) {
                        slots[slot].set_scalar(Scalar::Int(number));
                    }
                }
                Quick::Walk { state, over } => {
                    let [items, list @ Value::List(_)] = need!(slots.pair(state + 1, over)) else {
                        break Pause::Declined;
                    };
                    items.set_to(list);
                    slots[state].set_scalar(Scalar::Int(0));
                }
                Quick::Next { state, item, body } => {
                    if next_item(slots.0, state.into(), item.into()) {
                        jump_back!(body);
                    }
                }
                Quick::NeedThis { this } => need!((!matches!(slots[this], Value::Absent)).then_some(())),
                Quick::ReturnNothing => {
                    result.set_none();
                    break Pause::Returned;
                }
                Quick::Return { value, take } => {
                    if take {
                        result.take_from(&mut slots[value])
                    } else {
                        result.set_to(&slots[value])
                    }
                    break Pause::Returned;
                }

                Quick::Item(Three { to, a, b }) => copy!(to, need!(item_of(&slots[a], &slots[b]))),
                Quick::Property { ref hint, to, of, name, ref access } => match &slots[of] {
                    Value::Record(table) if let Value::Text(key) = &slots[name] => {
                        copy!(to, table.find_from(key, hint).unwrap_or(&Value::None));
                    }
                    &Value::Object(handle) => {
                        slots[to].set_to(need!(self.field_through(need!(self.piece_at(handle)), access)));
                    }
                    _ => break Pause::Declined,
                },
                Quick::Position { ref hint, which, to, of, name } => match &slots[of] {
                    Value::Record(table) if let Value::Text(key) = &slots[name] => {
                        copy!(to, table.find_from(key, hint).unwrap_or(&Value::None));
                    }
                    &Value::Object(handle) => slots[to].set_scalar(need!(self.position(handle, which.into()))),
                    _ => break Pause::Declined,
                },
                Quick::Peek { to } => {
                    let Op::Chain(chain) = &routine.code.ops[pc] else { break Pause::Declined };
                    self.meter.left -= chain.links.len() as i64 * 2;
                    let mut found = ManuallyDrop::new(Value::None);
                    if self.peek(&routine.code, chain, slots.0, &mut found).is_none() {
                        found.release();
                        break Pause::Declined;
                    }
                    slots[to].take_from(&mut found);
                }
                Quick::Poke => {
                    let Op::Chain(chain) = &routine.code.ops[pc] else { break Pause::Declined };
                    // With the memory of an item that is pushed.
                    self.meter.left -= chain.links.len() as i64 * 2 + 4;
                    need!(self.poke(&mut Registers { code: &routine.code, values: slots.0 }, chain));
                }
                Quick::OwnField { to, ref access } => slots[to].set_to(need!(self.own_field_quickly(access))),
                Quick::TestOwnField { when, ref access, to } => {
                    branch!(need!(self.own_field_quickly(access)), when, to, 1)
                }
                Quick::NeighboursField { neighbour, to, ref access } => {
                    slots[to].set_to(need!(self.neighbours_field(neighbour, access)));
                    pc += 1;
                }
                Quick::TestNeighboursField { when, neighbour, ref access, to } => {
                    branch!(need!(self.neighbours_field(neighbour, access)), when, to, 2);
                }
                Quick::OwnPosition { down, to } => slots[to].set_scalar(need!(self.own_position(down))),
                Quick::OwnPositionPlus { down, to, sum, number } => match need!(self.own_position(down)) {
                    Scalar::Int(side) => {
                        slots[sum].set_scalar(Scalar::Int(side + i64::from(number)));
                        pc += 1;
                    }
                    side => slots[to].set_scalar(side),
                },
                Quick::SetOwnField { from, ref access } => need!(self.set_own_field(access, None, &slots[from])),
                Quick::AddToOwnField { from, ref access } => need!(self.set_own_field(access, ADD, &slots[from])),
                Quick::UpdateOwnField { operator, from, ref access } => {
                    need!(self.set_own_field(access, Some(operator), &slots[from]));
                }
                Quick::SetOwnPosition { down, adds, from } => {
                    self.meter.left -= self.moving_steps() as i64;
                    need!(self.set_own_position(down, adds, &slots[from]));
                }
                Quick::AddOwnFields { ref from, ref access } => {
                    match need!(self.own_number_quickly(from)) {
                        Scalar::Float(more) => need!(self.set_own_field(access, ADD, &ManuallyDrop::new(more.into()))),
                        more => need!(self.set_own_field(access, ADD, &ManuallyDrop::new(more.into()))),
                    }
                    pc += 1;
                }
                Quick::AddOwnFieldToPosition { down, ref from } => {
                    self.meter.left -= self.moving_steps() as i64;
                    let more = need!(need!(self.own_field_quickly(from)).as_number());
                    need!(self.set_own_position(down, true, &ManuallyDrop::new(more.into())));
                    pc += 1;
                }
                Quick::CompareOwnField { when, orders, ref access, with, to } => {
                    jump_if!(need!(orders.compare(need!(self.own_field_quickly(access)), &slots[with])) == when, to);
                    pc += 2;
                }
                Quick::CompareOwnPosition { when, orders, down, with, to } => {
                    let holds = match (need!(self.own_position(down)), &slots[with]) {
                        (Scalar::Float(own), Value::Float(other)) => orders.compare_floats(own, *other),
                        (own, other) => need!(orders.compare(&ManuallyDrop::new(own.into()), other)),
                    };
                    jump_if!(holds == when, to);
                    pc += 2;
                }
                Quick::TestVar { when, var, to } => branch!(self.var(var.into()), when, to, 1),
                Quick::Var { to, var } => slots[to].set_to(self.var(var.into())),
                Quick::SetVar { var, operator, from } => {
                    need!(self.set_var_quickly(var.into(), operator, &slots[from]))
                }
                Quick::Setting { to, setting } => slots[to].set_to(&self.world.settings[usize::from(setting)]),

                Quick::Offset(Three { to, a, b }) => {
                    let place = need!(offset(&slots[a], &slots[b]));
                    slots[to].set_object(place);
                }
                Quick::Is { to, place, carriers } => {
                    flag!(to, self.carries(need!(self.piece_by_place(&slots[place])), carriers));
                }
                Quick::TestIs { when, neighbour, carriers, to } => {
                    jump_if!(need!(self.neighbour_is(neighbour, carriers)) == when, to);
                    pc += 1;
                }
                Quick::TestPlaceIs { when, place, carriers, to } => {
                    jump_if!(self.carries(need!(self.piece_by_place(&slots[place])), carriers) == when, to);
                    pc += 1;
                }
                Quick::NextTo { to, carriers } => {
                    self.meter.left -= 3;
                    flag!(to, need!(self.next_to_quickly(carriers)));
                }
                Quick::MapSide { down, to } => slots[to].set_scalar(need!(self.map_side(down))),
                Quick::Occupied { to, place, carriers } => {
                    self.meter.left -= 5;
                    flag!(to, need!(self.occupied_quickly(&slots[place], carriers)));
                }
                Quick::Cell { to, place } => {
                    let cell = need!(self.cell_quickly(need!(as_place(&slots[place]))));
                    slots[to].set_object(cell);
                }
                Quick::At(Three { to, a, b }) => {
                    let CellPos { x, y } = need!(nearest_cell(&slots[a], &slots[b]));
                    slots[to].set_object(Handle::Cell { layer: 0, x, y });
                }
                Quick::Inside { to, place } => flag!(to, need!(self.inside_quickly(need!(as_place(&slots[place]))))),
                Quick::MoveTo { to, actor, x, y } => {
                    self.meter.spend(self.moving_steps());
                    need!(self.move_to_quickly(&slots[actor], &slots[x], &slots[y]));
                    slots[to].set_none();
                }
                Quick::GetField { to, place, ref access } => {
                    let piece = need!(self.piece_by_place(&slots[place]));
                    slots[to].set_to(need!(self.field_through(piece, access)));
                }
                Quick::Step { to, place } => {
                    self.meter.left -= 10;
                    flag!(to, need!(self.step_quickly(need!(as_place(&slots[place])))));
                }
                Quick::Send { to, place, given, hook, args } => {
                    need!((args == 0 || given.iter().all(|&arg| is_sealed(&slots[arg]))).then_some(()));
                    need!(self.lacks_hook(&slots[place], hook as usize, args.into()));
                    slots[to].set_none();
                }
            }
            pc += 1;
        };
        (pause, pc)
    }

    #[inline(always)]
    fn shared_quickly(&mut self, captured: &Value) -> Option<&mut Value> {
        let Value::Captured(number) = captured else { return None };
        self.shared.get_mut(*number as usize).filter(|variable| !matches!(variable, Value::Absent))
    }
}
