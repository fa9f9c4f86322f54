//! Interval arithmetic: the bounds of a result, from those of its operands.

use crate::rules::code::{Binary, Bounds};

impl Bounds {
    pub(super) const YES_NO: Self = Self { low: 0, high: 1 };
    pub(super) const NOT_NEGATIVE: Self = Self {
        low: 0,
        high: i64::MAX,
    };

    pub(super) fn between(low: i64, high: i64) -> Self {
        Self { low, high }
    }

    pub(super) fn up_to(high: i64) -> Self {
        Self::between(0, high)
    }

    pub(super) fn only(number: i64) -> Self {
        Self::between(number, number)
    }

    /// Of no numbers at all, just 0.
    pub(super) fn around(numbers: impl IntoIterator<Item = i64>) -> Self {
        Self::covering(numbers.into_iter().map(Self::only))
    }

    pub(super) fn covering(all: impl Iterator<Item = Self>) -> Self {
        all.reduce(Self::with).unwrap_or(Self::only(0))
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

    #[inline]
    pub(super) fn of(op: Binary, a: Self, b: Self) -> Self {
        let (low, high) = match op {
            Binary::Add => (a.low + b.low, a.high + b.high),
            Binary::Subtract => (a.low - b.high, a.high - b.low),
            Binary::Min => (a.low.min(b.low), a.high.min(b.high)),
            Binary::Max => (a.low.max(b.low), a.high.max(b.high)),
            Binary::Less => ((a.high < b.low).into(), (a.low < b.high).into()),
            Binary::AtMost => ((a.high <= b.low).into(), (a.low <= b.high).into()),
            Binary::Equal | Binary::NotEqual => {
                let may_be_equal = a.low <= b.high && b.low <= a.high;
                let may_differ = a != b || a.low < a.high;
                if op == Binary::Equal {
                    ((!may_differ).into(), may_be_equal.into())
                } else {
                    ((!may_be_equal).into(), may_differ.into())
                }
            }
            Binary::Multiply => return a.by_corners(op, &[b.low, b.high]),
            Binary::Divide => {
                let divisors = [b.low, b.high, -1, 0, 1].map(|by| by.clamp(b.low, b.high));
                return a.by_corners(op, &divisors);
            }
        };
        Self { low, high }
    }

    fn by_corners(self, op: Binary, rights: &[i64]) -> Self {
        let corners = |&right: &i64| [self.low, self.high].map(|left| op.apply(left, right));
        Self::around(rights.iter().flat_map(corners))
    }
}

#[cfg(test)]
mod tests {
    use super::{Binary::*, Bounds};

    #[test]
    fn bounds_are_those_of_every_result() {
        let all = (-3..=3).flat_map(|low| (low..=3).map(move |high| Bounds { low, high }));
        let all: Vec<Bounds> = all.collect();
        for op in [
            Add, Subtract, Multiply, Divide, Min, Max, Equal, NotEqual, Less, AtMost,
        ] {
            for (&a, &b) in all.iter().flat_map(|a| all.iter().map(move |b| (a, b))) {
                let row = |x| (b.low..=b.high).map(move |y| op.apply(x, y));
                let results = Bounds::around((a.low..=a.high).flat_map(row));
                assert_eq!(Bounds::of(op, a, b), results, "{op:?} of {a:?} and {b:?}");
            }
        }
    }
}
