//! The short forms of instructions, and which one an instruction gets.
//!
//! A short form does just what its instruction would, or declines and does nothing. Some also do the work of the
//! instruction after them, and then pass over it.

use super::own::{FieldAccess, Neighbour};
use crate::engine::content::value::{Handle, Value};
use crate::engine::script::api::Shortcut;
use crate::engine::script::bytecode::{
    Assigned, Chain, Code, Counting, HostCall, Label, Link, Op, Property, Reg, Step,
};
use crate::engine::script::library::Simple;
use crate::engine::script::library::engine::{self, Settings, Vars};
use crate::engine::script::library::operators::{Operator, Orders, Sign};
use crate::engine::script::rules::Rules;
use std::cell::Cell;

/// A register's place in its frame.
pub type Slot = u16;

#[derive(Clone, Copy)]
pub struct Three {
    pub to: Slot,
    pub a: Slot,
    pub b: Slot,
}

/// Jumps to `to` if the comparison is `when`, and otherwise passes over the `Op::Branch` that follows.
#[derive(Clone, Copy)]
pub struct Test {
    pub a: Slot,
    pub b: Slot,
    pub when: bool,
    pub to: u32,
}

#[repr(u8)]
#[rustfmt::skip]
pub enum Quick {
    /// It has no short form.
    Full,
    Copy { to: Slot, from: Slot },
    Take { to: Slot, from: Slot },
    SetFlag { to: Slot, on: bool },
    SetWhole { to: Slot, number: i64 },
    /// `a + b`, where `b` is a constant that holds `number`.
    AddWhole { slots: Three, number: i64 },
    Add(Three),
    Subtract(Three),
    Multiply(Three),
    Divide(Three),
    Remainder(Three),
    Binary(Operator, Three),
    Abs { to: Slot, of: Slot },
    Length { to: Slot, of: Slot },
    /// A direction, turned clockwise.
    Turn { eighths: u8, to: Slot, of: Slot },
    Unary { sign: Sign, to: Slot, of: Slot },
    /// `to` is true if `value` lies from `a` to `b`.
    InRange { inclusive: bool, value: Slot, slots: Three },
    Simple { slots: Three, function: Simple },
    Load { to: Slot, shared: Slot },
    Store { shared: Slot, from: Slot },

    Jump { to: u32 },
    Repeat { to: u32 },
    Branch { condition: Slot, when: bool, to: u32 },
    BranchIfSome { value: Slot, to: u32 },
    BranchIfSame { value: Slot, case: Slot, to: u32 },
    TestEqual(Test),
    TestUnequal(Test),
    /// `TestEqual`, where `b` is a constant that holds `number`.
    TestWhole { when: bool, a: Slot, b: Slot, number: i16, to: u32 },
    TestLess(Test),
    TestAtMost(Test),
    Count { state: Slot, from: Slot, until: Slot, inclusive: bool },
    Walk { state: Slot, over: Slot },
    Next { state: Slot, item: Slot, body: u32 },
    ReturnNothing,
    NeedThis { this: Slot },
    Return { value: Slot, take: bool },

    /// `a[b]`
    Item(Three),
    /// `of.name` for a map or an object. `hint` is where the last map had it.
    Property { hint: Cell<u8>, to: Slot, of: Slot, name: Slot, access: FieldAccess },
    /// The same for `x`, `y`, `column` and `row`. `which` is the name's place among those.
    Position { hint: Cell<u8>, which: u8, to: Slot, of: Slot, name: Slot },
    /// Any other chain that only reads.
    Peek { to: Slot },
    /// An assignment within lists and maps, or a `push` there.
    Poke,
    OwnField { to: Slot, access: FieldAccess },
    /// `this.field`, and the `Op::Branch` after it.
    TestOwnField { when: bool, access: FieldAccess, to: u32 },
    /// `cell` with a direction that is known, and the `.field` after it.
    NeighboursField { neighbour: Neighbour, to: Slot, access: FieldAccess },
    /// The same, and the `Op::Branch` after that.
    TestNeighboursField { when: bool, neighbour: Neighbour, access: FieldAccess, to: u32 },
    /// `this.x`, or `this.y`.
    OwnPosition { down: bool, to: Slot },
    /// The same for a cell, and the sum with a constant after it.
    OwnPositionPlus { down: bool, to: Slot, sum: Slot, number: i32 },
    SetOwnField { from: Slot, access: FieldAccess },
    AddToOwnField { from: Slot, access: FieldAccess },
    /// `this.a += this.b`
    AddOwnFields { from: FieldAccess, access: FieldAccess },
    /// `this.x += this.b`
    AddOwnFieldToPosition { down: bool, from: FieldAccess },
    /// `this.a`, and the comparison and the `Op::Branch` after it.
    CompareOwnField { when: bool, orders: Orders, access: FieldAccess, with: Slot, to: u32 },
    CompareOwnPosition { when: bool, orders: Orders, down: bool, with: Slot, to: u32 },
    /// With any other operator.
    UpdateOwnField { operator: Operator, from: Slot, access: FieldAccess },
    SetOwnPosition { down: bool, adds: bool, from: Slot },
    /// `vars.name`, and the `Op::Branch` after it.
    TestVar { when: bool, var: u16, to: u32 },
    Var { to: Slot, var: u16 },
    SetVar { var: u16, operator: Option<Operator>, from: Slot },
    Setting { to: Slot, setting: u16 },

