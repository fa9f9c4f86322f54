//! What the passes of the compiler need to know about a value.

use crate::rules::code::{Code, Op, Value};
use crate::simulate::step::Column;

pub fn is_narrow(code: &Code, value: Value) -> bool {
    let bounds = code.bounds(value);
    i16::try_from(bounds.low).is_ok() && i16::try_from(bounds.high).is_ok()
}

pub fn constant(code: &Code, value: Value) -> Option<i64> {
    match code.op(value) {
        Op::Constant(number) => Some(*number),
        _ => None,
    }
}

/// Until registers are assigned, each value has a column of its own.
pub fn column_of(code: &Code, value: Value) -> Column {
    Column::new(value.index(), !is_narrow(code, value))
}

pub fn values(code: &Code) -> impl Iterator<Item = Value> + use<> {
    (0..code.nodes.len() as u32).map(Value)
}
