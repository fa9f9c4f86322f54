//! Constant folding and simplification: builds arithmetic and comparisons as the least work that
//! gives the same result.

use smallvec::{SmallVec, smallvec};

use super::builder::{Builder, NO};
use crate::rules::code::{Binary, Bounds, Op, Value};

impl Builder {
    /// `a op b`, by the first of these that applies: a constant, a rule for that operator, a
    /// look-up that an operand already is, or a new node.
    pub fn binary(&mut self, op: Binary, a: Value, b: Value) -> Value {
        use Binary::*;
        let bounds = Bounds::of(op, self.bounds(a), self.bounds(b));
        if bounds.low == bounds.high {
            return self.constant(bounds.low);
        }
        // One spelling for each: constants to the right, and a sum keeps its running total to the
        // left.
        let swap = match op {
            Add => self.fixed(a).is_some(),
            Multiply | Min | Max | Equal | NotEqual => {
                self.fixed(a).is_some() || self.fixed(b).is_none() && b < a
            }
            Subtract | Divide | Less | AtMost => false,
        };
        let (a, b) = if swap { (b, a) } else { (a, b) };
        let folded = match op {
            Add | Subtract | Multiply | Divide => self.fold_arithmetic(op, a, b),
            Min | Max => self.fold_extreme(op, a, b),
            Equal | NotEqual | Less | AtMost => self.fold_comparison(op, a, b),
        };
        folded
            .or_else(|| self.fold_into_lookup(op, a, b))
            .unwrap_or_else(|| {
                let bounds = self.counted_bounds(op, a, b).unwrap_or(bounds);
                self.node(Op::Binary(op, a, b), bounds)
            })
    }

    pub fn with_constant(&mut self, op: Binary, a: Value, number: i64) -> Value {
        let b = self.constant(number);
        self.binary(op, a, b)
    }

    pub fn and(&mut self, a: Value, b: Value) -> Value {
        self.binary(Binary::Min, a, b)
    }

    pub fn or(&mut self, a: Value, b: Value) -> Value {
        self.binary(Binary::Max, a, b)
    }

    pub fn not(&mut self, a: Value) -> Value {
        self.binary(Binary::Equal, a, NO)
    }

    pub fn is(&mut self, a: Value, number: i64) -> Value {
        self.with_constant(Binary::Equal, a, number)
    }

    pub fn at_least(&mut self, a: Value, number: i64) -> Value {
        let number = self.constant(number);
        self.binary(Binary::AtMost, number, a)
    }

    pub fn outside(&mut self, a: Value, low: i64, high: i64) -> Value {
        let (under, over) = (
            self.with_constant(Binary::Less, a, low),
            self.at_least(a, high + 1),
        );
        self.or(under, over)
    }

    pub fn clamp(&mut self, a: Value, low: i64, high: i64) -> Value {
        let raised = self.with_constant(Binary::Max, a, low);
        self.with_constant(Binary::Min, raised, high)
    }

    pub fn add(&mut self, a: Value, b: Value) -> Value {
        self.binary(Binary::Add, a, b)
    }

    pub fn subtract(&mut self, a: Value, b: Value) -> Value {
        self.binary(Binary::Subtract, a, b)
    }

    /// The operand and the constant of `operand op constant`.
    pub(super) fn split(&self, value: Value, op: Binary) -> Option<(Value, i64)> {
        match *self.op(value) {
            Op::Binary(found, inner, constant) if found == op => {
                Some((inner, self.fixed(constant)?))
            }
            _ => None,
        }
    }

    fn fold_arithmetic(&mut self, op: Binary, a: Value, b: Value) -> Option<Value> {
        Some(match (op, self.fixed(b)) {
            (Binary::Add | Binary::Subtract, Some(0))
            | (Binary::Multiply | Binary::Divide, Some(1)) => a,
            // Constants are always added, so that a run of them joins into one.
            (Binary::Subtract, Some(number)) => self.with_constant(Binary::Add, a, -number),
            (Binary::Subtract, _) if a == b => NO,
            (Binary::Add, Some(number)) => {
                let (inner, earlier) = self.split(a, Binary::Add)?;
                self.with_constant(Binary::Add, inner, earlier + number)
            }
            // Multiplying by a yes/no is a choice, and dividing a small range is a look-up.
            (Binary::Multiply, _) if self.is_yes_no(a) => self.select(a, b, NO),
            (Binary::Multiply, _) if self.is_yes_no(b) => self.select(b, a, NO),
            (Binary::Divide, Some(divisor)) => {
                self.tabulate(a, |number| op.apply(number, divisor))?
            }
            _ => return None,
        })
    }

