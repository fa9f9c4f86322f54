//! Exact sums of whole numbers, which can be added up in any order.

use std::ops::AddAssign;

/// The sum of some samples, and of their squares.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Moments {
    pub sum: i128,
    pub squares: i128,
}

impl Moments {
    /// Of a sample that came up `times` times. A negative count takes samples away.
    pub fn of(sample: i64, times: i64) -> Self {
        let sum = i128::from(sample) * i128::from(times);
        Self {
            sum,
            squares: sum * i128::from(sample),
        }
    }

    /// The sum of the squared distances from the mean.
    pub(super) fn scatter(self, samples: u64) -> f64 {
        centred(self.squares, self.sum, self.sum, samples)
    }
}

impl AddAssign for Moments {
    fn add_assign(&mut self, other: Self) {
        self.sum += other.sum;
        self.squares += other.squares;
    }
}

/// Sums over samples that each have a numerator and a denominator.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pairs {
    pub samples: u64,
    pub top: Moments,
    pub bottom: Moments,
    /// The sum of each numerator times its denominator.
    pub products: i128,
}

impl Pairs {
    pub(super) fn ratio(self) -> f64 {
        self.top.sum as f64 / self.bottom.sum as f64
    }

    /// The standard error of the ratio by the delta method. It needs two samples or more.
    pub(super) fn standard_error(self) -> f64 {
        let (ratio, samples) = (self.ratio(), self.samples as f64);
        // The scatter of `top - ratio * bottom`, expanded into sums that are known.
        let apart =
            self.top.scatter(self.samples) + ratio * ratio * self.bottom.scatter(self.samples);
        let scatter = apart
            - 2.0 * ratio * centred(self.products, self.top.sum, self.bottom.sum, self.samples);
        // What is left of a perfect proportion is rounding, of either sign.
        if scatter <= apart * 4.0 * f64::EPSILON {
            return 0.0;
        }
        (scatter * samples / (samples - 1.0)).sqrt() / (self.bottom.sum as f64).abs()
    }
}

/// `Σ (a - mean a)(b - mean b)`. The whole parts of the means are taken off in integers, so that a
/// small spread around a huge mean is not lost to rounding.
fn centred(products: i128, sum_a: i128, sum_b: i128, samples: u64) -> f64 {
    let samples = i128::from(samples);
    let split = |sum: i128| {
        let whole = (sum + samples / 2).div_euclid(samples);
        (whole, sum - whole * samples)
    };
    let ((whole_a, rest_a), (whole_b, rest_b)) = (split(sum_a), split(sum_b));
    (products - whole_a * sum_b - whole_b * rest_a) as f64
        - rest_a as f64 * rest_b as f64 / samples as f64
}
