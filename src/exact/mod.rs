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

use crate::progress::{Cancelled, Pacer, Poll};
use crate::rules::code::{Code, Fault};

/// The inner result is a fault if some game can fail a check.
///
/// `poll` hears the operations as they are spent, which come to `budget.operations` at most.
pub fn solve(code: &Code, budget: Budget, poll: Poll) -> Result<Result<Solved, Fault>, Cancelled> {
    let pacer = Pacer::new(poll);
    pacer.poll()?;
    rounds::Rounds::new(code, budget, &pacer).solve()
}
