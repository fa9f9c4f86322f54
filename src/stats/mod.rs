//! Estimates with 95% intervals, from whole-number tallies. Knows nothing of games.
//!
//! Only arithmetic and square roots are used, which every CPU rounds alike.

mod estimate;
mod interval;
mod moments;
#[cfg(test)]
mod tests;

pub use estimate::{ERRORS_IN_MARGIN, Estimate};
pub use interval::{
    Scale, chance, clustered_chance, mean, mean_of_groups, ratio, samples_that_count,
};
pub use moments::{Moments, Pairs};
