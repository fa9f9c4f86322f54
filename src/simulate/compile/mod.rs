//! Compiles code into a plan of column steps, in time about linear in the code's length.

mod bytes;
mod conditions;
mod fuse;
mod implied;
mod last_turn;
mod postpone;
mod rebase;
mod registers;
mod regroup;
mod tables;
mod tidy;
mod translate;
mod values;

pub use values::fits_a_byte;

use super::step::Plan;
use crate::progress::{Cancelled, Pacer};
use crate::rules::code::{Code, Per, Value};

/// A plan that stops at the end of each turn to show the `read` values. Of these, one that is read
/// [`Per::Game`] may hold anything unless the turn can be the last.
pub fn compile(code: &Code, read: &[(Value, Per)], pacer: &Pacer) -> Result<Plan, Cancelled> {
    let (read, how_often): (Vec<Value>, Vec<Per>) = read.iter().copied().unzip();
    let tick = || pacer.tick_rows(code.nodes.len());
    // Find what needs no step of its own, and choose a step for all the rest.
    let tables = tables::tabulate(code);
    tick()?;
    let mut conditions = conditions::find(code, &tables);
    tick()?;
    let never = implied::shorten(code, &mut conditions);
    tick()?;
    let (mut steps, mut fits, mut arrays) =
        translate::translate(code, &tables, &conditions, &never, &read);
    rebase::cards(&mut steps, &mut arrays, &mut fits);
    let columns = fits.len();
    tick()?;
    // Drop steps, and move others to where they cost less.
    tidy::drop_unread(&mut steps, columns);
    tick()?;
    postpone::into_rare_blocks(&mut steps, columns);
    tick()?;
    postpone::past_readers_of_the_old_value(&mut steps, columns);
    tick()?;
    tidy::share_random_bits(&mut steps);
    let columns = bytes::narrow(&mut steps, &fits);
    tick()?;
    // Register allocation has to know where each loop ends.
    tidy::link_loops(&mut steps);
    tick()?;
    regroup::loops_with_arrays(&mut steps, columns);
    let mut plan = Plan {
        arrays,
        ..registers::assign(steps, columns)
    };
    tick()?;
    if code.ending.is_none() {
        last_turn::mark(&mut plan, &how_often, code.turns);
    }
    fuse::neighbours(&mut plan.steps);
    Ok(plan)
}
