//! The one test of whether figures clearly differ.
//!
//! Two figures clearly differ if the 95% interval of their difference leaves out 0. Among many
//! figures some pair would pass that by luck, so no pair counts until the widest gap passes a test
//! that allows for their number. This is Fisher's protected least significant difference.

use crate::records::Figure;
use crate::scenario::Better;
use crate::stats::ERRORS_IN_MARGIN;
use std::cmp::Ordering;

/// Exact figures that differ by less, relative to their size, differ only by rounding.
pub const ROUNDING: f64 = 1e-10;
/// What rounding can leave of a figure that is truly 0.
const DUST: f64 = 1e-15;

/// One figure less another.
#[derive(Debug, Clone, Copy)]
pub struct Gap {
    pub size: f64,
    /// `None` where both figures are exact.
    pub interval: Option<(f64, f64)>,
}

impl Gap {
    /// The two samples are independent, so their errors add in squares. Each side of the interval
    /// is added by itself (Newcombe's method), which also holds for a chance that was never seen.
    pub fn between(figure: Figure, other: Figure) -> Option<Self> {
        let (value, (low, high)) = (figure.value()?, figure.range()?);
        let (other_value, (other_low, other_high)) = (other.value()?, other.range()?);
        let size = value - other_value;
        if figure.exact.is_some() && other.exact.is_some() {
            let only_rounding = size.abs() <= ROUNDING * value.abs().max(other_value.abs());
            return Some(Self {
                size: if only_rounding { 0.0 } else { size },
                interval: None,
            });
        }
        let together = |a: f64, b: f64| (a * a + b * b).sqrt();
        let below = together(value - low, other_high - other_value);
        let above = together(high - value, other_value - other_low);
        Some(Self {
            size,
            interval: Some((size - below, size + above)),
        })
    }

    /// The longer side of the interval.
    pub fn margin(&self) -> f64 {
        let side = |(low, high): (f64, f64)| (self.size - low).max(high - self.size);
        self.interval.map_or(0.0, side)
    }
}

/// `Equal` unless the gap is still there when its interval is `caution` times as wide.
fn compare(a: Figure, b: Figure, caution: f64) -> Ordering {
    let Some(Gap { size, interval }) = Gap::between(a, b) else {
        return Ordering::Equal;
    };
    let (low, high) = interval.unwrap_or((size, size));
    let (order, lower, higher) = if size - caution * (size - low) > DUST {
        (Ordering::Greater, b, a)
    } else if size + caution * (high - size) < -DUST {
        (Ordering::Less, a, b)
    } else {
        return Ordering::Equal;
    };
    // A wait may be the shorter only because its game is, or because more of it is cut off.
    let length = |figure: Figure| figure.cut_off.map(|cut| cut.turns);
    let never = |figure: Figure| figure.cut_off.map(|cut| cut.never);
    if lower.is_cut_off() && (length(lower) < length(higher) || never(lower) > never(higher)) {
        return Ordering::Equal;
    }
    order
}

/// Figures that are set against each other. Those with no value are never ahead or behind.
#[derive(Debug, Clone)]
pub struct Field {
    figures: Vec<Figure>,
    /// How much wider than for independent samples the interval of a difference is.
    caution: f64,
    varies: bool,
}

impl Field {
    /// For figures from separate simulations.
    pub fn new(figures: impl IntoIterator<Item = Figure>) -> Self {
        Self::with_caution(figures.into_iter().collect(), 1.0, 1)
    }

    /// For one of `fields` such fields, where it would be news if any of them varied.
    pub fn one_of_many(figures: Vec<Figure>, fields: usize) -> Self {
        Self::with_caution(figures, 1.0, fields)
    }

    /// For figures from the same games, where one may rise just as another falls.
    pub fn of_one_sample(figures: impl IntoIterator<Item = Figure>) -> Self {
        Self::with_caution(figures.into_iter().collect(), std::f64::consts::SQRT_2, 1)
    }

