//! Copying and overwriting values in the bytecode's inner loop.
//!
//! A number is stored as a tag and then its bits. A processor stalls if it reads all 16 bytes at once soon after that, so
//! numbers are always read and written by their parts.

use super::{Handle, Text, Value};

/// A value that fits in the processor's registers.
#[derive(Clone, Copy)]
pub enum Scalar {
    Bool(bool),
    Int(i64),
    Float(f64),
}

impl From<Scalar> for Value {
    #[inline(always)]
    fn from(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Bool(on) => Self::Bool(on),
            Scalar::Int(number) => Self::Int(number),
            Scalar::Float(number) => Self::Float(number),
        }
    }
}

impl Clone for Value {
    #[inline(always)]
    fn clone(&self) -> Self {
        match self {
            Self::None => Self::None,
            Self::Bool(on) => Self::Bool(*on),
            Self::Int(number) => Self::Int(*number),
            Self::Float(number) => Self::Float(*number),
            Self::Text(text) => Self::Text(text.clone()),
            Self::List(list) => Self::List(list.clone()),
            Self::Record(table) => Self::Record(table.clone()),
            Self::Object(handle) => Self::Object(*handle),
            Self::Opaque(opaque) => Self::Opaque(opaque.clone()),
            Self::Char(letter) => Self::Char(*letter),
            Self::Closure(closure) => Self::Closure(closure.clone()),
            Self::Captured(number) => Self::Captured(*number),
            Self::Absent => Self::Absent,
        }
    }
}

/// Overwrites a value with one of a variant that owns nothing. A register seldom changes its type.
macro_rules! overwrite {
    ($target:expr, $variant:path, $inside:expr, $type:ty) => {{
        #[cold]
        #[inline(never)]
        fn change_type(target: &mut Value, inside: $type) {
            target.release();
            std::mem::forget(std::mem::replace(target, $variant(inside)));
        }
        if let $variant(old) = $target { *old = $inside } else { change_type($target, $inside) }
    }};
}

impl Value {
    /// Whether it owns no memory.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        match self {
            Self::Text(text) => text.is_short(),
            Self::List(_) | Self::Record(_) | Self::Opaque(_) | Self::Closure(_) => false,
            Self::None | Self::Bool(_) | Self::Int(_) | Self::Float(_) | Self::Object(_) => true,
            Self::Char(_) | Self::Captured(_) | Self::Absent => true,
        }
    }

    /// Lets go of any memory that it owns, which leaves it plain.
    #[inline(always)]
    pub fn release(&mut self) {
        #[inline(never)]
        fn drop_now(value: &mut Value) {
            *value = Value::None;
        }
        if !self.is_plain() {
            drop_now(self);
        }
    }

    #[inline(always)]
    pub fn set_scalar(&mut self, scalar: Scalar) {
        match scalar {
            Scalar::Bool(on) => overwrite!(self, Value::Bool, on, bool),
            Scalar::Int(number) => overwrite!(self, Value::Int, number, i64),
            Scalar::Float(number) => overwrite!(self, Value::Float, number, f64),
        }
    }

    #[inline(always)]
    pub fn set_object(&mut self, handle: Handle) {
        overwrite!(self, Value::Object, handle, Handle);
    }

    #[inline(always)]
    pub fn set_none(&mut self) {
        #[cold]
        #[inline(never)]
        fn change_type(target: &mut Value) {
            *target = Value::None;
        }
        if !self.is_none() {
            change_type(self);
        }
    }

    /// An assignment that spares plain values the call of their destructor.
    #[inline(always)]
    pub fn set(&mut self, value: Self) {
        let value = std::mem::ManuallyDrop::new(value);
        match *value {
            Self::Int(number) => self.set_scalar(Scalar::Int(number)),
            Self::Float(number) => self.set_scalar(Scalar::Float(number)),
            Self::Bool(on) => self.set_scalar(Scalar::Bool(on)),
            Self::None => self.set_none(),
            _ => {
                self.release();
                std::mem::forget(std::mem::replace(self, std::mem::ManuallyDrop::into_inner(value)));
            }
        }
    }

    /// `set` with a copy.
    #[inline(always)]
    pub fn set_to(&mut self, other: &Self) {
        match (self, other) {
            (Self::Int(own), Self::Int(number)) => *own = *number,
            (Self::Float(own), Self::Float(number)) => *own = *number,
            (Self::Bool(own), Self::Bool(on)) => *own = *on,
            (own, Self::Text(text)) => own.set_text(text),
            (own, _) => own.set_to_other(other),
        }
    }

    #[inline(always)]
    pub fn set_text(&mut self, text: &Text) {
        #[inline(never)]
        fn change_type(target: &mut Value, text: &Text) {
            *target = Value::Text(text.clone());
        }
        if !(if let Self::Text(own) = self { own.copy_if_short(text) } else { false }) {
            change_type(self, text);
        }
    }

    #[inline(never)]
    fn set_to_other(&mut self, other: &Self) {
        self.release();
        match other {
            Self::Int(number) => std::mem::forget(std::mem::replace(self, Self::Int(*number))),
            Self::Float(number) => std::mem::forget(std::mem::replace(self, Self::Float(*number))),
            Self::Bool(on) => std::mem::forget(std::mem::replace(self, Self::Bool(*on))),
            Self::List(list) => std::mem::forget(std::mem::replace(self, Self::List(list.clone()))),
            Self::Record(table) => std::mem::forget(std::mem::replace(self, Self::Record(table.clone()))),
            Self::None => self.set_none(),
            _ => *self = other.clone(),
        }
    }

    /// `set` with what `other` holds, which is left plain.
    #[inline(always)]
    pub fn take_from(&mut self, other: &mut Self) {
        match *other {
            Self::Int(number) => self.set_scalar(Scalar::Int(number)),
            Self::Float(number) => self.set_scalar(Scalar::Float(number)),
            Self::Bool(on) => self.set_scalar(Scalar::Bool(on)),
            Self::None => self.set_none(),
            _ => {
                self.release();
                std::mem::forget(std::mem::replace(self, std::mem::take(other)));
            }
        }
    }
}
