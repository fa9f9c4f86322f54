//! Interval arithmetic: the bounds of a result, from those of its operands.

use crate::rules::code::{Binary, Bounds};

impl Bounds {
    pub(super) const YES_NO: Self = Self { low: 0, high: 1 };
    pub(super) const NOT_NEGATIVE: Self = Self {
        low: 0,
        high: i64::MAX,
    };

    pub(super) fn only(number: i64) -> Self {
        Self {
            low: number,
            high: number,
        }
    }

    /// Of no numbers at all, just 0.
    pub(super) fn around(numbers: impl IntoIterator<Item = i64>) -> Self {
        numbers
            .into_iter()
            .map(Self::only)
            .reduce(Self::with)
            .unwrap_or(Self::only(0))
    }

    pub(super) fn with(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
        }
    }

    pub(super) fn covers(self, other: Self) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    pub(super) fn allows(self, number: i64) -> bool {
        self.covers(Self::only(number))
    }

    pub(super) fn of(op: Binary, a: Self, b: Self) -> Self {
        let corners = |rights: &[i64]| {
            Self::around(
                rights
                    .iter()
                    .flat_map(|&y| [op.apply(a.low, y), op.apply(a.high, y)]),
            )
        };
        match op {
            Binary::Equal | Binary::NotEqual
                if a.low <= b.high && b.low <= a.high && (a != b || a.low < a.high) =>
            {
                Self::YES_NO
            }
            Binary::Divide => {
                corners(&[b.low, b.high, -1, 0, 1].map(|divisor| divisor.clamp(b.low, b.high)))
            }
            _ => corners(&[b.low, b.high]),
        }
    }
}