    fn with_caution(figures: Vec<Figure>, caution: f64, fields: usize) -> Self {
        let known = || figures.iter().filter(|figure| figure.value().is_some());
        let count = known().count() as f64;
        // The normal tail bound, shared over every pair. For one pair it changes nothing.
        let pairs = (count * (count - 1.0) / 2.0).max(1.0) * fields as f64;
        let strict =
            caution * (1.0 + 2.0 * pairs.ln() / (ERRORS_IN_MARGIN * ERRORS_IN_MARGIN)).sqrt();
        // The likeliest pair to pass is the two ends, by value or by the ends of their intervals.
        let ends_differ = |reach: f64| {
            let end = |figure: &Figure, sign: f64| {
                figure.value().unwrap_or(0.0) + sign * reach * figure.margin()
            };
            let highest = known().max_by(|a, b| end(a, -1.0).total_cmp(&end(b, -1.0)));
            let lowest = known().min_by(|a, b| end(a, 1.0).total_cmp(&end(b, 1.0)));
            let differ = |(a, b): (&Figure, &Figure)| compare(*a, *b, strict).is_ne();
            highest.zip(lowest).is_some_and(differ)
        };
        Self {
            varies: ends_differ(0.0) || ends_differ(strict),
            figures,
            caution,
        }
    }

    pub fn figures(&self) -> &[Figure] {
        &self.figures
    }

    /// Whether any two figures clearly differ.
    pub fn varies(&self) -> bool {
        self.varies
    }

    /// Whether all the figures are exact, and the very same.
    pub fn is_level(&self) -> bool {
        let mut figures = self.figures.iter();
        figures.all(|figure| !figure.is_simulated() && are_identical(*figure, self.figures[0]))
    }

    /// `Equal` unless the two clearly differ.
    pub fn compare(&self, a: usize, b: usize) -> Ordering {
        if !self.varies {
            return Ordering::Equal;
        }
        compare(self.figures[a], self.figures[b], self.caution)
    }

    /// Whether the first is clearly further toward one end than the second.
    pub fn beats(&self, a: usize, b: usize, end: Better) -> bool {
        match end {
            Better::Higher => self.compare(a, b).is_gt(),
            Better::Lower => self.compare(a, b).is_lt(),
        }
    }

    /// The size of a clear difference, or else 0.
    pub fn clear_gap(&self, a: usize, b: usize) -> f64 {
        let gap = Gap::between(self.figures[a], self.figures[b]);
        let gap = gap.filter(|_| self.compare(a, b).is_ne());
        gap.map_or(0.0, |gap| gap.size.abs())
    }

    /// A key that sorts the figures from one end, with those that have no value last.
    pub fn key(&self, index: usize, end: Better) -> i64 {
        let sign = if end == Better::Higher { -1.0 } else { 1.0 };
        sort_key(self.figures[index].value().map(|value| sign * value))
    }

    /// The indexes of the figures that have a value, from one end. Ties keep their order.
    pub fn order(&self, end: Better) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.figures.len()).collect();
        order.retain(|&index| self.figures[index].value().is_some());
        order.sort_by_key(|&index| self.key(index, end));
        order
    }

    /// The index of the first figure that is furthest toward one end, if only by luck.
    pub fn top(&self, end: Better) -> Option<usize> {
        let known = (0..self.figures.len()).filter(|&index| self.figures[index].value().is_some());
        known.min_by_key(|&index| self.key(index, end))
    }

    /// The top figure, and then those that it does not clearly beat.
    pub fn leaders(&self, end: Better) -> Vec<usize> {
        let mut order = self.order(end);
        if let Some(&top) = order.first() {
            order.retain(|&index| !self.beats(top, index, end));
        }
        order
    }
}

/// Whether two figures are the very same, and not merely ones that cannot be told apart.
pub fn are_identical(a: Figure, b: Figure) -> bool {
    match Gap::between(a, b) {
        Some(gap) => gap.size.abs() <= DUST,
        None => a.value() == b.value(),
    }
}

/// A key that sorts numbers rising, those that differ only by rounding as equal, and `None` last.
pub(super) fn sort_key(value: Option<f64>) -> i64 {
    const LAST_BITS: u32 = 16;
    let Some(value) = value else { return i64::MAX };
    let size = ((value.abs().to_bits() + (1 << (LAST_BITS - 1))) >> LAST_BITS) as i64;
    if value < 0.0 { -size } else { size }
}
