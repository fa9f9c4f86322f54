//! Names each number that a rule can change.

use crate::rules::check::{DeckId, Symbol, VariableId};

/// Holds one number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Slot {
    /// `cell` is 0 in a variable that has none. A kept throw is a count for each `face`; else that
    /// is 0.
    Variable {
        variable: VariableId,
        cell: i64,
        face: i64,
    },
    Orders(usize),
    Result(usize, Symbol),
    /// Whether `stop` has left the loop at this depth.
    Stopped(usize),
    /// Changed only under the full guard, so branches need not merge it.
    Cards {
        deck: DeckId,
        heap: Heap,
        up_to: usize,
    },
}

/// A part of a deck.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Heap {
    /// Every card that has not been removed.
    InGame,
    Pile,
    Hand,
    /// Drawn or played this turn.
    Out,
}
