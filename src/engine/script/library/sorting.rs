//! Sorting by a script's comparer, for the bytecode and for rhai's interpreter alike.

use super::foreign::without_panic;
use std::cmp::Ordering;

pub const NO_ORDER: &str = "this comparer contradicts itself; give a number below 0, 0 or above 0, and the opposite when the two change places";

/// What a comparer's result means. True says that the first comes first.
pub fn order_of(flag: Option<bool>, number: Option<f64>) -> Result<Ordering, &'static str> {
    let of_flag = flag.map(|first| if first { Ordering::Less } else { Ordering::Greater });
    let order = of_flag.or_else(|| number?.partial_cmp(&0.0));
    order.ok_or("a comparer should give a number, or true or false")
}

/// Sorts until the comparer first fails. Which order an uneven comparer gives depends on the algorithm, so this stays
/// the standard library's, as it is in rhai. That may panic on one, and then this gives false.
pub fn sort<T, E>(items: &mut [T], mut compare: impl FnMut(&T, &T) -> Result<Ordering, E>) -> Result<bool, E> {
    let mut failure = None;
    let finished = without_panic(|| {
        items.sort_by(|a, b| match failure {
            Some(_) => Ordering::Equal,
            None => compare(a, b).map_err(|error| failure = Some(error)).unwrap_or(Ordering::Equal),
        });
    });
    failure.map_or(Ok(finished.is_some()), Err)
}
