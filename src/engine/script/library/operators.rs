//! The operators.

use super::super::api;
use super::super::errors::{Outcome, too_long};
use super::super::machine::Machine;
use super::super::output::Fault;
use super::convert::check_depth;
use crate::engine::content::value::{List, Scalar, Text, Value};
use crate::engine::limits;
use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    /// `..`
    Until,
    /// `..=`
    Through,
}

use Operator::*;

#[rustfmt::skip]
pub const OPERATORS: [(Operator, &str); 19] = [
    (Add, "+"), (Subtract, "-"), (Multiply, "*"), (Divide, "/"), (Remainder, "%"), (Power, "**"),
    (And, "&"), (Or, "|"), (Xor, "^"), (ShiftLeft, "<<"), (ShiftRight, ">>"),
    (Equal, "=="), (Unequal, "!="), (Less, "<"), (AtMost, "<="), (Greater, ">"), (AtLeast, ">="),
    (Until, ".."), (Through, "..="),
];

/// An operator with one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Minus,
    Plus,
    Not,
}

pub const SIGNS: [(Sign, &str); 3] = [(Sign::Minus, "-"), (Sign::Plus, "+"), (Sign::Not, "!")];

impl Sign {
    pub fn written(symbol: &str) -> Option<Self> {
        SIGNS.iter().find(|(_, own)| *own == symbol).map(|(sign, _)| *sign)
    }

    #[inline(always)]
    pub fn quickly(self, of: &Value) -> Option<Scalar> {
        match (self, of) {
            (Self::Not, Value::Bool(on)) => Some(Scalar::Bool(!on)),
            (Self::Minus, Value::Int(number)) => number.checked_neg().map(Scalar::Int),
            (Self::Minus, Value::Float(number)) => Some(Scalar::Float(-number)),
            _ => None,
        }
    }
}

/// How far `x` lies above `y`, relative to their size. rhai takes floats that differ by less than an epsilon as equal.
#[inline(always)]
fn lead(x: f64, y: f64) -> f64 {
    let larger = x.abs().max(y.abs());
    // By this test of rhai's, what is not a number equals zero too.
    if larger == 0.0 {
        return 0.0;
    }
    if x * y == 0.0 { x - y } else { (x - y) / larger }
}

/// Two numbers of which at least one is a float.
#[inline(always)]
fn floats(left: &Value, right: &Value) -> Option<(f64, f64)> {
    if let (Value::Float(x), Value::Float(y)) = (left, right) {
        return Some((*x, *y));
    }
    match (left, right) {
        (Value::Float(x), Value::Int(y)) => Some((*x, *y as f64)),
        (Value::Int(x), Value::Float(y)) => Some((*x as f64, *y)),
        _ => None,
    }
}

/// `==` for what is not two numbers, where that takes no time.
#[inline(always)]
fn is_plainly_equal(left: &Value, right: &Value) -> Option<bool> {
    match (left, right) {
        (Value::Text(a), Value::Text(b)) if a.is_short() => Some(a == b),
        (Value::Bool(a), Value::Bool(b)) => Some(a == b),
        (Value::None, other) | (other, Value::None) => Some(other.is_none()),
        (Value::Char(a), Value::Char(b)) => Some(a == b),
        _ => None,
    }
}

/// A comparison as the orders for which it holds: a bit each for less, equal and greater, which spares a jump.
#[derive(Clone, Copy)]
pub enum Orders {
    Less = 0b001,
    Equal = 0b010,
    AtMost = 0b011,
    Greater = 0b100,
    Unequal = 0b101,
    AtLeast = 0b110,
}

impl Orders {
    #[inline(always)]
    fn hold_for(self, order: Ordering) -> bool {
        self as u8 >> (order as i8 + 1) & 1 == 1
    }

