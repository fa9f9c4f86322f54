//! Scenarios in, findings out: run, compare, sweep, tune, luck and roll.

pub mod records;
