//! The 95% intervals of means, ratios and chances, from sums over independent samples.
//!
//! A mean or a chance is the plain average, which has no bias. A ratio of two sums has a bias of
//! the order of 1 / samples, which is not corrected: its standard error shrinks more slowly than
//! that. Every interval rests on a normal approximation, so with few samples of a skewed value it
//! covers the truth less often than 95% of the time.

use super::estimate::Estimate;
use super::moments::{Moments, Pairs};

/// 95% of a normal distribution lies within this many standard deviations of its mean.
const Z: f64 = 1.959_963_984_540_054;

/// What each sample is: the sum of `readings` whole numbers from `low` to `high`.
#[derive(Debug, Clone, Copy)]
pub struct Scale {
    pub readings: u32,
    pub low: i64,
    pub high: i64,
    /// Whether the readings within a sample are known to be independent.
    pub independent: bool,
}

/// The mean reading: Wilson's interval if readings are 0 or 1, else Student's.
///
/// The standard error is that of the samples. One sample has none, so it gets the largest that the
/// scale allows.
pub fn mean(moments: Moments, samples: u64, scale: Scale) -> Estimate {
    let (count, readings) = (samples as f64, f64::from(scale.readings));
    let (least, most) = (scale.low as f64, scale.high as f64);
    let value = moments.sum as f64 / (count * readings);
    let standard_error = match samples {
        1 => (most - least) / 2.0,
        _ => (moments.scatter(samples) / (count * (count - 1.0))).sqrt() / readings,
    };
    if (scale.low, scale.high) == (0, 1) {
        // Readings that hang together are worth fewer trials, but at least one for each sample.
        let trials = match (scale.independent, standard_error == 0.0 || samples == 1) {
            (true, _) => count * readings,
            (false, true) => count,
            (false, false) => effective_trials(value, standard_error, samples).max(count),
        };
        return Estimate {
            standard_error,
            ..wilson(value, trials)
        };
    }
    let margin = match samples {
        1 => most - least,
        _ if standard_error == 0.0 => unseen_share(count),
        _ => student(samples - 1) * standard_error,
    };
    Estimate {
        value,
        low: (value - margin).max(least),
        high: (value + margin).min(most),
        standard_error,
    }
}

/// The sum of the numerators over the sum of the denominators, by the delta method; `None` if that
/// divides by 0. One sample gets a margin as large as the ratio, and at least 1.
pub fn ratio(pairs: Pairs, never_negative: bool) -> Option<Estimate> {
    if pairs.bottom.sum == 0 {
        return None;
    }
    // Adding 0 turns -0 into 0.
    let value = pairs.ratio() + 0.0;
    let (standard_error, margin) = if pairs.samples == 1 {
        let margin = value.abs().max(1.0);
        (margin / Z, margin)
    } else {
        let standard_error = pairs.standard_error();
        let margin = student(pairs.samples - 1) * standard_error;
        if margin == 0.0 {
            (
                standard_error,
                unseen_share(samples_that_count(pairs.bottom)),
            )
        } else {
            (standard_error, margin)
        }
    };
    let low = if never_negative {
        (value - margin).max(0.0)
    } else {
        value - margin
    };
    Some(Estimate {
        value,
        low,
        high: value + margin,
        standard_error,
    })
}

/// Kish's effective sample size, from the samples' weights: one with a small weight counts for little.
pub fn samples_that_count(weights: Moments) -> f64 {
    let sum = weights.sum as f64;
    sum * sum / (weights.squares as f64).max(1.0)
}

/// The mean reading, where each sample is the sum (top) of its own number (bottom) of readings from
/// `low` to `high`. `None` if there are none.
pub fn mean_of_groups(groups: Pairs, low: i64, high: i64) -> Option<Estimate> {
    let estimate = ratio(groups, false)?;
    if (low, high) == (0, 1) {
        return Some(clustered_chance(
            groups,
            samples_that_count(groups.bottom) as u64,
        ));
    }
    Some(estimate.within(low as f64, high as f64))
}

/// The chance of an event seen in this share of the trials, which are worth `independent_trials`.
pub fn chance(seen: f64, independent_trials: u64) -> Estimate {
    wilson(seen, independent_trials as f64)
}

/// The chance of an event, from its count (top) in each independent group of trials (bottom).
/// However the trials within a group hang together, all of them are worth at least `fewest`.
pub fn clustered_chance(groups: Pairs, fewest: u64) -> Estimate {
    let standard_error = if groups.samples > 1 {
        groups.standard_error()
    } else {
        0.0
    };
    if standard_error == 0.0 {
        return chance(groups.ratio(), fewest);
    }
    let trials =
        effective_trials(groups.ratio(), standard_error, groups.samples).max(fewest as f64);
    Estimate {
        standard_error,
        ..wilson(groups.ratio(), trials)
    }
}

/// How many independent trials would give this standard error, less an allowance for its being
/// an estimate.
fn effective_trials(seen: f64, standard_error: f64, samples: u64) -> f64 {
    let widened = standard_error * student(samples - 1) / Z;
    seen * (1.0 - seen) / (widened * widened)
}

/// Wilson's score interval. Its centre is pulled toward a half, so it has width even at 0 and 1.
fn wilson(seen: f64, trials: f64) -> Estimate {
    let pull = Z * Z / trials;
    let variance = seen * (1.0 - seen) / trials;
    let centre = (seen + pull / 2.0) / (1.0 + pull);
    let margin = Z * (variance + pull / (4.0 * trials)).sqrt() / (1.0 + pull);
    Estimate {
        value: seen,
        low: (centre - margin).clamp(0.0, seen),
        high: (centre + margin).clamp(seen, 1.0),
        standard_error: variance.sqrt(),
    }
}

/// When all the samples agree, up to this share of further ones might not: Wilson's upper bound
/// for a count of 0. They are taken to be off by 1.
fn unseen_share(samples: f64) -> f64 {
    Z * Z / (samples + Z * Z)
}

/// As [`Z`], for Student's t. From 7 degrees of freedom the Cornish-Fisher series is within 0.0001.
pub(super) fn student(freedom: u64) -> f64 {
    const FEW: [f64; 6] = [
        12.706_205, 4.302_653, 3.182_446, 2.776_445, 2.570_582, 2.446_912,
    ];
    if (1..=6).contains(&freedom) {
        return FEW[freedom as usize - 1];
    }
    let square = Z * Z;
    let terms = [
        (square + 1.0) / 4.0,
        ((5.0 * square + 16.0) * square + 3.0) / 96.0,
        (((3.0 * square + 19.0) * square + 17.0) * square - 15.0) / 384.0,
        ((((79.0 * square + 776.0) * square + 1482.0) * square - 1920.0) * square - 945.0)
            / 92_160.0,
    ];
    Z * (1.0
        + terms
            .iter()
            .rev()
            .fold(0.0, |rest, term| (term + rest) / freedom as f64))
}
