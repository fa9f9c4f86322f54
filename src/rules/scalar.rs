//! Evaluates an operation on single numbers, where a whole column is not needed.

use super::code::{Op, Value};

/// The result of an operation that its operands alone settle.
pub fn work_out(op: &Op, read: impl Fn(Value) -> i64) -> Option<i64> {
    match *op {
        Op::Constant(number) => Some(number),
        Op::Binary(op, a, b) => Some(op.apply(read(a), read(b))),
        Op::Select {
            when,
            then,
            otherwise,
        } => Some(read(if read(when) != 0 { then } else { otherwise })),
        Op::Lookup {
            index,
            first,
            ref entries,
        } => Some(entry_at(entries, first, read(index))),
        Op::Turn
        | Op::Carried
        | Op::Roll { .. }
        | Op::Running(..)
        | Op::Reaching { .. }
        | Op::Binomial { .. }
        | Op::Array { .. } => None,
    }
}

#[inline]
pub fn entry_at(entries: &[i64], first: i64, index: i64) -> i64 {
    entries[index
        .saturating_sub(first)
        .clamp(0, entries.len() as i64 - 1) as usize]
}
