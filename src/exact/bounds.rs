//! Interval arithmetic. A result may be wider than the truth, but never narrower.

use super::rows::extremes;
use crate::rules::code::{Binary, Bounds};

pub const ANY: Bounds = Bounds {
    low: i64::MIN,
    high: i64::MAX,
};

pub fn hull(a: Bounds, b: Bounds) -> Bounds {
    Bounds {
        low: a.low.min(b.low),
        high: a.high.max(b.high),
    }
}

pub fn spanning(numbers: &[i64]) -> Bounds {
    let (low, high) = extremes(numbers);
    Bounds { low, high }
}

/// Bounds on the result of an operation, from bounds on its operands.
pub fn combine(binary: Binary, a: Bounds, b: Bounds) -> Bounds {
    // Where an operation only rises or falls with each operand, its extremes are at the corners.
    let corners = |apply: &dyn Fn(i64, i64) -> i64| {
        spanning(&[
            apply(a.low, b.low),
            apply(a.low, b.high),
            apply(a.high, b.low),
            apply(a.high, b.high),
        ])
    };
    match binary {
        Binary::Add => corners(&i64::saturating_add),
        Binary::Subtract => corners(&i64::saturating_sub),
        Binary::Multiply => corners(&i64::saturating_mul),
        Binary::Divide if b.low > 0 => corners(&i64::div_euclid),
        // A quotient is no further from 0 than what is divided.
        Binary::Divide => spanning(&[
            a.low,
            a.high,
            a.low.saturating_neg(),
            a.high.saturating_neg(),
        ]),
        Binary::Equal | Binary::NotEqual
            if a.low <= b.high && b.low <= a.high && (a.low < a.high || a != b) =>
        {
            Bounds { low: 0, high: 1 }
        }
        _ => corners(&|a, b| binary.apply(a, b)),
    }
}
