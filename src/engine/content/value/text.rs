//! Text that is cheap to copy and to compare: short texts are held in place, and long ones are shared.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use triomphe::Arc;

const SHORT_BYTES: usize = 15;

/// The length of a short text. As an enum it leaves its byte's other values to `Value`, which so stays at 16 bytes.
#[derive(Clone, Copy)]
#[repr(u8)]
#[rustfmt::skip]
enum Length { L0, L1, L2, L3, L4, L5, L6, L7, L8, L9, L10, L11, L12, L13, L14, L15 }

#[rustfmt::skip]
const LENGTHS: [Length; SHORT_BYTES + 1] = {
    use Length::*;
    [L0, L1, L2, L3, L4, L5, L6, L7, L8, L9, L10, L11, L12, L13, L14, L15]
};

/// The bytes beyond the length are zero.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
struct Short {
    length: Length,
    bytes: [u8; SHORT_BYTES],
}

impl Short {
    /// All of it as one number, which compares at once.
    #[inline(always)]
    fn bits(&self) -> u128 {
        // SAFETY: it is 16 bytes with no padding. Put together from its fields, they would be read in five pieces.
        unsafe { std::mem::transmute::<Self, u128>(*self) }
    }
}

struct Long {
    string: String,
    /// Made by `push`, and seen by nothing but the running scripts.
    growing: bool,
}

/// A text that fits `Short` is always held as one.
#[derive(Clone)]
enum Held {
    Short(Short),
    Long(Arc<Long>),
}

#[derive(Clone)]
pub struct Text(Held);

impl Text {
    pub const fn new() -> Self {
        Self::short("")
    }

    /// For constants. Panics when the text is too long to be held in place.
    pub const fn short(text: &str) -> Self {
        let mut bytes = [0; SHORT_BYTES];
        bytes.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
        Self(Held::Short(Short { length: LENGTHS[text.len()], bytes }))
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        match &self.0 {
            // SAFETY: `short` and `push` alone write these bytes, and they write whole `str`s.
            Held::Short(short) => unsafe { str::from_utf8_unchecked(&short.bytes[..short.length as usize]) },
            Held::Long(long) => &long.string,
        }
    }

    /// Whether copying, comparing and hashing it take constant time.
    #[inline(always)]
    pub fn is_short(&self) -> bool {
        matches!(self.0, Held::Short(_))
    }

    /// Becomes a copy of `other` if both are short. That is one move, where `clone` goes byte by byte.
    #[inline(always)]
    pub fn copy_if_short(&mut self, other: &Self) -> bool {
        let (Held::Short(own), Held::Short(other)) = (&mut self.0, &other.0) else { return false };
        *own = *other;
        true
    }

    /// Appends, and says how many bytes that had to write.
    #[inline]
    pub fn push(&mut self, more: &str) -> usize {
        let length = self.len() + more.len();
        match &mut self.0 {
            Held::Short(short) if length <= SHORT_BYTES => {
                short.bytes[short.length as usize..length].copy_from_slice(more.as_bytes());
                short.length = LENGTHS[length];
                return 0;
            }
            Held::Short(_) => {}
            Held::Long(long) => {
                if let Some(long) = Arc::get_mut(long).filter(|long| long.growing) {
                    long.string.push_str(more);
                    return more.len();
                }
            }
        }
        self.0 = Held::Long(Arc::new(Long { string: [self.as_str(), more].concat(), growing: true }));
        length
    }

    /// A copy that will not grow in place. Whether such a text is shared depends on which snapshots exist, so what
    /// `push` writes must not depend on it.
    #[inline]
    pub fn settled(&self) -> Self {
        if self.is_growing() { self.as_str().into() } else { self.clone() }
    }

    #[inline]
    pub fn is_growing(&self) -> bool {
        matches!(&self.0, Held::Long(long) if long.growing)
    }

    /// The memory that it takes beyond its own 16 bytes.
    #[inline]
    pub fn heap_bytes(&self) -> usize {
        if self.is_short() { 0 } else { self.len() + 48 }
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::new()
    }
}

impl std::ops::Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl AsRef<str> for Text {
    fn as_ref(&self) -> &str {
        self
    }
}

impl Borrow<str> for Text {
    fn borrow(&self) -> &str {
        self
    }
}

impl From<&str> for Text {
    #[inline]
    fn from(text: &str) -> Self {
        if text.len() <= SHORT_BYTES { Self::short(text) } else { text.to_owned().into() }
    }
}

impl From<String> for Text {
    fn from(string: String) -> Self {
        if string.len() <= SHORT_BYTES {
            return Self::short(&string);
        }
        Self(Held::Long(Arc::new(Long { string, growing: false })))
    }
}

impl From<&String> for Text {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

impl From<&Self> for Text {
    fn from(text: &Self) -> Self {
        text.clone()
    }
}

impl From<Text> for String {
    fn from(text: Text) -> Self {
        text.as_str().into()
    }
}

#[inline(never)]
fn are_equal(a: &Arc<Long>, b: &Arc<Long>) -> bool {
    Arc::ptr_eq(a, b) || a.string == b.string
}

impl PartialEq for Text {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Held::Short(a), Held::Short(b)) => a.bits() == b.bits(),
            (Held::Long(a), Held::Long(b)) => are_equal(a, b),
            _ => false,
        }
    }
}

impl Eq for Text {}

impl PartialEq<str> for Text {
    fn eq(&self, other: &str) -> bool {
        self.as_str() == other
    }
}

impl PartialEq<&str> for Text {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl PartialEq<String> for Text {
    fn eq(&self, other: &String) -> bool {
        self.as_str() == other
    }
}

impl Ord for Text {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_str().cmp(other)
    }
}

impl PartialOrd for Text {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Text {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self.as_str(), f)
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}
