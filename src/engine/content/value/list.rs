//! A list that is copied only when a shared one is changed.

use super::Value;
use super::nesting::{CONTAINER_BYTES, Summary, drop_flat};
use smallvec::SmallVec;
use triomphe::Arc;

pub type Items = SmallVec<[Value; 4]>;

struct Inner {
    items: Items,
    summary: Option<Summary>,
}

impl Drop for Inner {
    fn drop(&mut self) {
        if self.summary.is_none() {
            drop_flat(self.items.iter_mut());
        }
    }
}

impl Clone for Inner {
    fn clone(&self) -> Self {
        Self { items: self.items.iter().cloned().collect(), summary: None }
    }
}

#[derive(Clone)]
pub struct List(Arc<Inner>);

impl List {
    /// Its items must be sealed too.
    pub fn sealed(items: Items) -> Self {
        let summary = Summary::around(items.iter(), Self::bytes_for(items.len()));
        Self(Arc::new(Inner { items, summary: Some(summary) }))
    }

    #[inline]
    pub fn unsealed(items: Items) -> Self {
        Self(Arc::new(Inner { items, summary: None }))
    }

    #[inline]
    pub const fn bytes_for(items: usize) -> usize {
        CONTAINER_BYTES + items * size_of::<Value>()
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

    /// The items, to be changed.
    #[inline]
    pub fn open(&mut self) -> &mut Items {
        let inner = Arc::make_mut(&mut self.0);
        inner.summary = None;
        &mut inner.items
    }

    /// The same, if that is free.
    #[inline(always)]
    pub fn if_unshared(&mut self) -> Option<&mut Items> {
        Arc::get_mut(&mut self.0).filter(|inner| inner.summary.is_none()).map(|inner| &mut inner.items)
    }

    #[inline]
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::ops::Deref for List {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        &self.0.items
    }
}

impl PartialEq for List {
    fn eq(&self, other: &Self) -> bool {
        self.is(other) || self[..] == other[..]
    }
}

impl std::fmt::Debug for List {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self[..].fmt(f)
    }
}