    Offset(Three),
    /// `carriers` is where the tag's begin among the rules' `carriers`.
    Is { to: Slot, place: Slot, carriers: u32 },
    /// `is` with a direction that is written out, and the `Op::Branch` after it.
    TestIs { when: bool, neighbour: Neighbour, carriers: u32, to: u32 },
    /// The same with any other place.
    TestPlaceIs { when: bool, place: Slot, carriers: u32, to: u32 },
    NextTo { to: Slot, carriers: u32 },
    MapSide { down: bool, to: Slot },
    Occupied { to: Slot, place: Slot, carriers: u32 },
    Cell { to: Slot, place: Slot },
    At(Three),
    Inside { to: Slot, place: Slot },
    MoveTo { to: Slot, actor: Slot, x: Slot, y: Slot },
    GetField { to: Slot, place: Slot, access: FieldAccess },
    Step { to: Slot, place: Slot },
    /// Only for an object that lacks the hook.
    Send { args: u8, to: Slot, place: Slot, given: [Slot; 2], hook: u32 },
}

const _: () = assert!(size_of::<Quick>() <= 16);

struct Choosing<'a>(&'a Code, &'a Rules);

pub fn forms_of(code: &Code, rules: &Rules, wanted: bool) -> Box<[Quick]> {
    (0..code.ops.len())
        .map(|pc| wanted.then(|| Choosing(code, rules).form(pc)).flatten().unwrap_or(Quick::Full))
        .collect()
}

