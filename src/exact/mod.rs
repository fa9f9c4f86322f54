//! Code in, exact odds out: carries a distribution through each turn, and from turn to turn.

use crate::rules::code::{Code, Fault};

/// How much work the solver may do on one case. It counts operations and states, never time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Budget {
    pub operations_per_measure: u64,
    pub operations: u64,
    pub states: usize,
}

impl Budget {
    /// For a case of `run` or `compare`.
    pub const CASE: Self = Self { operations_per_measure: 200_000_000, operations: 600_000_000, states: 1_000_000 };
    /// For one of the many cells of a sweep.
    pub const CELL: Self = Self { operations_per_measure: 30_000_000, operations: 60_000_000, states: 200_000 };
}

/// A figure that the budget did not reach.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TooBig;

#[derive(Debug, Clone, PartialEq)]
pub struct Solved {
    /// One for each of the code's readings.
    pub readings: Vec<Result<SolvedReading, TooBig>>,
    /// Every spread that can happen, rising.
    pub spread: Result<Vec<(Vec<i64>, f64)>, TooBig>,
    /// False if the budget ran out before every check was shown never to fail.
    pub free_of_faults: bool,
}

/// A chance is 0 or 1 only if it truly is: rounding never makes a "never" or an "always".
#[derive(Debug, Clone, PartialEq)]
pub struct SolvedReading {
    /// Empty for a share of nothing.
    pub mean: Option<f64>,
    /// Every value that can happen, rising. Empty if the reading doesn't ask for it.
    pub distribution: Vec<(i64, f64)>,
    /// The mean in each turn, for a turn measure.
    pub by_turn: Vec<Option<f64>>,
}

/// Fails if some game can fail a check.
pub fn solve(_code: &Code, _budget: Budget) -> Result<Solved, Fault> {
    todo!()
}
