//! Weighted means in floating point, guarded so that rounding never makes or hides a certainty.
//!
//! The guards are the only bias: a mean of unequal values is kept one float inside their range, and
//! a sum under 1e-13 of the size of its terms counts as 0.

/// A weighted sum that remembers enough to keep rounding from making or hiding a certainty.
#[derive(Debug, Clone, Copy)]
pub struct Mean {
    weight: f64,
    sum: f64,
    size: f64,
    low: f64,
    high: f64,
}

impl Mean {
    pub const NONE: Self = Self {
        weight: 0.0,
        sum: 0.0,
        size: 0.0,
        low: f64::INFINITY,
        high: f64::NEG_INFINITY,
    };

    pub fn of(value: i64) -> Self {
        let value = value as f64;
        Self {
            weight: 1.0,
            sum: value,
            size: value.abs(),
            low: value,
            high: value,
        }
    }

    pub fn with(self, other: Self, chance: f64) -> Self {
        Self {
            weight: self.weight + other.weight * chance,
            sum: self.sum + other.sum * chance,
            size: self.size + other.size * chance,
            low: self.low.min(other.low),
            high: self.high.max(other.high),
        }
    }

    /// Not a number, if it is a mean of nothing.
    pub fn value(self) -> f64 {
        if self.low > self.high {
            return f64::NAN;
        }
        if self.low == self.high {
            return self.low;
        }
        (zero_if_rounding_error(self.sum, self.size) / self.weight)
            .max(self.low.next_up())
            .min(self.high.next_down())
    }
}

/// 0 for a sum that is only the rounding error of terms whose sizes add up to `size`.
pub fn zero_if_rounding_error(sum: f64, size: f64) -> f64 {
    if sum.abs() <= 1e-13 * size { 0.0 } else { sum }
}
