//! Names each number that a rule can change.

use super::arrays::Holder;
use crate::rules::check::{DeckId, SideId, Symbol, VariableId};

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
    /// One exploding die of a kept throw, from 0 for the highest. It holds 0 if there is none.
    Exploded {
        variable: VariableId,
        cell: i64,
        rank: usize,
    },
    Orders(SideId, usize),
    Result(SideId, usize, Symbol),
    /// Whether `stop` has left the loop at this depth.
    Stopped(usize),
    Cards {
        deck: DeckId,
        heap: Heap,
        up_to: usize,
    },
    /// The latest change to an array.
    Array(Holder),
    /// Where the pile begins, in a deck that is an array.
    Top(DeckId),
    /// How many units a zone has lost, where it always loses its last.
    Lost(SideId, usize),
    /// Whether a unit is lost, in a zone that can lose any of its units.
    LostUnit(Symbol),
    /// How many units a zone had when its side began this turn.
    Began(SideId, usize),
    Acted(SideId),
    Skipped(SideId),
    /// Whether the game has ended in this turn.
    Ended,
    /// The word of the side that has won.
    Winner,
}

impl Slot {
    pub fn cell(variable: VariableId, cell: i64) -> Self {
        Self::face(variable, cell, 0)
    }

    pub fn face(variable: VariableId, cell: i64, face: i64) -> Self {
        Self::Variable {
            variable,
            cell,
            face,
        }
    }

    pub fn exploded(variable: VariableId, cell: i64, rank: usize) -> Self {
        Self::Exploded {
            variable,
            cell,
            rank,
        }
    }

    /// Whether it is changed only under the full guard, so that branches need not merge it.
    pub fn is_guarded(self) -> bool {
        matches!(self, Self::Cards { .. } | Self::Array(_) | Self::Top(_))
    }
}

/// A part of a deck.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Heap {
    /// Every card that has not been removed.
    InGame,
    Pile,
    Hand(SideId),
    /// Drawn or played this turn.
    Out,
}