    /// The answer, if it takes no time and cannot fail.
    #[inline(always)]
    pub fn compare(self, left: &Value, right: &Value) -> Option<bool> {
        if let (Value::Int(x), Value::Int(y)) = (left, right) {
            return Some(self.hold_for(x.cmp(y)));
        }
        match (self, floats(left, right)) {
            (_, Some((x, y))) => Some(self.compare_floats(x, y)),
            (Self::Equal, None) => is_plainly_equal(left, right),
            (Self::Unequal, None) => is_plainly_equal(left, right).map(|equal| !equal),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn compare_floats(self, x: f64, y: f64) -> bool {
        // Numbers that lie well apart need no division to tell them apart. No infinite one gets through.
        if (x - y).abs() > (x.abs() + y.abs() + 1.0) * 1e-9 {
            return self.hold_for(if x < y { Ordering::Less } else { Ordering::Greater });
        }
        let lead = lead(x, y);
        match self {
            Self::Equal => lead.abs() <= f64::EPSILON,
            Self::Unequal => lead.abs() > f64::EPSILON,
            Self::Less => -lead > f64::EPSILON,
            Self::AtMost => -lead > -f64::EPSILON,
            Self::Greater => lead > f64::EPSILON,
            Self::AtLeast => lead > -f64::EPSILON,
        }
    }
}

impl Operator {
    pub fn written(symbol: &str) -> Option<Self> {
        OPERATORS.iter().find(|(_, own)| *own == symbol).map(|(operator, _)| *operator)
    }

    pub fn compares(self) -> bool {
        matches!(self, Equal | Unequal | Less | AtMost | Greater | AtLeast)
    }

    /// Whether it has a form with `=`.
    pub fn can_update(self) -> bool {
        !self.compares() && !matches!(self, Until | Through)
    }

    /// For a comparison.
    #[inline(always)]
    pub fn orders(self) -> Orders {
        match self {
            Less => Orders::Less,
            AtMost => Orders::AtMost,
            Equal => Orders::Equal,
            AtLeast => Orders::AtLeast,
            Greater => Orders::Greater,
            _ => Orders::Unequal,
        }
    }

    #[inline(always)]
    pub fn compare_quickly(self, left: &Value, right: &Value) -> Option<bool> {
        self.orders().compare(left, right)
    }

    /// The result, if it takes no time and no memory and does not fail.
    #[inline(always)]
    pub fn quickly(self, left: &Value, right: &Value) -> Option<Scalar> {
        if self.compares() {
            return self.compare_quickly(left, right).map(Scalar::Bool);
        }
        if let (&Value::Int(x), &Value::Int(y)) = (left, right) {
            return Some(Scalar::Int(match self {
                Add => x.checked_add(y)?,
                Subtract => x.checked_sub(y)?,
                Multiply => x.checked_mul(y)?,
                Divide => x.checked_div(y)?,
                Remainder => x.checked_rem(y)?,
                Power => x.checked_pow(u32::try_from(y).ok()?)?,
                And => x & y,
                Or => x | y,
                Xor => x ^ y,
                ShiftLeft => x.checked_shl(u32::try_from(y).ok()?)?,
                ShiftRight => x.checked_shr(u32::try_from(y).ok()?)?,
                _ => return None,
            }));
        }
        match (self, floats(left, right), left, right) {
            (Add, Some((x, y)), ..) => Some(Scalar::Float(x + y)),
            (Subtract, Some((x, y)), ..) => Some(Scalar::Float(x - y)),
            (Multiply, Some((x, y)), ..) => Some(Scalar::Float(x * y)),
            (Divide, Some((x, y)), ..) => Some(Scalar::Float(x / y)),
            // It takes a round for each power of two between them.
            (Remainder, Some((x, y)), ..) if x.abs() < y.abs() * 1e6 => Some(Scalar::Float(x % y)),
            (And, _, Value::Bool(x), Value::Bool(y)) => Some(Scalar::Bool(x & y)),
            (Or, _, Value::Bool(x), Value::Bool(y)) => Some(Scalar::Bool(x | y)),
            _ => None,
        }
    }
}

impl Machine {
    pub fn operate(&mut self, operator: Operator, mut left: Value, right: Value) -> Outcome {
        if let Some(result) = operator.quickly(&left, &right) {
            return Ok(result.into());
        }
        match (operator, &mut left, &right) {
            (Equal | Unequal, Value::List(_), Value::List(_))
            | (Equal | Unequal, Value::Record(_), Value::Record(_)) => {
                Ok((self.are_equal(&left, &right, 0)? == (operator == Equal)).into())
            }
            (Equal | Unequal, Value::Object(_), Value::Object(_)) => {
                Ok(self.gate(&api::SAME, &[left, right, i64::from(operator == Equal).into()])?)
            }
            (_, Value::Text(a), Value::Text(b)) if operator.compares() => {
                self.meter.spend(a.len().min(b.len()) / 32);
                Ok(operator.orders().hold_for((*a).cmp(b)).into())
            }
            (
                Add,
                Value::Text(text),
                Value::Text(_) | Value::Int(_) | Value::Float(_) | Value::Bool(_) | Value::Char(_),
            ) => {
                self.append_shown(text, &right)?;
                Ok(left)
            }
            (Add, Value::Int(_) | Value::Float(_), Value::Text(_)) => {
                let mut text = Text::new();
                self.append_shown(&mut text, &left)?;
                self.append_shown(&mut text, &right)?;
                Ok(text.into())
            }
            (Add, Value::List(list), Value::List(more)) => {
                self.extend(list, more)?;
                Ok(left)
            }
            (Power, Value::Float(x), Value::Float(_) | Value::Int(_)) => {
                self.meter.spend(10);
                Ok(super::maths::power(*x, right.as_number().unwrap_or_default()).into())
            }
            _ => self.foreign_helper(&format!("{operator:?}"), &[left, right]),
        }
    }

    /// `target += by` and its like.
    pub fn update(&mut self, operator: Operator, target: &mut Value, by: Value) -> Outcome<()> {
        let result = match (operator, &mut *target, &by) {
            (Add, Value::List(list), Value::List(more)) => return Ok(self.extend(list, more)?),
            (Add, Value::List(list), _) => return Ok(self.push(list, by)?),
            (
                Add,
                Value::Text(text),
                Value::Text(_) | Value::Int(_) | Value::Float(_) | Value::Bool(_) | Value::Char(_),
            ) => {
                return self.append_shown(text, &by);
            }
            _ => match operator.quickly(target, &by) {
                Some(result) => result.into(),
                None => self.foreign_helper(&format!("Update{operator:?}"), &[target.clone(), by])?,
            },
        };
        target.set(result);
        Ok(())
    }

    pub fn apply_sign(&mut self, sign: Sign, of: Value) -> Outcome {
        sign.quickly(&of).map_or_else(|| self.foreign_helper(&format!("{sign:?}"), &[of]), |result| Ok(result.into()))
    }

    /// `==` as lists and maps apply it to their items.
    pub fn are_equal(&mut self, left: &Value, right: &Value, depth: usize) -> Outcome<bool> {
        self.meter.spend(1);
        if let Some(equal) = Equal.compare_quickly(left, right) {
            return Ok(equal);
        }
        self.meter.check()?;
        let pairs: Vec<(&Value, Option<&Value>)> = match (left, right) {
            (Value::List(a), Value::List(b)) => {
                check_depth(depth)?;
                for (a, b) in a.iter().zip(&b[..]).take(if a.len() == b.len() { a.len() } else { 0 }) {
                    if !self.are_equal(a, b, depth + 1)? {
                        return Ok(false);
                    }
                }
                return Ok(a.len() == b.len());
            }
            (Value::Record(a), Value::Record(b)) if a.len() == b.len() => {
                check_depth(depth)?;
                self.spend_on_order(a);
                a.iter().map(|(key, own)| (own, b.find(key))).collect()
            }
            (Value::Record(_), Value::Record(_)) => return Ok(false),
            _ => return Ok(self.operate(Equal, left.clone(), right.clone())? == Value::Bool(true)),
        };
        for (own, other) in pairs {
            if !other.map_or(Ok(false), |other| self.are_equal(own, other, depth + 1))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Appends a value as `${…}` shows it.
    pub fn append_shown(&mut self, text: &mut Text, value: &Value) -> Outcome<()> {
        let written = match value {
            Value::Text(more) => text.push(more),
            Value::Int(number) => text.push(itoa::Buffer::new().format(*number)),
            Value::Char(letter) => text.push(letter.encode_utf8(&mut [0; 4])),
            Value::Bool(on) => text.push(if *on { "true" } else { "false" }),
            Value::None => 0,
            Value::Float(number) => {
                self.meter.spend(60);
                text.push(&rhai::FloatWrapper::new(*number).to_string())
            }
            _ => text.push(self.foreign_helper("Shown", std::slice::from_ref(value))?.as_text().unwrap_or("")),
        };
        self.meter.spend(2);
        self.meter.take_memory(written * 2);
        if text.len() > limits::TEXT_BYTES {
            return Err(too_long("text", limits::TEXT_BYTES, "bytes").into());
        }
        Ok(())
    }

    fn extend(&mut self, list: &mut List, more: &List) -> Result<(), Fault> {
        self.make_room(list, more.len())?.extend(more.iter().cloned());
        Ok(())
    }
}
