//! Code in, a plan of column steps out, in time that grows with the code's length and no faster.

mod conditions;
mod postpone;
mod registers;
mod tables;
mod tidy;
mod translate;

use super::step::{Column, Plan};
use crate::rules::code::{Code, Op, Value};

/// A plan that stops at the end of each turn to show the `read` values.
pub fn compile(code: &Code, read: &[Value]) -> Plan {
    let tables = tables::tabulate(code);
    let conditions = conditions::find(code, &tables);
    let (mut steps, columns) = translate::translate(code, &tables, &conditions, read);
    tidy::drop_unread(&mut steps, columns);
    postpone::into_rare_blocks(&mut steps, columns);
    postpone::past_readers_of_the_old_value(&mut steps, columns);
    tidy::share_random_bits(&mut steps);
    tidy::link_loops(&mut steps);
    registers::assign(steps, columns)
}

fn is_narrow(code: &Code, value: Value) -> bool {
    let bounds = code.bounds(value);
    i16::try_from(bounds.low).is_ok() && i16::try_from(bounds.high).is_ok()
}

fn constant(code: &Code, value: Value) -> Option<i64> {
    match code.op(value) {
        Op::Constant(number) => Some(*number),
        _ => None,
    }
}

/// Until registers are assigned, each value has a column of its own.
fn column_of(code: &Code, value: Value) -> Column {
    Column::new(value.index(), !is_narrow(code, value))
}

fn values(code: &Code) -> impl Iterator<Item = Value> + use<> {
    (0..code.nodes.len() as u32).map(Value)
}
