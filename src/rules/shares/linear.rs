//! Sums of values with whole-number weights.

use std::collections::BTreeMap;

use crate::rules::code::{Code, Op, Value};

/// `constant + weight * value + ...`. No weight is 0.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Linear {
    pub constant: i128,
    pub weights: BTreeMap<Value, i128>,
}

impl Linear {
    pub fn number(number: impl Into<i128>) -> Self {
        Self {
            constant: number.into(),
            weights: BTreeMap::new(),
        }
    }

    pub fn of(code: &Code, value: Value) -> Self {
        match *code.op(value) {
            Op::Constant(number) => Self::number(number),
            _ => Self {
                constant: 0,
                weights: [(value, 1)].into(),
            },
        }
    }

    pub fn weight(&self, value: Value) -> i128 {
        self.weights.get(&value).copied().unwrap_or(0)
    }

    /// `self + factor * other`
    pub fn plus(mut self, factor: i128, other: &Self) -> Self {
        self.constant += factor * other.constant;
        for (&value, weight) in &other.weights {
            match self.weight(value) + factor * weight {
                0 => self.weights.remove(&value),
                sum => self.weights.insert(value, sum),
            };
        }
        self
    }

    pub fn times(&self, factor: i128) -> Self {
        Self::default().plus(factor, self)
    }

    /// With `meaning` in place of `value`.
    pub fn substituted(&self, value: Value, meaning: &Self) -> Self {
        let mut rest = self.clone();
        match rest.weights.remove(&value) {
            Some(weight) => rest.plus(weight, meaning),
            None => rest,
        }
    }

    /// Whether it can be multiplied by a bound, or by another such sum's weight, within 128 bits.
    pub fn is_small(&self) -> bool {
        let mut numbers = self.weights.values().chain([&self.constant]);
        numbers.all(|number| number.abs() < 1 << 40)
    }

    /// The lowest and the highest that it can be, going by the bounds of each value alone.
    pub fn range(&self, code: &Code) -> (i128, i128) {
        let (mut lowest, mut highest) = (self.constant, self.constant);
        for (&value, weight) in &self.weights {
            let bounds = code.bounds(value);
            let [a, b] = [bounds.low, bounds.high].map(|end| weight * i128::from(end));
            lowest += a.min(b);
            highest += a.max(b);
        }
        (lowest, highest)
    }
}
