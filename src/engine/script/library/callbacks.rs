//! The standard functions that call a function for each item.

use super::collections::{clamped_index, gives};
use super::{Working, convert, sorting};
use crate::engine::content::value::{Entries, Items, List, Table, Value};
use crate::engine::script::errors::{Outcome, Stop};
use crate::engine::script::machine::Machine;
use crate::engine::script::vm::Callee;
use rhai::{EvalAltResult, Position};
use std::mem::take;
use std::ops::ControlFlow;

/// How a callback gets the item. rhai tries these in turn, and takes the first that the function has parameters for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    AsThis,
    AsArgument,
    WithIndex,
    /// For `for_each`, which has the item only as `this`.
    AsThisWithIndex,
}

const USUAL: &[Shape] = &[Shape::AsThis, Shape::AsArgument, Shape::WithIndex];

struct Callback {
    caller: &'static str,
    callee: Callee,
    shape: Shape,
}

impl Shape {
    fn arguments(self) -> usize {
        match self {
            Self::AsThis => 0,
            Self::AsArgument | Self::AsThisWithIndex => 1,
            Self::WithIndex => 2,
        }
    }
}

/// A function, or text that names one, which rhai still takes for most of these.
fn function_in(value: &Value) -> Outcome<Option<Value>> {
    match value {
        Value::Closure(_) => Ok(Some(value.clone())),
        Value::Text(name) => Ok(Some(convert::named_function(rhai::FnPtr::new(name.as_str()).map_err(Stop::Error)?))),
        _ => Ok(None),
    }
}

fn is_true(value: &Value) -> bool {
    matches!(value, Value::Bool(true))
}

impl Callback {
    /// `leading` is how many arguments come before the item.
    fn new(
        m: &mut Machine,
        caller: &'static str,
        function: &Value,
        leading: usize,
        shapes: &[Shape],
    ) -> Outcome<Option<Self>> {
        let Some(Value::Closure(function)) = &function_in(function)? else { return Ok(None) };
        let fitting =
            shapes.iter().find_map(|&shape| Some((m.script_callee(function, leading + shape.arguments())?, shape)));
        let by_name = || (Callee::Library(function.pointer.fn_name().into()), Shape::AsArgument);
        let (callee, shape) = fitting.unwrap_or_else(by_name);
        Ok(Some(Self { caller, callee, shape }))
    }

    fn has_this(&self) -> bool {
        matches!(self.shape, Shape::AsThis | Shape::AsThisWithIndex)
    }

    #[inline(always)]
    fn call(
        &self,
        m: &mut Machine,
        leading: Option<&Value>,
        item: Item,
        index: usize,
        answer: &mut Value,
    ) -> Outcome<()> {
        let index = std::mem::ManuallyDrop::new(Value::from(index));
        let first = leading.unwrap_or(&index);
        let (this, args) = match item {
            Item::This(item) => (Some(item), [first, &index, &index]),
            Item::Argument(item) => (None, [first, item, &index]),
        };
        let args = &args[usize::from(leading.is_none())..];
        let count = self.shape.arguments() + usize::from(leading.is_some());
        m.call_callee(&self.callee, this, &args[..count], answer).or_else(|stop| self.again(m, stop, args, answer))
    }

    /// A library function that does not take the item alone is offered its index too.
    #[cold]
    fn again(&self, m: &mut Machine, stop: Stop, args: &[&Value], answer: &mut Value) -> Outcome<()> {
        let outcome = match (&self.callee, &stop) {
            (Callee::Library(_), Stop::Error(error)) if matches!(**error, EvalAltResult::ErrorFunctionNotFound(..)) => {
                m.call_callee(&self.callee, None, args, answer)
            }
            _ => Err(stop),
        };
        outcome.map_err(|stop| stop.leaving_function(self.caller))
    }

    /// Calls it with one item of a list, which it may change as its `this`.
    #[inline(always)]
    fn on_item(
        &self,
        m: &mut Machine,
        leading: Option<&Value>,
        list: &mut List,
        index: usize,
        answer: &mut Value,
    ) -> Outcome<()> {
        let item =
            if self.has_this() { Item::This(&mut m.open_list(list)[index]) } else { Item::Argument(&list[index]) };
        self.call(m, leading, item, index, answer)
    }
}

