//! How rare a game like the player's is.

use crate::records::{Figure, LuckQuestion, LuckRow, Seen};
use crate::rules::{Measure, Role};
use std::sync::Arc;

#[derive(Debug, Clone)]
pub struct Rarity {
    pub measure: Arc<Measure>,
    pub row: LuckRow,
    pub tail: Tail,
}

/// The games that are at least as far from the usual as the one that was seen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tail {
    Equal,
    AtLeast,
    AtMost,
}

impl Tail {
    /// It is chosen by the first case, so that all the cases answer one question.
    pub fn of(question: &LuckQuestion) -> Self {
        let row = &question.rows[0];
        let is_wait = matches!(
            question.measure.role,
            Role::Drought | Role::WorstDrought | Role::LongestStall
        );
        match row.seen {
            Seen::YesNo(_) | Seen::Word(_) | Seen::Never => Self::Equal,
            // Nobody asks whether their waits were unluckily short.
            Seen::Number(turns) if is_wait && turns > 1 => Self::AtLeast,
            Seen::Number(_) if row.at_least.value() <= row.at_most.value() => Self::AtLeast,
            Seen::Number(_) => Self::AtMost,
        }
    }

    pub fn chance(self, row: &LuckRow) -> Figure {
        match self {
            Self::Equal => row.equal,
            Self::AtLeast => row.at_least,
            Self::AtMost => row.at_most,
        }
    }
}
