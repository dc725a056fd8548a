//! The nine directions, and the functions on them. They touch no world, and so need no gate.

use crate::engine::content::value::{Handle, Text, Value};
use crate::engine::problem::unknown;

pub struct Direction {
    pub name: Text,
    pub dx: i32,
    pub dy: i32,
    place: usize,
}

const fn direction(place: usize, name: &str, dx: i32, dy: i32) -> Direction {
    Direction { name: Text::short(name), dx, dy, place }
}

/// Clockwise from the top.
static DIRECTIONS: [Direction; 9] = [
    direction(0, "up", 0, -1),
    direction(1, "up_right", 1, -1),
    direction(2, "right", 1, 0),
    direction(3, "down_right", 1, 1),
    direction(4, "down", 0, 1),
    direction(5, "down_left", -1, 1),
    direction(6, "left", -1, 0),
    direction(7, "up_left", -1, -1),
    direction(8, "here", 0, 0),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    DIRECTIONS.iter().map(|direction| direction.name.as_str())
}

pub const PLAIN: [(&str, &str); 5] = [
    ("turn_right(direction)", "The direction a quarter-turn clockwise."),
    ("turn_left(direction)", "The direction a quarter-turn anticlockwise."),
    ("opposite(direction)", "The direction a half-turn away."),
    ("dx(direction)", "-1, 0 or 1: how far the direction leads to the right."),
    ("dy(direction)", "-1, 0 or 1: how far the direction leads down."),
];

impl Direction {
    /// Clockwise.
    pub fn turned(&'static self, eighths: usize) -> &'static Self {
        if (self.dx, self.dy) == (0, 0) { self } else { &DIRECTIONS[(self.place + eighths) % 8] }
    }
}

#[inline(always)]
pub fn of_value(value: &Value) -> Option<&'static Direction> {
    const BY_LENGTH: [u8; 16] = [0, 0, 0, 0, 4, 2, 0, 7, 1, 5, 3, 0, 0, 0, 0, 0];
    let Value::Text(name) = value else { return None };
    // Which direction comes next is as good as random, so it is looked up rather than searched for. The length tells
    // them apart, but for `down`, `left` and `here`.
    let first = *name.as_bytes().first()?;
    let place = BY_LENGTH[name.len() % 16] + 2 * u8::from(first == b'l') + 4 * u8::from(first == b'h');
    DIRECTIONS.get(usize::from(place)).filter(|direction| direction.name == *name)
}

pub fn named(name: &str) -> Result<&'static Direction, String> {
    of_value(&name.into()).ok_or_else(|| unknown("direction", name, DIRECTIONS.iter().map(|own| &own.name)))
}

pub fn name_of(dx: i32, dy: i32) -> Option<&'static str> {
    DIRECTIONS.iter().find(|own| (own.dx, own.dy) == (dx, dy)).map(|own| own.name.as_str())
}

#[inline(always)]
pub fn offset(dx: &Value, dy: &Value) -> Option<Handle> {
    let [dx, dy] = [dx.as_int()?, dy.as_int()?].map(|offset| offset.clamp(-1 << 20, 1 << 20) as i32);
    Some(Handle::Beside { dx, dy })
}

/// A direction, an offset `[dx, dy]` or an object.
#[inline(always)]
pub fn as_place(value: &Value) -> Option<Handle> {
    match value {
        Value::Object(handle) => Some(*handle),
        Value::List(sides) if sides.len() == 2 => offset(&sides[0], &sides[1]),
        _ => of_value(value).map(|direction| Handle::Beside { dx: direction.dx, dy: direction.dy }),
    }
}

pub fn place(value: &Value) -> Result<Handle, String> {
    as_place(value).ok_or_else(|| {
        let misspelt = value.as_text().and_then(|name| named(name).err());
        misspelt
            .unwrap_or_else(|| format!("a place is a direction, `[dx, dy]` or an object, not {}", value.type_name()))
    })
}
