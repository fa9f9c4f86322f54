//! The limits on rule text.

use crate::scenario::Mistake;

/// The largest number either side of 0. That of steps lets a game fit a 16-bit lane.
pub const STEP_NUMBERS: i64 = 30_000;
pub const MEASURE_NUMBERS: i64 = 2_000_000_000;

pub const MOST_DICE: i64 = 1_000;
pub const MOST_FACES: i64 = 10_000;
pub const LAST_NUMBERED_CELL: i64 = 100;
pub const DEEPEST_NESTING: usize = 64;
pub const MOST_INSTRUCTIONS: usize = 1_000_000;

/// Past this many, more mistakes would only bury the first ones.
pub const MOST_MISTAKES: usize = 20;

/// 30,000 for 30000.
pub fn grouped(limit: i64) -> String {
    if limit < 1000 { limit.to_string() } else { format!("{},{:03}", grouped(limit / 1000), limit % 1000) }
}

pub fn too_many_instructions() -> Mistake {
    let limit = grouped(MOST_INSTRUCTIONS as i64);
    Mistake::new(format!(
        "the rule is too big: with its lists written out, it is past the limit of {limit} instructions"
    ))
    .advise("shorten the lists, or put fewer `for` loops inside one another")
}
