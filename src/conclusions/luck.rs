//! How rare a game like the player's is.

use crate::records::{CaseName, Figure, LuckLog, LuckQuestion, LuckRow, Seen};
use crate::rules::{Measure, Role};
use std::sync::Arc;

#[derive(Debug, Clone)]
pub struct Rarity {
    pub measure: Arc<Measure>,
    pub row: LuckRow,
    pub tail: Tail,
}

/// A log that no game can have given, so that it is no matter of luck.
#[derive(Debug, Clone)]
pub struct Misfit {
    pub question: usize,
    pub measure: Arc<Measure>,
    pub case: CaseName,
    /// From 1.
    pub turn: usize,
    pub seen: Seen,
    pub cause: Cause,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    NoSuchTurn,
    NoSuchValue,
    /// The value can come on that turn, but not after those that were logged before it.
    EarlierTurns,
}

impl Misfit {
    pub fn of(log: &LuckLog) -> Option<Self> {
        let index = log.impossible_from?;
        let turn = &log.turns[index];
        Some(Self {
            question: log.question,
            measure: log.measure.clone(),
            case: log.case.clone(),
            turn: index + 1,
            seen: turn.seen.clone(),
            cause: if turn.reached.exact == Some(0.0) {
                Cause::NoSuchTurn
            } else if turn.own.equal.exact.is_none_or(|chance| chance == 0.0) {
                Cause::NoSuchValue
            } else {
                Cause::EarlierTurns
            },
        })
    }
}

impl Role {
    /// Whether it is the length of a run of stalls.
    pub fn is_wait(self) -> bool {
        matches!(
            self,
            Self::Drought | Self::WorstDrought | Self::LongestStall
        )
    }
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
        let is_wait = question.measure.role.is_wait();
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
