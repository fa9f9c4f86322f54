//! The solver: works out exact odds by carrying a distribution through each turn, and from turn to
//! turn.
//!
//! `rounds` shares the budget among the readings, and `reading` turns each into questions about
//! values. `solver` answers a question in four steps:
//!
//! 1. `slice` keeps only the code that the values depend on.
//! 2. `dice` solves one turn for each state that the rule can reach. `planner` makes a plan for it,
//!    which `evaluate` runs on a table of `rows`.
//! 3. `running` rewrites the totals, streaks and peaks as state.
//! 4. `answer` joins the two in a Markov `chain`, and follows it over the turns. `updates` gives
//!    its moves, and `symmetry` and `accumulator` keep its states few.
//!
//! Before that, `independent` splits a value whose parts share no dice. In step 2, `pools` orders a
//! turn so that its pools of dice are solved face by face.
//!
//! Where games can end, most values depend on all that the ending does. So `course` follows that
//! once, and a value that needs no running total is only worked out for each state on the way.
//! `fuse` makes each of those turns cheaper.
//!
//! Chances are `f64`. Apart from rounding, two things bias them: an open-ended loop or game drops
//! those that are still in it once their chance is under 1e-15, and no chance is kept below 1e-150.

mod accumulator;
mod answer;
mod binomial;
mod bounds;
mod budget;
mod chain;
mod course;
mod denominator;
mod dice;
mod eras;
mod evaluate;
mod fuse;
mod independent;
mod interner;
mod liveness;
mod mean;
mod obstacle;
mod plan;
mod planner;
mod pools;
mod reading;
mod remainder;
mod rounds;
mod rows;
mod running;
mod slice;
mod solved;
mod solver;
mod stretch;
mod symmetry;
#[cfg(test)]
mod tests;
mod updates;
mod visits;

pub use budget::Budget;
pub use denominator::Denominator;
pub use obstacle::{Obstacle, Share};
#[cfg(test)]
pub use pools::{Rewrite, rewrites_of};
pub use solved::{Asked, Solved, SolvedReading};

/// What the search for best play is built from.
pub mod parts {
    pub use super::bounds::{combine, hull, spanning};
    pub use super::budget::{Meter, Stop, TooBig};
    pub use super::eras::eras;
    pub use super::interner::Interner;
    pub use super::planner::Planner;
    pub use super::rows::gather;
    pub use super::running::{RunningPart, read_from_dice};
    pub use super::slice::{Slice, Slicer};
    pub use super::stretch::Stretch;
}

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
