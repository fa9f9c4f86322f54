//! A set that is cheap to copy. Most expressions only pass one on, and most are empty.

use std::collections::BTreeSet;
use std::ops::Deref;
use std::sync::Arc;

/// `None` if it is empty.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SharedSet<T>(Option<Arc<BTreeSet<T>>>);

impl<T: Ord + Copy> SharedSet<T> {
    /// Returns whether anything was new.
    pub fn unite(&mut self, other: &Self) -> bool {
        match (&mut self.0, &other.0) {
            (_, None) => return false,
            (Some(own), Some(other)) if Arc::ptr_eq(own, other) || other.is_subset(own) => {
                return false;
            }
            (Some(own), Some(other)) => Arc::make_mut(own).extend(other.iter()),
            (None, _) => *self = other.clone(),
        }
        true
    }
}

impl<T> Default for SharedSet<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> From<BTreeSet<T>> for SharedSet<T> {
    fn from(set: BTreeSet<T>) -> Self {
        Self((!set.is_empty()).then(|| Arc::new(set)))
    }
}

impl<T: 'static> Deref for SharedSet<T> {
    type Target = BTreeSet<T>;

    fn deref(&self) -> &BTreeSet<T> {
        self.0.as_deref().unwrap_or(const { &BTreeSet::new() })
    }
}
