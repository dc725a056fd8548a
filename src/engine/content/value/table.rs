//! Values by name: a TOML table, or what rhai calls a map. It is copied only when a shared one is changed.

use super::nesting::{CONTAINER_BYTES, Summary, drop_flat};
use super::{Text, Value};
use either::Either;
use foldhash::HashMap;
use smallvec::SmallVec;
use std::cell::Cell;
use triomphe::Arc;

/// Up to this many entries are searched one by one.
const FEW: usize = 8;

#[derive(Clone)]
pub enum Entries {
    /// In the order of their keys.
    Few(SmallVec<[(Text, Value); 4]>),
    /// Seeded at random, so that no script can choose keys that collide. Its own order is never seen.
    Many(HashMap<Text, Value>),
}

impl Default for Entries {
    fn default() -> Self {
        Self::Few(SmallVec::new())
    }
}

impl Entries {
    /// Adds a key that comes after all the others, and gives its value, which is `Value::None`.
    #[inline(always)]
    pub fn add_last(&mut self, key: &Text) -> &mut Value {
        if self.len() >= FEW {
            return self.find_or_add(key).0;
        }
        match self {
            Self::Few(few) => {
                let last = few.len();
                few.push((key.clone(), Value::None));
                &mut few[last].1
            }
            Self::Many(many) => many.entry(key.clone()).or_default(),
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Few(few) => few.len(),
            Self::Many(many) => many.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn find(&self, key: &Text) -> Option<&Value> {
        match self {
            Self::Few(few) => few.iter().find(|(own, _)| own == key).map(|(_, value)| value),
            Self::Many(many) => many.get(key),
        }
    }

    /// `find`, looking first where the key was in the last table.
    #[inline(always)]
    pub fn find_from(&self, key: &Text, hint: &Cell<u8>) -> Option<&Value> {
        match self {
            Self::Few(few)
                if let Some((own, value)) = few.get(usize::from(hint.get()))
                    && own == key =>
            {
                Some(value)
            }
            _ => self.find_and_note(key, hint),
        }
    }

    #[inline(never)]
    fn find_and_note(&self, key: &Text, hint: &Cell<u8>) -> Option<&Value> {
        let Self::Few(few) = self else { return self.find(key) };
        let place = few.iter().position(|(own, _)| own == key)?;
        hint.set(place as u8);
        Some(&few[place].1)
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        match self {
            Self::Few(few) => few.iter().find(|(own, _)| own == key).map(|(_, value)| value),
            Self::Many(many) => many.get(key),
        }
    }

    #[inline]
    pub fn find_mut(&mut self, key: &Text) -> Option<&mut Value> {
        match self {
            Self::Few(few) => few.iter_mut().find(|(own, _)| own == key).map(|(_, value)| value),
            Self::Many(many) => many.get_mut(key),
        }
    }

    /// The entry with that key, and whether it had to be added, as `Value::None`.
    #[inline]
    pub fn find_or_add(&mut self, key: &Text) -> (&mut Value, bool) {
        let before = self.len();
        if matches!(self, Self::Few(_)) && self.find(key).is_none() {
            self.insert(key.clone(), Value::None);
        }
        match self {
            Self::Few(few) => {
                let (at, is_new) = (few.iter().position(|(own, _)| own == key).unwrap_or(0), few.len() > before);
                (&mut few[at].1, is_new)
            }
            Self::Many(many) => {
                let was_few = many.len() > before;
                let entry = many.entry(key.clone());
                let is_new = was_few || matches!(entry, std::collections::hash_map::Entry::Vacant(_));
                (entry.or_default(), is_new)
            }
        }
    }

    pub fn insert(&mut self, key: Text, value: Value) {
        match self {
            Self::Few(few) => match few.binary_search_by(|(own, _)| own.cmp(&key)) {
                Ok(at) => few[at].1 = value,
                Err(at) if few.len() < FEW => few.insert(at, (key, value)),
                Err(_) => {
                    let mut many = HashMap::with_capacity_and_hasher(FEW * 3, Default::default());
                    many.extend(few.drain(..).chain([(key, value)]));
                    *self = Self::Many(many);
                }
            },
            Self::Many(many) => drop(many.insert(key, value)),
        }
    }

    pub fn remove(&mut self, key: &Text) -> Option<Value> {
        match self {
            Self::Few(few) => few.iter().position(|(own, _)| own == key).map(|at| few.remove(at).1),
            Self::Many(many) => {
                // Going through a hash map takes as long as its capacity, and scripts are charged by its length.
                if many.capacity() > many.len() * 8 {
                    many.shrink_to_fit();
                }
                many.remove(key)
            }
        }
    }

    pub(super) fn unordered(&self) -> impl Iterator<Item = (&Text, &Value)> {
        match self {
            Self::Few(few) => Either::Left(few.iter().map(|(key, value)| (key, value))),
            Self::Many(many) => Either::Right(many.iter()),
        }
    }

    pub(super) fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        match self {
            Self::Few(few) => Either::Left(few.iter_mut().map(|(_, value)| value)),
            Self::Many(many) => Either::Right(many.values_mut()),
        }
    }

    /// In the order of the keys.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Text, &Value)> {
        match self {
            Self::Few(few) => Either::Left(few.iter().map(|(key, value)| (key, value))),
            Self::Many(many) => {
                let mut sorted: Vec<_> = many.iter().collect();
                sorted.sort_unstable_by_key(|(key, _)| *key);
                Either::Right(sorted.into_iter())
            }
        }
    }

