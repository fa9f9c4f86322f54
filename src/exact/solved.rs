//! The solver's results.

use std::collections::BTreeMap;

use super::budget::TooBig;
use super::obstacle::Obstacle;
use crate::rules::code::{Code, Per};

#[derive(Debug, Clone, PartialEq)]
pub struct Solved {
    /// One for each of the code's readings.
    pub readings: Vec<Result<SolvedReading, TooBig>>,
    /// Every spread that can happen, rising.
    pub spread: Result<Vec<(Vec<i64>, f64)>, TooBig>,
    /// False if the budget ran out before every check was shown never to fail.
    pub free_of_faults: bool,
    /// What stood in the way of each figure that is not whole, on the largest allowance that it had.
    pub obstacles: BTreeMap<Asked, Obstacle>,
    /// Whether the rule proved so big that some figures were not given their share of the budget.
    pub is_abandoned: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Asked {
    /// The course of a game that can end.
    Ending,
    Reading(usize),
    Spread,
}

/// A chance is 0 or 1 only if it truly is: rounding never makes a "never" or an "always".
#[derive(Debug, Clone, PartialEq)]
pub struct SolvedReading {
    /// `None` for a share of nothing, or where nothing counts.
    pub mean: Option<f64>,
    /// Every value that can happen, rising. Empty if the reading doesn't ask for it, or if the
    /// budget reached only the mean.
    pub distribution: Vec<(i64, f64)>,
    /// The mean in each turn that enough games play, for a turn measure. Empty if the budget
    /// reached only the whole game's figures.
    pub by_turn: Vec<Option<f64>>,
}

impl Solved {
    /// Whether some turn measure is solved over the game, and not turn by turn.
    pub fn lacks_turns(&self, code: &Code) -> bool {
        let mut pairs = code.readings.iter().zip(&self.readings);
        pairs.any(|(reading, solved)| {
            reading.per == Per::Turn
                && solved
                    .as_ref()
                    .is_ok_and(|solved| solved.by_turn.is_empty())
        })
    }

    /// Whether the reading at this index has all that it asks for, and not just its mean.
    pub fn is_whole(&self, code: &Code, index: usize) -> bool {
        self.readings[index].as_ref().is_ok_and(|solved| {
            !(code.readings[index].distribution && solved.distribution.is_empty())
                || solved.mean.is_none()
        })
    }
}
