//! Refuses a table with a gap, unless the code shows that no roll falls in it.

use super::Lowering;
use super::builder::NO;
use super::reach::Reach;
use crate::rules::check::TableId;
use crate::rules::code::{Carry, Value};
use crate::scenario::rolls::spell;
use crate::scenario::{Mistake, Span};

/// A look-up in a table that has a gap.
pub struct GappedLookUp {
    table: TableId,
    roll: Value,
    written: Span,
}

impl Lowering<'_> {
    pub fn note_look_up(&mut self, table: TableId, roll: Value, written: &Span) {
        if self.guard != NO && !self.rules.tables[table].gaps.is_empty() {
            self.gapped_look_ups.push(GappedLookUp {
                table,
                roll,
                written: written.clone(),
            });
        }
    }

    /// For a finished turn, whose guesses have held.
    pub fn refuse_rolls_in_gaps(&self, state: &[Carry]) -> Result<(), Mistake> {
        if self.gapped_look_ups.is_empty() {
            return Ok(());
        }
        let rolls = self.gapped_look_ups.iter().map(|look_up| look_up.roll);
        let reach = Reach::of(&self.code, state, rolls);
        for GappedLookUp {
            table,
            roll,
            written,
        } in &self.gapped_look_ups
        {
            let table = &self.rules.tables[*table];
            let Some(&gap) = (table.gaps.iter()).find(|&&gap| reach.may_be_in(*roll, gap)) else {
                continue;
            };
            let (roll, rolls) = (written.excerpt(), spell(gap));
            let (trouble, advice) = match table.gaps.len() {
                1 => (
                    format!("a gap that `{roll}` may fall in"),
                    format!(
                        "add a row \"{rolls}\" = ..., widen the one beside it, or add otherwise = ..."
                    ),
                ),
                gaps => (
                    format!("{gaps} gaps, and `{roll}` may fall in one"),
                    "add otherwise = ... to the table, for every roll that has no row, or fill the gaps".into(),
                ),
            };
            let message = format!(
                "the table `{}` has {trouble}: no row for a roll of {rolls}",
                table.name
            );
            return Err(Mistake::at(written, message).advise(advice));
        }
        Ok(())
    }
}
