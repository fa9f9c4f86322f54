//! Integer tallies in, estimates with 95% intervals out. Knows nothing of games.

/// A sampled figure with its 95% interval.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
    pub standard_error: f64,
}
