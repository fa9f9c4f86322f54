//! The chances that a game comes out below, at and above one that was played.

use super::{CaseName, Figure};
use crate::rules::Measure;
use std::sync::Arc;

#[derive(Debug, Clone)]
pub struct LuckQuestion {
    pub measure: Arc<Measure>,
    /// One for each case that has the measure. Never empty.
    pub rows: Vec<LuckRow>,
}

/// What happened at the table.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Seen {
    /// For a turn measure, its total over the game.
    Number(i64),
    YesNo(bool),
    /// For a turn measure, its value in one turn.
    Word(String),
    /// The condition of a `first(...)` never held.
    Never,
}

/// A word has no order, so only its `equal` has a value.
#[derive(Debug, Clone)]
pub struct LuckRow {
    pub case: CaseName,
    pub seen: Seen,
    pub below: Figure,
    pub equal: Figure,
    pub above: Figure,
    pub at_most: Figure,
    pub at_least: Figure,
}
