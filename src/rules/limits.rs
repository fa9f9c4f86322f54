//! The limits on rule text.

use crate::scenario::Mistake;
use crate::scenario::limits::LARGEST_NUMBER;
pub use crate::scenario::limits::{LAST_NUMBERED_CELL, MOST_MISTAKES, MOST_NESTING, grouped};

/// The largest number either side of 0. That of steps lets a game fit a 16-bit lane.
pub const STEP_NUMBERS: i64 = 30_000;
pub const MEASURE_NUMBERS: i64 = LARGEST_NUMBER;

pub const MOST_DICE: i64 = 1_000;
pub const MOST_FACES: i64 = 10_000;
/// The fuzzer has less, since lowering cannot be cancelled.
#[allow(unexpected_cfgs)]
pub const MOST_INSTRUCTIONS: usize = if cfg!(fuzzing) { 10_000 } else { 1_000_000 };

pub fn too_many_instructions() -> Mistake {
    let limit = grouped(MOST_INSTRUCTIONS as i64);
    Mistake::new(format!(
        "the rule is too big: with its lists written out, \
         it is past the limit of {limit} instructions"
    ))
    .advise("shorten the lists, or put fewer `for` loops inside one another")
}