    fn fold_extreme(&mut self, op: Binary, a: Value, b: Value) -> Option<Value> {
        // Bounds that do not overlap say which operand wins.
        let (lower, higher) = match (self.bounds(a), self.bounds(b)) {
            (first, second) if a == b || first.high <= second.low => (a, b),
            (first, second) if second.high <= first.low => (b, a),
            _ => {
                // `min(min(x, y), y)` is `min(x, y)`.
                let repeats = |outer: Value, inner| match *self.op(outer) {
                    Op::Binary(found, x, y) => found == op && (x == inner || y == inner),
                    _ => false,
                };
                return [(a, b), (b, a)]
                    .into_iter()
                    .find(|&(outer, inner)| repeats(outer, inner))
                    .map(|(outer, _)| outer);
            }
        };
        Some(if op == Binary::Min { lower } else { higher })
    }

    fn fold_comparison(&mut self, op: Binary, a: Value, b: Value) -> Option<Value> {
        if a == b {
            return Some(self.constant(op.apply(0, 0)));
        }
        // The rest are rules for comparing with a constant. `again` starts afresh on a simpler
        // value.
        let (value, number, is_left) = match (self.fixed(a), self.fixed(b)) {
            (_, Some(number)) => (a, number, true),
            (Some(number), _) => (b, number, false),
            _ => return None,
        };
        let again = |builder: &mut Self, op, value, number| {
            let number = builder.constant(number);
            Some(if is_left {
                builder.binary(op, value, number)
            } else {
                builder.binary(op, number, value)
            })
        };
        // `x < 4` is spelt `x <= 3`, so that the two are shared.
        if op == Binary::Less {
            return again(
                self,
                Binary::AtMost,
                value,
                if is_left { number - 1 } else { number + 1 },
            );
        }
        // The bounds left the answer open, so for a yes/no it is the value itself or its opposite.
        if self.is_yes_no(value) {
            let holds_for_yes = if is_left {
                op.apply(1, number)
            } else {
                op.apply(number, 1)
            } == 1;
            return match op {
                _ if holds_for_yes => Some(value),
                Binary::Equal => self.opposite(value),
                _ => Some(self.not(value)),
            };
        }
        // `x + 1 <= 4` is `x <= 3`.
        if let Some((inner, added)) = self.split(value, Binary::Add) {
            return again(self, op, inner, number - added);
        }
        // A cap or floor that the number is clear of changes nothing.
        let capped = self
            .split(value, Binary::Min)
            .filter(|&(_, cap)| number < cap);
        let floored = self
            .split(value, Binary::Max)
            .filter(|&(_, floor)| number > floor);
        again(self, op, capped.or(floored)?.0, number)
    }

    fn opposite(&mut self, condition: Value) -> Option<Value> {
        Some(match *self.op(condition) {
            Op::Binary(Binary::Equal, a, b) => self.binary(Binary::NotEqual, a, b),
            Op::Binary(Binary::NotEqual, a, b) => self.binary(Binary::Equal, a, b),
            Op::Binary(Binary::Less, a, b) => self.binary(Binary::AtMost, b, a),
            Op::Binary(Binary::AtMost, a, b) => self.binary(Binary::Less, b, a),
            _ => return None,
        })
    }

    /// `x - (x > 0)` never goes below 0, and `x + (x < 3)` never above 3: such counters need no
    /// overflow check.
    fn counted_bounds(&self, op: Binary, counter: Value, step: Value) -> Option<Bounds> {
        const DEEPEST_SEARCH: usize = 16;
        if !matches!(op, Binary::Add | Binary::Subtract) || !self.is_yes_no(step) {
            return None;
        }
        // Search the `and`s of the step for tests of the counter, which bound it whenever it moves.
        let before = self.bounds(counter);
        let mut when_stepped = before;
        let mut conditions: SmallVec<[Value; 8]> = smallvec![step];
        for _ in 0..DEEPEST_SEARCH {
            match conditions.pop().map(|condition| self.op(condition)) {
                Some(&Op::Binary(Binary::Min, a, b)) => {
                    conditions.extend([a, b].into_iter().filter(|&side| self.is_yes_no(side)))
                }
                Some(&Op::Binary(Binary::AtMost, a, b)) if b == counter => {
                    when_stepped.low = when_stepped.low.max(self.bounds(a).low)
                }
                Some(&Op::Binary(Binary::AtMost, a, b)) if a == counter => {
                    when_stepped.high = when_stepped.high.min(self.bounds(b).high)
                }
                _ => {}
            }
        }
        // It ends where it was, or one step from where it was allowed to move.
        Some(match op {
            _ if step == counter && op == Binary::Subtract => Bounds::only(0),
            Binary::Add => Bounds {
                high: before.high.max(when_stepped.high + 1),
                ..before
            },
            _ => Bounds {
                low: before.low.min(when_stepped.low - 1),
                ..before
            },
        })
    }
}
