//! Lists the numbers that a value can be, where its bounds are too coarse.
//!
//! It pays no heed to conditions, or to how operands depend on each other. So it may list too many,
//! but never too few.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::builder::Builder;
use crate::rules::code::{Bounds, Carry, Op, Value};
use crate::rules::scalar::entry_at;
use crate::scenario::rolls::Stretch;

/// A value with more possibilities than this is known only by its bounds.
const MOST_NUMBERS: usize = 100_000;
/// So are all that are left after this many numbers have been worked out.
const MOST_EFFORT: usize = 10_000_000;
/// And so are carried values, if they still grow after this many rounds.
const MOST_ROUNDS: usize = 6;

pub struct Reach<'a> {
    code: &'a Builder,
    /// Rising. A value that is not here can be anything within its bounds.
    numbers: FxHashMap<Value, Vec<i64>>,
    effort: Cell<usize>,
}

impl<'a> Reach<'a> {
    /// Every loop of `code` is closed.
    pub fn of(code: &'a Builder, state: &[Carry], wanted: impl Iterator<Item = Value>) -> Self {
        let carries = state.iter().copied().chain(code.carries_of_loops());
        let carries: FxHashMap<Value, Carry> = carries.map(|carry| (carry.value, carry)).collect();
        let (mut needed, mut waiting) = (BTreeSet::new(), Vec::from_iter(wanted));
        while let Some(value) = waiting.pop() {
            if needed.insert(value) {
                match (code.op(value), carries.get(&value)) {
                    (_, Some(carry)) => waiting.extend([carry.first, carry.next]),
                    (
                        Op::Select {
                            then, otherwise, ..
                        },
                        _,
                    ) => waiting.extend([then, otherwise]),
                    (Op::Roll { .. } | Op::Running(..), _) => {}
                    (op, _) => waiting.extend(op.operands()),
                }
            }
        }
        // Start from nothing, and go round until a round adds nothing to what is carried.
        let mut reach = Self {
            code,
            numbers: needed.iter().map(|&value| (value, Vec::new())).collect(),
            effort: Cell::new(0),
        };
        let carried = needed.iter().filter_map(|value| carries.get(value));
        for _ in 0..MOST_ROUNDS {
            reach.work_out(&needed, &carries);
            if carried.clone().all(|carry| reach.is_settled(carry)) {
                return reach;
            }
        }
        reach.effort.set(0);
        reach.work_out(&needed, &FxHashMap::default());
        reach
    }

    pub fn may_be_in(&self, value: Value, (low, high): Stretch) -> bool {
        match self.numbers.get(&value) {
            Some(numbers) => {
                let above = &numbers[numbers.partition_point(|&number| number < low)..];
                above.first().is_some_and(|&number| number <= high)
            }
            None => self.code.bounds(value).low <= high && low <= self.code.bounds(value).high,
        }
    }

    fn is_settled(&self, carry: &Carry) -> bool {
        let Some(own) = self.numbers.get(&carry.value) else {
            return true;
        };
        let bounds = self.code.bounds(carry.value);
        let is_known = |number: &i64| !bounds.allows(*number) || own.binary_search(number).is_ok();
        self.listed(carry.next)
            .is_some_and(|next| next.iter().all(is_known))
    }

    /// Operands come before the nodes that read them.
    fn work_out(&mut self, values: &BTreeSet<Value>, carries: &FxHashMap<Value, Carry>) {
        for &value in values {
            let Some(mut numbers) = self.results(value, carries.get(&value)) else {
                self.numbers.remove(&value);
                continue;
            };
            self.effort.update(|effort| effort + numbers.len());
            numbers.retain(|&number| self.code.bounds(value).allows(number));
            numbers.sort_unstable();
            numbers.dedup();
            self.numbers.insert(value, numbers);
        }
    }

    fn results(&self, value: Value, carry: Option<&Carry>) -> Option<Vec<i64>> {
        let either = |a, b| Some([self.listed(a)?, self.listed(b)?].concat());
        match *self.code.op(value) {
            Op::Carried => either(carry?.first, carry?.next),
            Op::Select {
                then, otherwise, ..
            } => either(then, otherwise),
            Op::Binary(op, a, b) => {
                let (a, b) = (self.listed(a)?, self.listed(b)?);
                let pairs = a
                    .iter()
                    .flat_map(|&x| b.iter().map(move |&y| op.apply(x, y)));
                (a.len().saturating_mul(b.len()) <= MOST_NUMBERS).then(|| pairs.collect())
            }
            Op::Lookup {
                index,
                first,
                ref entries,
            } => {
                let entry = |&number: &i64| entry_at(entries, first, number);
                Some(self.listed(index)?.iter().map(entry).collect())
            }
            Op::Constant(_)
            | Op::Turn
            | Op::Roll { .. }
            | Op::Running(..)
            | Op::Reaching { .. }
            | Op::Binomial { .. }
            | Op::Array { .. } => None,
        }
    }

    fn listed(&self, value: Value) -> Option<Cow<'_, [i64]>> {
        let Bounds { low, high } = self.code.bounds(value);
        let numbers = match self.numbers.get(&value) {
            _ if self.effort.get() > MOST_EFFORT => return None,
            Some(numbers) => Cow::Borrowed(&numbers[..]),
            None if high - low < MOST_NUMBERS as i64 => (low..=high).collect(),
            None => return None,
        };
        self.effort.update(|effort| effort + numbers.len());
        Some(numbers)
    }
}
