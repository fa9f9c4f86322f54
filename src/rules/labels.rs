//! What a player calls the state and the rolls of some code, for a message.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::code::Value;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Label {
    /// Any cell of it, on any side.
    Variable(Arc<str>),
    /// A count of its cards, or a draw from it.
    Deck(Arc<str>),
    Losses,
    /// Any other roll that this step makes.
    Step(Arc<str>),
}

/// They have no bearing on the odds, so they are left out when code is compared.
#[derive(Debug, Clone, Default)]
pub struct Labels(Arc<[(Value, Label)]>);

impl Labels {
    /// A value keeps the first label that it is given.
    pub fn new(mut labels: Vec<(Value, Label)>) -> Self {
        labels.sort_by_key(|&(value, _)| value);
        labels.dedup_by_key(|&mut (value, _)| value);
        Self(labels.into())
    }

    pub fn of(&self, value: Value) -> Option<&Label> {
        let at = self.0.binary_search_by_key(&value, |&(value, _)| value);
        Some(&self.0[at.ok()?].1)
    }

    /// `numbers` has the new number of each value that is kept.
    pub fn renumbered(&self, numbers: &[Option<Value>]) -> Self {
        let kept = |(old, label): &(Value, Label)| Some((numbers[old.index()]?, label.clone()));
        Self::new(self.0.iter().filter_map(kept).collect())
    }
}

impl PartialEq for Labels {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Labels {}

impl Hash for Labels {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
