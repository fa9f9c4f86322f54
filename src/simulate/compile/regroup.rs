//! Picks the loops whose finished games are set aside after each pass.
//!
//! A vector step costs the same however few of its lanes matter, and moving games costs more than
//! it saves. A step on an array is paid for game by game, so around one the moves are worth it.

use crate::simulate::step::{Column, Step};

/// Gives each such outermost loop the columns that move with a game: all that it brings into a pass.
pub fn loops_with_arrays(steps: &mut [Step], columns: usize) {
    let mut is_written = vec![false; columns];
    let mut at = 0;
    while at < steps.len() {
        let last = match steps[at] {
            Step::While { end, .. } => end,
            _ => at,
        };
        let stretch = &mut steps[at..=last];
        if last > at && stretch.iter().any(|step| matches!(step, Step::Array(..))) {
            let mut used: Vec<Column> = Vec::new();
            for step in stretch.iter_mut() {
                step.reads(|column| used.push(*column));
                step.writes(|column| used.push(*column));
            }
            used.retain(|column| is_written[column.index()]);
            used.sort_by_key(|column| column.index());
            used.dedup();
            if let Step::While { regrouped, .. } = &mut stretch[0] {
                *regrouped = used.into();
            }
        }
        for step in stretch {
            step.writes(|column| is_written[column.index()] = true);
        }
        at = last + 1;
    }
}
