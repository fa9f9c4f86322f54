//! Marks the steps that only the figures of a whole game need, so that other turns can skip them.

use rustc_hash::FxHashSet;

use crate::rules::code::Per;
use crate::simulate::step::{Column, Formula, Plan, Step};

/// `how_often` is for each column that is read.
pub fn mark(plan: &mut Plan, how_often: &[Per], turns: u32) {
    let mut needed: FxHashSet<Column> = plan.lasting.iter().copied().collect();
    // Going backwards from the end of the turn, as far as its last loop.
    for step in plan.steps.iter_mut().rev().skip(1) {
        match step {
            Step::EachTurn | Step::Repeat { .. } => return,
            Step::Read(columns) => {
                let read = columns
                    .iter()
                    .zip(how_often)
                    .filter(|(_, per)| **per == Per::Turn);
                needed.extend(read.map(|(column, _)| column));
            }
            // Dice are rolled in any case, so that they fall the same.
            Step::Set(out, formula)
                if !needed.contains(out) && !matches!(formula, Formula::Roll { .. }) =>
            {
                *step = Step::SetInTurn(turns, *out, formula.clone());
            }
            _ => {
                step.writes(|out| _ = needed.remove(out));
                step.reads(|column| _ = needed.insert(*column));
            }
        }
    }
}
