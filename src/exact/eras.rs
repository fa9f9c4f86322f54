//! Splits a game into *eras*: runs of turns in which the rule behaves alike.
//!
//! A rule that never reads `turn` has one era. One that tests `turn > 12` has two.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::budget::{Meter, TooBig};
use super::slice::{Slice, Slicer};
use crate::rules::code::{Op, Value};
use crate::rules::scalar::work_out;

/// A run of turns that the rule cannot tell apart, so a state has the same moves in each.
pub type Era = Range<u32>;

/// Splits the game wherever something that the slice makes of the turn's number changes.
pub fn eras(
    slicer: &Slicer,
    slice: &Slice,
    wanted: &[Value],
    meter: &mut Meter,
) -> Result<Vec<Era>, TooBig> {
    let code = slicer.code;
    let whole_game = 1..code.turns + 1;
    if !slice
        .values
        .iter()
        .any(|&value| *code.op(value) == Op::Turn)
    {
        return Ok(vec![whole_game]);
    }
    // The values that come from the turn's number and constants alone, and those that others read.
    let mut index_of = FxHashMap::default();
    let mut timed = Vec::new();
    let mut read = wanted.to_vec();
    for &value in &slice.values {
        let op = code.op(value);
        if !matches!(op, Op::Roll { .. } | Op::Carried)
            && op.operands().all(|a| index_of.contains_key(&a))
        {
            index_of.insert(value, timed.len());
            timed.push(op);
        } else {
            read.extend(slicer.sources(value));
        }
    }
    let mut read: Vec<usize> = read
        .iter()
        .filter_map(|value| index_of.get(value).copied())
        .collect();
    read.sort_unstable();
    read.dedup();
    meter.spend(code.turns as usize, 8 * timed.len())?;

    // Work those values out for each turn. A new era starts where one that is read changes.
    let mut eras: Vec<Era> = Vec::new();
    let mut before: Vec<i64> = Vec::new();
    for turn in whole_game {
        meter.tick_rows(timed.len())?;
        let mut numbers: Vec<i64> = Vec::with_capacity(timed.len());
        for op in &timed {
            let number = work_out(op, |value| numbers[index_of[&value]]);
            numbers.push(number.unwrap_or(turn.into()));
        }
        match eras.last_mut() {
            Some(era) if read.iter().all(|&index| numbers[index] == before[index]) => era.end += 1,
            _ => eras.push(turn..turn + 1),
        }
        before = numbers;
    }
    Ok(eras)
}
