//! How large a scenario may be, apart from its rule text.

pub const MOST_FILE_BYTES: usize = 4 * 1024 * 1024;
pub const MOST_CASES: usize = 100_000;
pub const MOST_NESTING: usize = 64;
pub const MOST_ZONES: usize = 64;
pub const MOST_SIDES_IN_A_BATTLE: usize = 16;
pub const MOST_UNITS: i64 = 1_000;
pub const MOST_CARDS: i64 = 1_000;
pub const MOST_TURNS: i64 = 10_000;
pub const LARGEST_NUMBER: i64 = 2_000_000_000;
pub const LAST_NUMBERED_CELL: i64 = 100;

/// More than a file can spell out. Only tables inside rows such as `"1, 3"`, which multiply, get
/// this far.
pub const MOST_TABLE_ROWS: usize = MOST_FILE_BYTES / 2;

/// Summed over a file's cases, which are checked together: a large table and many variants could
/// fill any memory.
pub const MOST_VALUES: usize = 10_000_000;

/// Nobody reads further, and a search for near spellings is not free.
pub const MOST_MISTAKES: usize = 20;

/// A limit as a message writes it: -30,000.
pub fn grouped(number: i64) -> String {
    let sign = if number < 0 { "-" } else { "" };
    format!("{sign}{}", crate::text::count(number.unsigned_abs()))
}
