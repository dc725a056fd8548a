//! Maths that is the same on every platform, and takes whole numbers too.

use crate::engine::content::value::Value;
use rhai::Module;

/// What Rockery adds to rhai's.
pub const MATHS: [(&str, &str); 3] = [
    ("clamp(x, low, high)", "`x`, but at least `low` and at most `high`; a whole number if all three are."),
    ("lerp(a, b, t)", "The number that lies the share `t` of the way from `a` to `b`."),
    ("atan2(y, x)", "The angle of the way `[x, y]`, in radians."),
];

type OfOne = fn(f64) -> f64;
type OfTwo = fn(f64, f64) -> f64;

const OF_ONE: [(&str, OfOne); 18] = [
    ("sin", libm::sin),
    ("cos", libm::cos),
    ("tan", libm::tan),
    ("asin", libm::asin),
    ("acos", libm::acos),
    ("atan", libm::atan),
    ("sinh", libm::sinh),
    ("cosh", libm::cosh),
    ("tanh", libm::tanh),
    ("asinh", libm::asinh),
    ("acosh", libm::acosh),
    ("atanh", libm::atanh),
    ("exp", libm::exp),
    ("ln", libm::log),
    ("log", libm::log10),
    ("sqrt", f64::sqrt),
    ("to_radians", f64::to_radians),
    ("to_degrees", f64::to_degrees),
];
const OF_TWO: [(&str, OfTwo); 4] = [
    ("atan", libm::atan2),
    ("atan2", libm::atan2),
    ("hypot", libm::hypot),
    ("log", |x, base| libm::log(x) / libm::log(base)),
];
/// A whole number is its own result.
const ROUNDING: [&str; 4] = ["floor", "ceiling", "round", "int"];

/// `x ** y`. Replays that were recorded on Linux, and rhai's interpreter there, go by glibc's. Other platforms take the
/// correctly rounded power, which is far closer to that than their own.
pub fn power(x: f64, y: f64) -> f64 {
    if cfg!(all(target_os = "linux", target_env = "gnu")) { x.powf(y) } else { pxfm::f_pow(x, y) }
}

/// `None` when the bounds are the wrong way round.
fn clamp(x: &Value, low: &Value, high: &Value) -> Option<Value> {
    if let (Value::Int(x), Value::Int(low), Value::Int(high)) = (x, low, high) {
        return (low <= high).then(|| (*x.clamp(low, high)).into());
    }
    let (x, low, high) = (x.as_number()?, low.as_number()?, high.as_number()?);
    (low <= high).then(|| x.clamp(low, high).into())
}

fn lerp(a: &Value, b: &Value, t: &Value) -> Option<Value> {
    let (a, b) = (a.as_number()?, b.as_number()?);
    Some((a + (b - a) * t.as_number()?).into())
}

pub const FUNCTIONS: &[(&str, usize, super::Working)] = &[
    ("clamp", 3, |_, x, rest| Ok(clamp(x, &rest[0], &rest[1]))),
    ("lerp", 3, |_, a, rest| Ok(lerp(a, &rest[0], &rest[1]))),
];

/// Registers a function of three numbers for each mix of whole numbers and floats.
macro_rules! of_three {
    ($module:expr, $name:literal, $function:expr, $(($a:ty, $b:ty, $c:ty))*) => {$(
        $module.set_native_fn($name, |a: $a, b: $b, c: $c| match $function(&a.into(), &b.into(), &c.into()) {
            Some(Value::Int(number)) => Ok(rhai::Dynamic::from(number)),
            Some(Value::Float(number)) => Ok(number.into()),
            _ => Err(format!("the low end, {b}, lies above the high end, {c}; write `clamp(x, low, high)`").into()),
        });
    )*};
    ($module:expr, $name:literal, $function:expr) => {
        of_three!($module, $name, $function,
            (i64, i64, i64) (i64, i64, f64) (i64, f64, i64) (i64, f64, f64)
            (f64, i64, i64) (f64, i64, f64) (f64, f64, i64) (f64, f64, f64))
    };
}

pub fn register(module: &mut Module) {
    for (name, function) in OF_ONE {
        module.set_native_fn(name, move |x: f64| Ok(function(x)));
        module.set_native_fn(name, move |x: i64| Ok(function(x as f64)));
    }
    for (name, function) in OF_TWO {
        module.set_native_fn(name, move |a: f64, b: f64| Ok(function(a, b)));
        module.set_native_fn(name, move |a: f64, b: i64| Ok(function(a, b as f64)));
        module.set_native_fn(name, move |a: i64, b: f64| Ok(function(a as f64, b)));
        module.set_native_fn(name, move |a: i64, b: i64| Ok(function(a as f64, b as f64)));
    }
    for name in ROUNDING {
        module.set_native_fn(name, |x: i64| Ok(x));
        module.set_getter_fn(name, |x: &mut i64| Ok(*x));
    }
    of_three!(module, "clamp", clamp);
    of_three!(module, "lerp", lerp);
}

#[cfg(test)]
mod tests {
    use crate::engine::content::stable_hash::mix;

    #[test]
    fn the_power_of_other_platforms_is_that_of_this_one_in_998_of_1000_cases() {
        let number = |seed: u64| (mix(seed) % 100_000) as f64 / 10_000.0;
        let pairs = (0..100_000).map(|seed| (number(2 * seed), number(2 * seed + 1) - 5.0));
        let differing = pairs.filter(|&(x, y)| super::power(x, y) != pxfm::f_pow(x, y)).count();
        assert!(differing <= 200, "{differing}");
    }
}
