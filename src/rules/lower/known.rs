//! Finds the node that already does an operation. Lowering asks this more than anything else, so
//! the commonest operations have short keys.

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::rules::code::{Op, Value};

/// The constants from 0 up to this are found by their place.
const SMALL_NUMBERS: usize = 128;
/// Most rules have no more, so their table never has to grow.
const USUAL_FORMULAS: usize = 200;

pub struct Known {
    small_numbers: [Option<Value>; SMALL_NUMBERS],
    formulas: FxHashMap<(u64, u32), Value>,
    others: FxHashMap<Op, Value>,
}

/// Of an [`Op::Binary`] or an [`Op::Select`]. No value's number comes near an operator's.
#[inline]
fn short_key(op: &Op) -> Option<(u64, u32)> {
    let pair = |a: Value, b: Value| u64::from(a.0) << 32 | u64::from(b.0);
    match *op {
        Op::Binary(op, a, b) => Some((pair(a, b), u32::MAX - op as u32)),
        Op::Select {
            when,
            then,
            otherwise,
        } => Some((pair(then, otherwise), when.0)),
        _ => None,
    }
}

impl Known {
    pub fn new() -> Self {
        Self {
            small_numbers: [None; SMALL_NUMBERS],
            formulas: FxHashMap::with_capacity_and_hasher(USUAL_FORMULAS, FxBuildHasher),
            others: FxHashMap::default(),
        }
    }

    #[inline]
    pub fn small_number(&self, number: i64) -> Option<Value> {
        *self.small_numbers.get(usize::try_from(number).ok()?)?
    }

    /// The node that does it. If there is none, then from now on that is `next`.
    #[inline]
    pub fn find_or_add(&mut self, op: &Op, next: Value) -> Value {
        match (op, short_key(op)) {
            (_, Some(key)) => *self.formulas.entry(key).or_insert(next),
            (&Op::Constant(number), _) if (0..SMALL_NUMBERS as i64).contains(&number) => {
                *self.small_numbers[number as usize].get_or_insert(next)
            }
            _ => *self.others.entry(op.clone()).or_insert(next),
        }
    }

    /// Never a constant.
    pub fn forget(&mut self, op: &Op) {
        match short_key(op) {
            Some(key) => self.formulas.remove(&key),
            None => self.others.remove(op),
        };
    }
}
