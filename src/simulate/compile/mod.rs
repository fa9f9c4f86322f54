//! Code in, a plan of column steps out, in time that grows with the code's length and no faster.

mod conditions;
mod postpone;
mod registers;
mod tables;
mod tidy;
mod translate;
mod values;

use super::step::Plan;
use crate::rules::code::{Code, Value};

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