enum Item<'a> {
    This(&'a mut Value),
    Argument(&'a Value),
}

/// What a function of two items says of them.
#[inline(always)]
fn ask_about(m: &mut Machine, callee: &Callee, pair: [&Value; 2]) -> Outcome {
    let mut answer = Value::None;
    m.call_callee(callee, None, &pair, &mut answer).map(|()| answer)
}

/// Calls a function for each item from `start` on, until `each` breaks. `None` when the arguments are not those.
fn visit(
    m: &mut Machine,
    caller: &'static str,
    (of, function, start): (&mut Value, &Value, &Value),
    mut each: impl FnMut(&mut Value, &Value, usize) -> ControlFlow<Value>,
) -> Outcome<Option<ControlFlow<Value>>> {
    let (Value::List(list), Value::Int(start)) = (of, start) else { return Ok(None) };
    let shapes = if caller == "for_each" { &[Shape::AsThis, Shape::AsThisWithIndex] } else { USUAL };
    let Some(callback) = Callback::new(m, caller, function, 0, shapes)? else { return Ok(None) };
    let mut answer = Value::None;
    for index in clamped_index(list.len(), *start)..list.len() {
        callback.on_item(m, None, list, index, &mut answer)?;
        if let found @ ControlFlow::Break(_) = each(&mut answer, &list[index], index) {
            return Ok(Some(found));
        }
    }
    Ok(Some(ControlFlow::Continue(())))
}

/// The first that `found` makes of an answer, the item and its index; else `otherwise`.
fn search(
    m: &mut Machine,
    caller: &'static str,
    of: &mut Value,
    args: &[Value],
    found: impl Fn(&mut Value, &Value, usize) -> Option<Value>,
    otherwise: Value,
) -> Outcome<Option<Value>> {
    let each = |answer: &mut Value, item: &Value, index| {
        found(answer, item, index).map_or(ControlFlow::Continue(()), ControlFlow::Break)
    };
    let flow = visit(m, caller, (of, &args[0], args.get(1).unwrap_or(&Value::Int(0))), each)?;
    Ok(flow.map(|flow| flow.break_value().unwrap_or(otherwise)))
}

/// A list, or for a map a map, of what `kept` makes of each answer and item.
fn collect(
    m: &mut Machine,
    caller: &'static str,
    of: &mut Value,
    function: &Value,
    kept: impl Fn(&mut Value, &Value) -> Option<Value>,
) -> Outcome<Option<Value>> {
    if let (Value::Record(table), Value::Closure(_)) = (&mut *of, function) {
        let mut answers = Vec::new();
        ask_about_entries(m, "filter", table, function, &mut answers)?;
        let entries = table
            .iter()
            .zip(answers)
            .filter_map(|((key, item), mut answer)| Some((key.clone(), kept(&mut answer, item)?)));
        return gives(m.new_map(entries.collect()));
    }
    let mut items = Items::new();
    let visited = visit(m, caller, (of, function, &Value::Int(0)), |answer, item, _| {
        if let Some(value) = kept(answer, item) {
            items.push(value);
        }
        ControlFlow::Continue(())
    })?;
    visited.map(|_| m.new_list(items)).transpose()
}

/// Adds what a function says to each key and its value to `answers`, in the order of the keys.
fn ask_about_entries(
    m: &mut Machine,
    caller: &'static str,
    table: &mut Table,
    function: &Value,
    answers: &mut Vec<Value>,
) -> Outcome<()> {
    m.spend_on_order(table);
    let Some(callback) = Callback::new(m, caller, function, 1, &USUAL[..2])? else { return Ok(()) };
    for key in table.keys().cloned().collect::<Vec<_>>() {
        let item = m.entry(table, &key)?;
        let item = if callback.has_this() { Item::This(item) } else { Item::Argument(item) };
        let mut answer = Value::None;
        callback.call(m, Some(&key.into()), item, 0, &mut answer)?;
        answers.push(answer);
    }
    Ok(())
}

/// Takes out the items for which the function says `leaving`, and gives them back.
fn sift(
    m: &mut Machine,
    caller: &'static str,
    of: &mut Value,
    function: &Value,
    leaving: bool,
) -> Outcome<Option<Value>> {
    if let (Value::Record(table), Value::Closure(_)) = (&mut *of, function) {
        let mut answers = Vec::new();
        let asked = ask_about_entries(m, caller, table, function, &mut answers);
        let (mut gone, mut kept) = (Entries::default(), Entries::default());
        for (place, (key, item)) in table.iter().enumerate() {
            // In rhai the entry at which the function fails is taken out too.
            let is_leaving = answers.get(place).map_or(place == answers.len(), |answer| is_true(answer) == leaving);
            (if is_leaving { &mut gone } else { &mut kept }).insert(key.clone(), item.clone());
        }
        *of = m.new_map(kept);
        return asked.and_then(|()| gives(m.new_map(gone)));
    }
    let mut leaves = Vec::new();
    let visited = visit(m, caller, (of, function, &Value::Int(0)), |answer, _, _| {
        leaves.push(is_true(answer) == leaving);
        ControlFlow::Continue(())
    });
    // What was taken out before an error stays out.
    let mut gone = Items::new();
    if let Value::List(list) = of {
        let mut leaves = leaves.into_iter();
        m.open_list(list).retain(|item| {
            let is_leaving = leaves.next().unwrap_or(false);
            gone.extend(is_leaving.then(|| take(item)));
            !is_leaving
        });
    }
    visited?.map(|_| m.new_list(gone)).transpose()
}

fn reduce(m: &mut Machine, caller: &'static str, of: &mut Value, args: &mut [Value]) -> Outcome<Option<Value>> {
    let Value::List(list) = of else { return Ok(None) };
    let Some(callback) = Callback::new(m, caller, &args[0], 1, USUAL)? else { return Ok(None) };
    let mut total = args.get_mut(1).map(take).unwrap_or_default();
    let mut answer = Value::None;
    for round in 0..list.len() {
        let index = if caller == "reduce" { round } else { list.len() - 1 - round };
        callback.on_item(m, Some(&total), list, index, &mut answer)?;
        total.take_from(&mut answer);
    }
    gives(total)
}

/// A function of two items.
fn comparer(m: &mut Machine, function: &Value) -> Outcome<Option<Callee>> {
    Ok(Callback::new(m, "", function, 1, &[Shape::AsArgument])?.map(|callback| callback.callee))
}

fn sort(m: &mut Machine, of: &mut Value, args: &mut [Value]) -> Outcome<Option<Value>> {
    let Value::List(list) = of else { return Ok(None) };
    let Some(callee) = comparer(m, &args[0])? else { return Ok(None) };
    let failure = |why: &str| Stop::from(EvalAltResult::ErrorRuntime(why.into(), Position::NONE));
    let sorted = sorting::sort(m.open_list(list), |a, b| {
        let answer = ask_about(m, &callee, [a, b])?;
        let flag = if let Value::Bool(flag) = answer { Some(flag) } else { None };
        sorting::order_of(flag, answer.as_number()).map_err(failure)
    })?;
    if sorted { gives(()) } else { Err(failure(sorting::NO_ORDER)) }
}

fn sorted(m: &mut Machine, of: &mut Value, args: &mut [Value]) -> Outcome<Option<Value>> {
    let mut copy = of.clone();
    Ok(sort(m, &mut copy, args)?.map(|_| copy))
}

/// Whole numbers and texts; rhai sorts the rest.
fn sort_plainly(m: &mut Machine, of: &mut Value, _: &mut [Value]) -> Outcome<Option<Value>> {
    let Value::List(list) = of else { return Ok(None) };
    let rounds = (list.len() | 1).ilog2() as usize + 1;
    let text_bytes: usize = list.iter().filter_map(Value::as_text).map(str::len).sum();
    m.meter.spend((list.len() * 2 + text_bytes / 32) * rounds);
    m.meter.check()?;
    if list.iter().all(|item| item.as_int().is_some()) {
        m.open_list(list).sort_unstable_by_key(Value::as_int);
        return gives(());
    }
    if list.iter().all(|item| item.as_text().is_some()) {
        m.open_list(list).sort_unstable_by(|a, b| a.as_text().cmp(&b.as_text()));
        return gives(());
    }
    Ok(None)
}

fn dedup(m: &mut Machine, of: &mut Value, args: &mut [Value]) -> Outcome<Option<Value>> {
    let Value::List(list) = of else { return Ok(None) };
    let callee = match args.first().map(|function| comparer(m, function)).transpose()? {
        Some(None) => return Ok(None),
        given => given.flatten(),
    };
    let mut kept = Items::new();
    for item in list.iter() {
        let is_same = match (kept.last(), &callee) {
            (None, _) => false,
            (Some(last), None) => m.are_equal(last, item, 0)?,
            (Some(last), Some(callee)) => is_true(&ask_about(m, callee, [last, item])?),
        };
        kept.extend((!is_same).then(|| item.clone()));
    }
    of.set(m.new_list(kept)?);
    gives(())
}

fn zip(m: &mut Machine, of: &mut Value, args: &mut [Value]) -> Outcome<Option<Value>> {
    let (Value::List(list), [Value::List(other), function @ Value::Closure(_)]) = (of, args) else { return Ok(None) };
    let Some(callback) = Callback::new(m, "zip", function, 1, &USUAL[1..])? else { return Ok(None) };
    let pairs = list.iter().zip(other.iter()).enumerate();
    let items = pairs.map(|(index, (a, b))| {
        let mut answer = Value::None;
        callback.call(m, Some(a), Item::Argument(b), index, &mut answer).map(|()| answer)
    });
    let items = items.collect::<Outcome<Items>>()?;
    m.new_list(items).map(Some)
}

fn index_of(m: &mut Machine, of: &mut Value, args: &mut [Value]) -> Outcome<Option<Value>> {
    // rhai takes text for a function's name first, and for an item if no such function takes the items.
    let name = args[0].as_text().filter(|name| m.knows_function(name));
    if name.is_some() || matches!(args[0], Value::Closure(_)) {
        let is_missing = |error: &EvalAltResult| match (error, name) {
            (EvalAltResult::ErrorInFunctionCall(.., inner, _), Some(name)) => {
                matches!(&**inner, EvalAltResult::ErrorFunctionNotFound(call, _) if call.starts_with(name))
            }
            _ => false,
        };
        match search(m, "index_of", of, args, |answer, _, index| is_true(answer).then(|| index.into()), Value::Int(-1))
        {
            Err(Stop::Error(error)) if is_missing(&error) => {}
            answer => return answer,
        }
    }
    match (&*of, &args[0], args.get(1).map_or(Some(0), Value::as_int)) {
        (Value::List(list), wanted, Some(start)) => {
            gives(m.index_in(list, wanted, clamped_index(list.len(), start))?)
        }
        _ => Ok(None),
    }
}

/// For the functions that take no text in place of a function.
fn with_closure(args: &[Value], work: impl FnOnce() -> Outcome<Option<Value>>) -> Outcome<Option<Value>> {
    if matches!(args[0], Value::Closure(_)) { work() } else { Ok(None) }
}

fn find(m: &mut Machine, of: &mut Value, args: &mut [Value]) -> Outcome<Option<Value>> {
    with_closure(args, || {
        search(m, "index_of", of, args, |answer, item, _| is_true(answer).then(|| item.clone()), Value::None)
    })
}

fn find_map(m: &mut Machine, of: &mut Value, args: &mut [Value]) -> Outcome<Option<Value>> {
    with_closure(args, || {
        search(m, "find_map", of, args, |answer, _, _| (!answer.is_none()).then(|| take(answer)), Value::None)
    })
}

pub const FUNCTIONS: &[(&str, usize, Working)] = &[
    ("map", 2, |m, of, args| collect(m, "map", of, &args[0], |answer, _| Some(take(answer)))),
    ("filter", 2, |m, of, args| {
        collect(m, "filter", of, &args[0], |answer, item| is_true(answer).then(|| item.clone()))
    }),
    ("for_each", 2, |m, of, args| with_closure(args, || search(m, "for_each", of, args, |_, _, _| None, Value::None))),
    ("some", 2, |m, of, args| {
        search(m, "some", of, args, |answer, _, _| is_true(answer).then_some(true.into()), false.into())
    }),
    ("all", 2, |m, of, args| {
        search(m, "all", of, args, |answer, _, _| (!is_true(answer)).then_some(false.into()), true.into())
    }),
    ("find", 2, find),
    ("find", 3, find),
    ("find_map", 2, find_map),
    ("find_map", 3, find_map),
    ("index_of", 2, index_of),
    ("index_of", 3, index_of),
    ("reduce", 2, |m, of, args| reduce(m, "reduce", of, args)),
    ("reduce", 3, |m, of, args| reduce(m, "reduce", of, args)),
    ("reduce_rev", 2, |m, of, args| reduce(m, "reduce_rev", of, args)),
    ("reduce_rev", 3, |m, of, args| reduce(m, "reduce_rev", of, args)),
    ("drain", 2, |m, of, args| sift(m, "drain", of, &args[0], true)),
    ("retain", 2, |m, of, args| sift(m, "retain", of, &args[0], false)),
    ("zip", 3, zip),
    ("dedup", 1, dedup),
    ("dedup", 2, dedup),
    ("sort", 1, sort_plainly),
    ("sort", 2, sort),
    ("sort_by", 2, sort),
    ("order", 2, sorted),
    ("order_by", 2, sorted),
    // The engine has a function of this name too, which gets all but lists.
    ("order", 1, |m, of, _| match of {
        Value::List(_) => m.foreign_call("order", of, &[], false).map(Some),
        _ => Ok(None),
    }),
];
