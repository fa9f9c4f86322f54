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
    /// For a turn measure, its total over the game or over a log.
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
    pub logged: Option<LoggedTotal>,
}

/// What a row has if it is the total of a log, or the count of one of its words.
#[derive(Debug, Clone)]
pub struct LoggedTotal {
    /// An index into [`super::Findings::logs`].
    pub log: usize,
    /// Of the same total in the games that have so many turns.
    pub mean: Figure,
}

/// A value for each turn from the first, set against the games of one case.
#[derive(Debug, Clone)]
pub struct LuckLog {
    /// The logs of one measure in several cases share this number.
    pub question: usize,
    pub measure: Arc<Measure>,
    pub case: CaseName,
    /// Never empty.
    pub turns: Vec<LoggedTurn>,
    /// The index of the first turn by which no game can have gone this way, if one is known.
    pub impossible_from: Option<usize>,
}

impl LuckLog {
    /// The share of games that have as many turns as the log.
    pub fn reached(&self) -> Figure {
        self.turns[self.turns.len() - 1].reached
    }
}

#[derive(Debug, Clone)]
pub struct LoggedTurn {
    pub seen: Seen,
    /// The share of games that have this turn. The other figures are of those games, whatever
    /// their earlier turns were.
    pub reached: Figure,
    pub own: Placing,
    /// The total so far. A word has none.
    pub total: Option<(i64, Placing)>,
}

/// Where a value falls among all games. Its figures have no value if no game has the turn.
#[derive(Debug, Clone, Copy, Default)]
pub struct Placing {
    pub below: Figure,
    pub equal: Figure,
    pub above: Figure,
    pub at_most: Figure,
    pub at_least: Figure,
    pub mean: Figure,
    /// The ranges that leave out at most each of [`Self::TAILS`] at either end.
    pub middles: Option<[(i64, i64); 2]>,
}

impl Placing {
    pub const TAILS: [f64; 2] = [0.25, 0.05];
}