impl Choosing<'_> {
    fn slot(&self, reg: Reg) -> Option<Slot> {
        self.0.slot(reg).try_into().ok()
    }

    fn three(&self, to: Reg, a: Reg, b: Reg) -> Option<Three> {
        Some(Three { to: self.slot(to)?, a: self.slot(a)?, b: self.slot(b)? })
    }

    /// Where a jump ends up, after any jumps that it lands on. They only go forwards.
    fn place(&self, label: Label) -> u32 {
        let mut pc = self.0.place(label);
        for _ in 0..8 {
            let Some(Op::Jump { to }) = self.0.ops.get(pc) else { break };
            pc = self.0.place(*to);
        }
        pc as u32
    }

    /// When and where the next instruction jumps, if it is a branch that uses up this result.
    fn branch_on(&self, pc: usize, result: Reg) -> Option<(bool, u32)> {
        match self.0.ops.get(pc + 1)? {
            Op::Branch { condition, when, to, .. } if condition.spent && condition.index == result.index => {
                Some((*when, self.place(*to)))
            }
            _ => None,
        }
    }

    fn number(&self, reg: Reg) -> Option<i64> {
        self.0.constant(reg)?.as_int()
    }

    fn form(&self, pc: usize) -> Option<Quick> {
        let slot = |reg: &Reg| self.slot(*reg);
        Some(match &self.0.ops[pc] {
            Op::Move { to, from } if from.spent => Quick::Take { to: slot(to)?, from: slot(from)? },
            Op::Move { to, from } => match self.0.constant(*from) {
                Some(&Value::Bool(on)) => Quick::SetFlag { to: slot(to)?, on },
                Some(&Value::Int(number)) => Quick::SetWhole { to: slot(to)?, number },
                _ => Quick::Copy { to: slot(to)?, from: slot(from)? },
            },
            Op::Unary { to, sign, of } => Quick::Unary { sign: *sign, to: slot(to)?, of: slot(of)? },
            Op::Binary { to, operator, left, right } => {
                let slots = self.three(*to, *left, *right)?;
                let number = self.number(*right);
                let test = self.branch_on(pc, *to).and_then(|(when, to)| test(*operator, slots, number, when, to));
                test.unwrap_or_else(|| binary(*operator, slots, number))
            }
            Op::Update { target, operator, by } => {
                binary(*operator, self.three(*target, *target, *by)?, self.number(*by))
            }
            Op::InRange { to, value, from, operator, until } => Quick::InRange {
                value: slot(value)?,
                slots: self.three(*to, *from, *until)?,
                inclusive: *operator == Operator::Through,
            },
            Op::Offset { to, dx, dy } => Quick::Offset(self.three(*to, *dx, *dy)?),
            Op::Load { to, shared } => Quick::Load { to: slot(to)?, shared: slot(shared)? },
            Op::Store { shared, from } => Quick::Store { shared: slot(shared)?, from: slot(from)? },
            Op::Jump { to } => match self.0.ops.get(self.place(*to) as usize) {
                Some(Op::Return { value }) => self.returning(*value)?,
                _ => Quick::Jump { to: self.place(*to) },
            },
            Op::Repeat { to } => Quick::Repeat { to: self.place(*to) },
            Op::Branch { condition, when, to, .. } => {
                Quick::Branch { condition: slot(condition)?, when: *when, to: self.place(*to) }
            }
            Op::BranchIfSome { value, to } => Quick::BranchIfSome { value: slot(value)?, to: self.place(*to) },
            Op::BranchIfSame { value, case, to } if self.0.constant(*case)?.is_plain() => {
                Quick::BranchIfSame { value: slot(value)?, case: slot(case)?, to: self.place(*to) }
            }
            Op::Count { state, from, until, by: by @ (Counting::Until | Counting::Through) } => {
                let inclusive = matches!(by, Counting::Through);
                Quick::Count { state: slot(state)?, from: slot(from)?, until: slot(until)?, inclusive }
            }
            Op::Walk { state, over } => Quick::Walk { state: slot(state)?, over: slot(over)? },
            Op::Next { state, item, body } => {
                Quick::Next { state: slot(state)?, item: slot(item)?, body: self.place(*body) }
            }
            Op::NeedThis { this } => Quick::NeedThis { this: slot(this)? },
            Op::Return { value } => self.returning(*value)?,
            Op::Host { to, call } => self.host(pc, *to, call)?,
            Op::Chain(chain) => self.chain(pc, chain)?,
            _ => return None,
        })
    }

    fn returning(&self, value: Reg) -> Option<Quick> {
        // The caller may want `this` back, and constants stay.
        let form = Quick::Return { value: self.slot(value)?, take: value.index > Reg::THIS.index };
        Some(if self.0.constant(value).is_some_and(Value::is_none) { Quick::ReturnNothing } else { form })
    }

    fn neighbour(&self, place: Reg) -> Option<Neighbour> {
        let Value::Object(handle) = self.0.constant(place)? else { return None };
        Neighbour::of(*handle)
    }

    /// Where the next instruction puts which field, if it uses up this result by reading one.
    fn field_of(&self, pc: usize, result: Reg) -> Option<(Reg, FieldAccess)> {
        let Op::Chain(chain) = self.0.ops.get(pc + 1)? else { return None };
        let [Link { step: Step::Property(property), .. }] = &chain.links[..] else { return None };
        let uses_up = chain.root.spent && chain.root.index == result.index && chain.assigned.is_none();
        Some((chain.to, FieldAccess::new(property.field.filter(|_| uses_up)?)?))
    }

    fn host(&self, pc: usize, result: Reg, call: &HostCall) -> Option<Quick> {
        let to = self.slot(result)?;
        let resolved =
            |at: usize| self.number(call.args.get(at).filter(|arg| arg.resolved)?.reg).map(|number| number as usize);
        let carriers = |at: usize| resolved(at).map(|tag| (tag * self.1.theme.kinds.len()) as u32);
        if let Some(side @ (Shortcut::MapWidth | Shortcut::MapHeight)) = call.function.shortcut {
            return Some(Quick::MapSide { down: matches!(side, Shortcut::MapHeight), to });
        }
        let first = call.args.first()?.reg;
        let (place, neighbour) = (self.slot(first)?, self.neighbour(first));
        Some(match (call.function.shortcut?, call.args.len()) {
            (Shortcut::Is, _) => match (self.branch_on(pc, result), neighbour) {
                (Some((when, to)), Some(neighbour)) => Quick::TestIs { neighbour, carriers: carriers(1)?, when, to },
                (Some((when, to)), None) => Quick::TestPlaceIs { place, carriers: carriers(1)?, when, to },
                (None, _) => Quick::Is { to, place, carriers: carriers(1)? },
            },
            (Shortcut::NextTo, _) => Quick::NextTo { to, carriers: carriers(0)? },
            (Shortcut::Occupied, 2) => Quick::Occupied { to, place, carriers: carriers(1)? },
            (Shortcut::Cell, 1) => match neighbour.zip(self.field_of(pc, result)) {
                Some((neighbour, (value, access))) => match self.branch_on(pc + 1, value) {
                    Some((when, to)) => Quick::TestNeighboursField { when, neighbour, access, to },
                    None => Quick::NeighboursField { neighbour, to: self.slot(value)?, access },
                },
                None => Quick::Cell { to, place },
            },
            (Shortcut::At, 2) => Quick::At(self.three(result, first, call.args[1].reg)?),
            (Shortcut::Inside, _) => Quick::Inside { to, place },
            (Shortcut::MoveTo, _) => {
                Quick::MoveTo { to, actor: place, x: self.slot(call.args[1].reg)?, y: self.slot(call.args[2].reg)? }
            }
            (Shortcut::GetField, _) => Quick::GetField { to, place, access: FieldAccess::new(resolved(1)?)? },
            (Shortcut::Step, _) => Quick::Step { to, place },
            (Shortcut::Send, count @ ..=4) if call.args[1].resolved => {
                let given = |at: usize| call.args.get(at).map_or(Some(place), |arg| self.slot(arg.reg));
                Quick::Send {
                    to,
                    place,
                    given: [given(2)?, given(3)?],
                    hook: resolved(1).map_or(u32::MAX, |hook| hook as u32),
                    args: count as u8 - 2,
                }
            }
            _ => return None,
        })
    }

    fn chain(&self, pc: usize, chain: &Chain) -> Option<Quick> {
        let (last, earlier) = chain.links.split_last()?;
        let is_refused =
            |link: &Link| chain.constant && matches!(&link.step, Step::Method(method) if method.name == "get");
        if chain.shared.is_some() || chain.links.iter().any(|link| link.optional || is_refused(link)) {
            return None;
        }
        if let Some(form) = earlier.is_empty().then(|| self.link(pc, chain, &last.step)).flatten() {
            return Some(form);
        }
        if chain.assigned.is_none() && chain.links.iter().all(|link| link.step.only_reads()) {
            return Some(Quick::Peek { to: self.slot(chain.to)? });
        }
        let is_path = earlier.iter().all(|link| !matches!(link.step, Step::Method(_)));
        let is_write = match &last.step {
            Step::Method(method) => method.name == "push" && method.own.is_empty() && method.args.len() == 1,
            _ => true,
        };
        let is_own = matches!(self.0.constant(chain.root), Some(Value::Object(_)));
        (is_path && is_write && !chain.constant && (is_own || !chain.root.is_constant())).then_some(Quick::Poke)
    }

    /// A chain of one link.
    fn link(&self, pc: usize, chain: &Chain, step: &Step) -> Option<Quick> {
        let (to, of) = (self.slot(chain.to)?, self.slot(chain.root)?);
        Some(match step {
            Step::Property(property) if let Some(form) = self.global_property(pc, chain, property) => form,
            _ if chain.assigned.is_some() => return None,
            Step::Property(property) if !property.name.is_short() && property.field.is_none() => return None,
            Step::Index(index) => Quick::Item(self.three(chain.to, chain.root, *index)?),
            Step::Property(Property { native: Some(_), .. } | Property { built_in: Some(4..), .. }) => return None,
            Step::Property(Property { built_in: Some(which), key, .. }) => {
                Quick::Position { hint: Cell::new(0), which: *which as u8, to, of, name: self.slot(*key)? }
            }
            Step::Property(Property { field, key, .. }) => {
                let access = FieldAccess::new(field.unwrap_or(self.1.field_names.len()))?;
                Quick::Property { hint: Cell::new(0), to, of, name: self.slot(*key)?, access }
            }
            Step::Method(method) if step.only_reads() => match method.name.as_str() {
                "abs" => Quick::Abs { to, of },
                "len" => Quick::Length { to, of },
                "turn_right" => Quick::Turn { eighths: 2, to, of },
                "opposite" => Quick::Turn { eighths: 4, to, of },
                "turn_left" => Quick::Turn { eighths: 6, to, of },
                // A map may hold a function of that name.
                "is_empty" | "get" | "contains" if method.dotted => return None,
                _ => {
                    let slots = self.three(chain.to, chain.root, method.args.first().copied().unwrap_or(chain.root))?;
                    Quick::Simple { slots, function: method.native?.simple? }
                }
            },
            Step::Method(_) => return None,
        })
    }

    /// A field or a side of `this` together with the next instruction, if that uses it up in a common way.
    fn with_own_value(&self, pc: usize, result: Reg, access: Option<FieldAccess>, down: Option<bool>) -> Option<Quick> {
        let is_result = |reg: &Reg| reg.spent && reg.index == result.index;
        match self.0.ops.get(pc + 1)? {
            Op::Binary { to, operator, left, right } if is_result(left) && operator.compares() => {
                let ((when, to), with, orders) = (self.branch_on(pc + 1, *to)?, self.slot(*right)?, operator.orders());
                Some(match down {
                    Some(down) => Quick::CompareOwnPosition { when, orders, down, with, to },
                    None => Quick::CompareOwnField { when, orders, access: access?, with, to },
                })
            }
            Op::Binary { to, operator: Operator::Add, left, right } if is_result(left) => {
                Some(Quick::OwnPositionPlus {
                    down: down?,
                    to: self.slot(result)?,
                    sum: self.slot(*to)?,
                    number: self.number(*right)?.try_into().ok()?,
                })
            }
            Op::Chain(next) if next.assigned.is_some_and(|assigned| is_result(&assigned.value)) => match self
                .chain(pc + 1, next)?
            {
                Quick::AddToOwnField { access: sum, .. } => Some(Quick::AddOwnFields { from: access?, access: sum }),
                Quick::SetOwnPosition { down, adds: true, .. } => {
                    Some(Quick::AddOwnFieldToPosition { down, from: access? })
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// A property of `this`, `vars` or `settings`.
    fn global_property(&self, pc: usize, chain: &Chain, property: &Property) -> Option<Quick> {
        let (root, to) = (self.0.constant(chain.root)?, self.slot(chain.to)?);
        let (is_own, branch) = (matches!(root, Value::Object(Handle::This)), self.branch_on(pc, chain.to));
        let access = || FieldAccess::new(property.field?);
        let down = || property.built_in.filter(|&which| which < 2).map(|which| which == 1);
        let var = property.var.filter(|_| engine::is::<Vars>(root)).map(|var| var as u16);
        let Some(Assigned { operator, value }) = chain.assigned else {
            return Some(match (var, branch) {
                (_, Some((when, to))) if is_own => Quick::TestOwnField { when, access: access()?, to },
                _ if is_own && let Some(form) = self.with_own_value(pc, chain.to, access(), down()) => form,
                _ if is_own && let Some(down) = down() => Quick::OwnPosition { down, to },
                _ if is_own => Quick::OwnField { to, access: access()? },
                (Some(var), Some((when, to))) => Quick::TestVar { when, var, to },
                (Some(var), None) => Quick::Var { to, var },
                _ => Quick::Setting { to, setting: property.setting.filter(|_| engine::is::<Settings>(root))? as u16 },
            });
        };
        let from = self.slot(value)?;
        Some(match operator {
            _ if !is_own => Quick::SetVar { var: var?, operator, from },
            None | Some(Operator::Add) if let Some(down) = down() => {
                Quick::SetOwnPosition { down, adds: operator.is_some(), from }
            }
            None => Quick::SetOwnField { from, access: access()? },
            Some(Operator::Add) => Quick::AddToOwnField { from, access: access()? },
            Some(operator) => Quick::UpdateOwnField { operator, from, access: access()? },
        })
    }
}

/// `number` is the right side, if that is a whole number and a constant.
fn binary(operator: Operator, slots: Three, number: Option<i64>) -> Quick {
    match operator {
        Operator::Add if let Some(number) = number => Quick::AddWhole { slots, number },
        Operator::Add => Quick::Add(slots),
        Operator::Subtract => Quick::Subtract(slots),
        Operator::Multiply => Quick::Multiply(slots),
        Operator::Divide => Quick::Divide(slots),
        Operator::Remainder => Quick::Remainder(slots),
        _ => Quick::Binary(operator, slots),
    }
}

fn test(operator: Operator, Three { a, b, .. }: Three, number: Option<i64>, when: bool, to: u32) -> Option<Quick> {
    let (straight, swapped) = (Test { a, b, when, to }, Test { a: b, b: a, when, to });
    Some(match operator {
        Operator::Equal if let Some(Ok(number)) = number.map(i16::try_from) => {
            Quick::TestWhole { when, a, b, number, to }
        }
        Operator::Equal => Quick::TestEqual(straight),
        Operator::Unequal => Quick::TestUnequal(straight),
        Operator::Less => Quick::TestLess(straight),
        Operator::AtMost => Quick::TestAtMost(straight),
        Operator::Greater => Quick::TestLess(swapped),
        Operator::AtLeast => Quick::TestAtMost(swapped),
        _ => return None,
    })
}
