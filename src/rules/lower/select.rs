//! Builds the choice between two values, which stands for every `if` in the code.

use smallvec::SmallVec;

use super::builder::{Builder, NO, YES};
use crate::rules::code::{Binary, Bounds, Op, Value};

/// What was added to a value or taken from it, latest first.
type Terms = SmallVec<[(Binary, Value); 4]>;

impl Builder {
    pub fn select(&mut self, when: Value, then: Value, otherwise: Value) -> Value {
        if when == YES || then == otherwise {
            return then;
        }
        if when == NO {
            return otherwise;
        }
        // Rather than work out `not c`, swap the two sides.
        if let Some((opposite, 0)) = self
            .split(when, Binary::Equal)
            .filter(|&(inner, _)| self.is_yes_no(inner))
        {
            return self.select(opposite, otherwise, then);
        }
        // A choice between yes/nos, one of them fixed, is an `and` or an `or`.
        if self.is_yes_no(then) && self.is_yes_no(otherwise) {
            match (then, otherwise) {
                (_, NO) => return self.and(when, then),
                (YES, _) => return self.or(when, otherwise),
                (NO, _) | (_, YES) => {
                    let unless = self.not(when);
                    return if then == NO {
                        self.and(unless, otherwise)
                    } else {
                        self.or(unless, then)
                    };
                }
                _ => {}
            }
        }
        let bounds = self.bounds(then).with(self.bounds(otherwise));
        self.node(
            Op::Select {
                when,
                then,
                otherwise,
            },
            bounds,
        )
    }

    /// A select for a variable after an `if`. Where a branch only added to it, the branch's
    /// additions are masked instead: that is less work, and the solver can drop the old value
    /// sooner.
    pub fn merge(&mut self, when: Value, then: Value, otherwise: Value) -> Value {
        let additions = self
            .fixed(when)
            .is_none()
            .then(|| self.additions_to_common_start(then, otherwise))
            .flatten();
        let Some((start, [in_then, in_otherwise])) = additions else {
            return self.select(when, then, otherwise);
        };
        // If only one side added anything, add each of its terms or 0. If both did, choose between
        // the two sums of terms, and add that.
        let merged = if in_then.is_empty() || in_otherwise.is_empty() {
            let when = if in_then.is_empty() {
                self.not(when)
            } else {
                when
            };
            in_then
                .into_iter()
                .chain(in_otherwise)
                .rfold(start, |sum, (op, term)| {
                    let (op, term) = match self.fixed(term) {
                        Some(number @ ..0) if op == Binary::Add => {
                            (Binary::Subtract, self.constant(-number))
                        }
                        _ => (op, term),
                    };
                    let masked = self.select(when, term, NO);
                    self.binary(op, sum, masked)
                })
        } else {
            let [then, otherwise] = [in_then, in_otherwise].map(|terms| {
                terms
                    .into_iter()
                    .rfold(NO, |sum, (op, term)| self.binary(op, sum, term))
            });
            let added = self.select(when, then, otherwise);
            self.add(start, added)
        };
        // The result is still one of the two, whatever the bounds of the sum say.
        self.known_within(merged, self.bounds(then).with(self.bounds(otherwise)))
    }

    /// Bounds on `new - old`, if `new` was made by adding to `old`.
    pub fn growth(&self, old: Value, new: Value) -> Option<Bounds> {
        let (start, [_, terms]) = self.additions_to_common_start(old, new)?;
        let add = |sum, (op, term)| Bounds::of(op, sum, self.bounds(term));
        (start == old).then(|| terms.into_iter().fold(Bounds::only(0), add))
    }

    /// The value that both grew from, and how each did.
    fn additions_to_common_start(&self, a: Value, b: Value) -> Option<(Value, [Terms; 2])> {
        const MOST_TERMS: usize = 256;
        let (mut ends, mut terms) = ([a, b], [Terms::new(), Terms::new()]);
        for _ in 0..MOST_TERMS {
            if ends[0] == ends[1] {
                return Some((ends[0], terms));
            }
            // Operands come before their nodes, so peeling a term off the later value leads toward
            // the start.
            let later = usize::from(ends[1] > ends[0]);
            let Op::Binary(op @ (Binary::Add | Binary::Subtract), earlier, term) =
                *self.op(ends[later])
            else {
                break;
            };
            ends[later] = earlier;
            terms[later].push((op, term));
        }
        None
    }
}
