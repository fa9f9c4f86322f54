//! A figure that was estimated from a sample.

/// The margin of a 95% interval, in standard errors.
pub const ERRORS_IN_MARGIN: f64 = 1.96;

/// A sampled figure with its 95% interval.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
    pub standard_error: f64,
}

impl Estimate {
    /// With an interval that reaches equally far on both sides.
    pub fn around(value: f64, margin: f64) -> Self {
        Self {
            value,
            low: value - margin,
            high: value + margin,
            standard_error: margin / ERRORS_IN_MARGIN,
        }
    }

    /// With its interval cut to the values that the figure can have.
    pub fn within(self, least: f64, most: f64) -> Self {
        Self {
            low: self.low.max(least),
            high: self.high.min(most),
            ..self
        }
    }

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
