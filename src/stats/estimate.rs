//! A figure that was estimated from a sample.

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