    pub fn keys(&self) -> impl ExactSizeIterator<Item = &Text> {
        self.iter().map(|(key, _)| key)
    }

    pub fn values(&self) -> impl ExactSizeIterator<Item = &Value> {
        self.iter().map(|(_, value)| value)
    }

    /// The memory of the keys that are too long to be held in place.
    pub fn key_bytes(&self) -> usize {
        self.unordered().map(|(key, _)| key.heap_bytes()).sum()
    }
}

impl FromIterator<(Text, Value)> for Entries {
    fn from_iter<I: IntoIterator<Item = (Text, Value)>>(entries: I) -> Self {
        let mut all = Self::default();
        for (key, value) in entries {
            all.insert(key, value);
        }
        all
    }
}

#[derive(Clone)]
struct Inner {
    entries: Entries,
    summary: Option<Summary>,
}

impl Drop for Inner {
    fn drop(&mut self) {
        if self.summary.is_none() {
            drop_flat(self.entries.values_mut());
        }
    }
}

#[derive(Clone)]
pub struct Table(Arc<Inner>);

impl Table {
    /// Its values must be sealed too.
    pub fn sealed(entries: Entries) -> Self {
        let own_bytes = Self::bytes_for(entries.len()) + entries.key_bytes();
        let summary = Summary::around(entries.unordered().map(|(_, value)| value), own_bytes);
        Self(Arc::new(Inner { entries, summary: Some(summary) }))
    }

    #[inline]
    pub fn unsealed(entries: Entries) -> Self {
        Self(Arc::new(Inner { entries, summary: None }))
    }

    /// With the room that a hash map leaves free.
    #[inline]
    pub const fn bytes_for(entries: usize) -> usize {
        CONTAINER_BYTES + entries * 3 * size_of::<Value>()
    }

    #[inline]
    pub fn summary(&self) -> Option<Summary> {
        self.0.summary
    }

    /// Whether `open` is free.
    #[inline]
    pub fn is_open_and_unshared(&self) -> bool {
        self.0.summary.is_none() && self.0.is_unique()
    }

    /// The entries, to be changed.
    #[inline]
    pub fn open(&mut self) -> &mut Entries {
        let inner = Arc::make_mut(&mut self.0);
        inner.summary = None;
        &mut inner.entries
    }

    /// The same, if that is free.
    #[inline(always)]
    pub fn if_unshared(&mut self) -> Option<&mut Entries> {
        Arc::get_mut(&mut self.0).filter(|inner| inner.summary.is_none()).map(|inner| &mut inner.entries)
    }

    #[inline]
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::ops::Deref for Table {
    type Target = Entries;

    #[inline(always)]
    fn deref(&self) -> &Entries {
        &self.0.entries
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.is(other) || self.len() == other.len() && self.unordered().all(|(key, own)| other.find(key) == Some(own))
    }
}

impl std::fmt::Debug for Table {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
