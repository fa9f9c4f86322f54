//! An exact figure as a fraction. Being near one is never taken as proof of it.

use super::Figure;
use crate::exact::Denominator;

/// A fraction with more below the line tells a player less than its decimal does.
const LARGEST_DENOMINATOR: u64 = 100_000;

/// In its lowest terms.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fraction {
    pub numerator: i64,
    pub denominator: u64,
}

impl Fraction {
    /// `None` unless the figure is known to be a small one.
    pub fn of(figure: Figure, denominator: Option<Denominator>) -> Option<Self> {
        let (numerator, denominator) = denominator?.fraction(figure.exact?)?;
        (denominator <= LARGEST_DENOMINATOR).then_some(Self {
            numerator,
            denominator,
        })
    }
}
