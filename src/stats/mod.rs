//! Integer tallies in, estimates with 95% intervals out. Knows nothing of games.
//!
//! Only arithmetic and square roots are used, which every CPU rounds alike.

mod interval;
mod moments;
#[cfg(test)]
mod tests;

pub use interval::{Scale, chance, clustered_chance, mean, ratio};
pub use moments::{Moments, Pairs};

/// A sampled figure with its 95% interval.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
    pub standard_error: f64,
}

impl Estimate {
    /// The chance that the event does not happen.
    pub fn complement(self) -> Self {
        Self {
            value: 1.0 - self.value,
            low: 1.0 - self.high,
            high: 1.0 - self.low,
            ..self
        }
    }
}
