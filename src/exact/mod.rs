//! Code in, exact odds out: carries a distribution through each turn, and from turn to turn.
//!
//! Each reading is solved on its own [`slice`] of the code. The slice's [`dice`] are solved once
//! for each state of the rule, and its [`running`] values are then chained over the turns.

mod answer;
mod bounds;
mod budget;
mod chain;
mod dice;
mod eras;
mod evaluate;
mod interner;
mod liveness;
mod mean;
mod plan;
mod planner;
mod reading;
mod remainder;
mod rounds;
mod rows;
mod running;
mod slice;
mod solved;
mod solver;
#[cfg(test)]
mod tests;

pub use budget::Budget;
pub use solved::{Solved, SolvedReading};

use crate::rules::code::{Code, Fault};

/// Fails if some game can fail a check.
pub fn solve(code: &Code, budget: Budget) -> Result<Solved, Fault> {
    rounds::Rounds::new(code, budget).solve()
}
