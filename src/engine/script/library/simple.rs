//! The standard functions that take constant time, for the types that they are usually given.

use super::Simple;
use super::collections::clamped_index;
use super::operators::Operator;
use crate::engine::content::value::Value::{self, Float, Int, List, Record};
use crate::engine::script::api::directions;

#[inline(always)]
fn of_float(value: &Value, function: impl FnOnce(f64) -> f64) -> Option<Value> {
    if let Float(number) = value { Some(Float(function(*number))) } else { None }
}

#[inline(always)]
fn of_number(value: &Value, function: impl FnOnce(f64) -> f64) -> Option<Value> {
    value.as_number().map(function).map(Float)
}

#[inline(always)]
fn of_numbers(a: &Value, b: &Value, function: fn(f64, f64) -> f64) -> Option<Value> {
    Some(Float(function(a.as_number()?, b.as_number()?)))
}

/// One whole number among the two becomes a float.
#[inline(always)]
fn extreme(a: &Value, b: &Value, whole: fn(i64, i64) -> i64, first_wins: fn(&f64, &f64) -> bool) -> Option<Value> {
    if let (Int(a), Int(b)) = (a, b) {
        return Some(Int(whole(*a, *b)));
    }
    let (a, b) = (a.as_number()?, b.as_number()?);
    Some(Float(if first_wins(&a, &b) { a } else { b }))
}

fn length(value: &Value) -> Option<usize> {
    match value {
        List(list) => Some(list.len()),
        Value::Text(text) if text.is_short() => Some(text.chars().count()),
        Record(table) => Some(table.len()),
        _ => None,
    }
}

#[inline(always)]
fn turned(value: &Value, eighths: usize) -> Option<Value> {
    directions::of_value(value).map(|direction| direction.turned(eighths).name.clone().into())
}

pub const FUNCTIONS: &[(&str, usize, Simple)] = &[
    ("abs", 1, |a, _| if let Int(number) = a { number.checked_abs().map(Int) } else { of_float(a, f64::abs) }),
    ("sign", 1, |a, _| a.as_number()?.partial_cmp(&0.0).map(|order| Int(order as i64))),
    ("min", 2, |a, b| extreme(a, b, i64::min, f64::le)),
    ("max", 2, |a, b| extreme(a, b, i64::max, f64::ge)),
    ("is_odd", 1, |a, _| Some((a.as_int()? % 2 != 0).into())),
    ("is_even", 1, |a, _| Some((a.as_int()? % 2 == 0).into())),
    ("to_float", 1, |a, _| a.as_number().map(Float)),
    ("to_int", 1, |a, _| match a {
        Float(number) if number.abs() < 9e18 => Some(Int(*number as i64)),
        _ => a.as_int().map(Int),
    }),
    ("floor", 1, |a, _| of_float(a, f64::floor)),
    ("ceiling", 1, |a, _| of_float(a, f64::ceil)),
    ("round", 1, |a, _| of_float(a, f64::round)),
    ("int", 1, |a, _| of_float(a, f64::trunc)),
    ("fraction", 1, |a, _| of_float(a, f64::fract)),
    ("sqrt", 1, |a, _| of_number(a, f64::sqrt)),
    ("to_radians", 1, |a, _| of_number(a, f64::to_radians)),
    ("to_degrees", 1, |a, _| of_number(a, f64::to_degrees)),
    ("sin", 1, |a, _| of_number(a, libm::sin)),
    ("cos", 1, |a, _| of_number(a, libm::cos)),
    ("exp", 1, |a, _| of_number(a, libm::exp)),
    ("ln", 1, |a, _| of_number(a, libm::log)),
    ("atan", 2, |a, b| of_numbers(a, b, libm::atan2)),
    ("atan2", 2, |a, b| of_numbers(a, b, libm::atan2)),
    ("hypot", 2, |a, b| of_numbers(a, b, libm::hypot)),
    ("PI", 0, |_, _| Some(Float(std::f64::consts::PI))),
    ("len", 1, |a, _| length(a).map(Value::from)),
    ("is_empty", 1, |a, _| length(a).map(|length| (length == 0).into())),
    ("get", 2, |a, b| match (a, b) {
        (List(list), Int(index)) => Some(list.get(clamped_index(list.len(), *index)).cloned().into()),
        (Record(table), Value::Text(key)) if key.is_short() => Some(table.find(key).cloned().into()),
        _ => None,
    }),
    ("contains", 2, |a, b| match (a, b) {
        (Record(table), Value::Text(key)) if key.is_short() => Some(table.find(key).is_some().into()),
        (List(list), Int(_) | Value::Text(_)) if list.len() <= 8 => {
            let mut found = false;
            for item in list.iter() {
                found |= Operator::Equal.compare_quickly(item, b)?;
            }
            Some(found.into())
        }
        _ => None,
    }),
    ("dx", 1, |a, _| directions::of_value(a).map(|direction| direction.dx.into())),
    ("dy", 1, |a, _| directions::of_value(a).map(|direction| direction.dy.into())),
    ("turn_right", 1, |a, _| turned(a, 2)),
    ("opposite", 1, |a, _| turned(a, 4)),
    ("turn_left", 1, |a, _| turned(a, 6)),
];
