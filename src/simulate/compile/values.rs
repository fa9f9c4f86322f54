//! What the passes of the compiler need to know about a value.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::rules::code::{Carry, Code, Instruction, Op, Value};
use crate::simulate::step::{Column, Width};

pub fn is_narrow(code: &Code, value: Value) -> bool {
    let bounds = code.bounds(value);
    i16::try_from(bounds.low).is_ok() && i16::try_from(bounds.high).is_ok()
}

pub fn fits_a_byte(code: &Code, value: Value) -> bool {
    let bounds = code.bounds(value);
    i8::try_from(bounds.low).is_ok() && i8::try_from(bounds.high).is_ok()
}

/// Until registers are assigned, each value has a column of its own.
pub fn column_of(code: &Code, value: Value) -> Column {
    let is_narrow = is_narrow(code, value);
    Column::new(
        value.index(),
        if is_narrow {
            Width::Narrow
        } else {
            Width::Wide
        },
    )
}

/// The values that are carried only to keep the accesses to an array in order, and need no column.
pub fn carried_for_order(code: &Code) -> FxHashSet<Value> {
    let after = |value| match *code.op(value) {
        Op::Array { after, .. } => Some(after),
        _ => None,
    };
    let mut waiting: Vec<Value> = values(code).filter_map(after).collect();
    let by_value = |carry: &Carry| (carry.value, *carry);
    let mut carries: FxHashMap<Value, Carry> = code.state.iter().map(by_value).collect();
    let mut blocks = vec![&code.turn];
    while let Some(block) = blocks.pop() {
        for instruction in block {
            if let Instruction::Loop(inner) = instruction {
                carries.extend(inner.carries.iter().map(by_value));
                blocks.push(&inner.body);
            }
        }
    }
    let mut found = FxHashSet::default();
    while let Some(value) = waiting.pop() {
        if let Some(carry) = carries.remove(&value) {
            found.insert(value);
            waiting.extend([carry.first, carry.next]);
        }
    }
    found
}

pub fn values(code: &Code) -> impl Iterator<Item = Value> + use<> {
    (0..code.nodes.len() as u32).map(Value)
}
