//! Compiles code into a plan of column steps, in time about linear in the code's length.

mod conditions;
mod postpone;
mod registers;
mod regroup;
mod tables;
mod tidy;
mod translate;
mod values;

use super::step::Plan;
use crate::progress::{Cancelled, Pacer};
use crate::rules::code::{Code, Value};

/// A plan that stops at the end of each turn to show the `read` values.
pub fn compile(code: &Code, read: &[Value], pacer: &Pacer) -> Result<Plan, Cancelled> {
    let tick = || pacer.tick_rows(code.nodes.len());
    // Find what needs no step of its own, and choose a step for all the rest.
    let tables = tables::tabulate(code);
    tick()?;
    let conditions = conditions::find(code, &tables);
    tick()?;
    let (mut steps, columns, arrays) = translate::translate(code, &tables, &conditions, read);
    tick()?;
    // Drop steps, and move others to where they cost less.
    tidy::drop_unread(&mut steps, columns);
    tick()?;
    postpone::into_rare_blocks(&mut steps, columns);
    tick()?;
    postpone::past_readers_of_the_old_value(&mut steps, columns);
    tick()?;
    tidy::share_random_bits(&mut steps);
    // Register allocation has to know where each loop ends.
    tidy::link_loops(&mut steps);
    tick()?;
    regroup::loops_with_arrays(&mut steps, columns);
    Ok(Plan {
        arrays,
        ..registers::assign(steps, columns)
    })
}
