//! Follows the *remainder*, the games that an open-ended loop drops, as bounds on each column.
//!
//! Their chance is too small to change a figure, but they decide whether "never" is true. If they
//! can only end as some other game did, nothing that can happen has been lost.

use super::bounds::{ANY, combine, hull, spanning};
use super::budget::{Meter, TooBig};
use super::plan::{Formula, LoopPlan, Operand, Plan, Step};
use super::rows::Rows;
use crate::rules::code::Bounds;

/// `None` if no game was dropped.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Remainder(Option<Vec<Bounds>>);

impl Remainder {
    /// For rows that are dropped as they are about to make another pass.
    pub fn one_pass_on(
        rows: &Rows,
        loop_plan: &LoopPlan,
        meter: &mut Meter,
    ) -> Result<Self, TooBig> {
        let bounds = rows.columns.iter().map(|column| spanning(column));
        Ok(Self(Some(through(
            &loop_plan.body,
            &bounds.collect::<Vec<_>>(),
            meter,
        )?)))
    }

    pub fn bounds(&self) -> Option<&[Bounds]> {
        self.0.as_deref()
    }

    pub fn include(&mut self, other: &Self) {
        match (&mut self.0, &other.0) {
            (Some(own), Some(other)) => {
                for (own, other) in own.iter_mut().zip(other) {
                    *own = hull(*own, *other);
                }
            }
            (None, Some(other)) => self.0 = Some(other.clone()),
            (_, None) => {}
        }
    }

    pub fn read(&self, operands: &[Operand]) -> Self {
        Self(self.0.as_ref().map(|columns| {
            operands
                .iter()
                .map(|&operand| read(columns, operand))
                .collect()
        }))
    }

    /// Applies a step to the bounds.
    pub fn follow(&mut self, step: &Step, meter: &mut Meter) -> Result<(), TooBig> {
        let Some(columns) = &mut self.0 else {
            return Ok(());
        };
        meter.spend(0, 1)?;
        match step {
            Step::Work { into, formula } => columns[*into] = work(formula, columns),
            Step::Roll(roll) => {
                columns[roll.into] = Bounds {
                    low: 1,
                    high: read(columns, roll.faces).high.max(1),
                }
            }
            Step::Binomial(binomial) => {
                columns[binomial.into] = Bounds {
                    low: 0,
                    high: read(columns, binomial.dice).high.max(0),
                }
            }
            Step::Loop(loop_plan) => {
                let width = columns.len();
                let mut inside = self.read(&loop_plan.entry);
                inside.widen_to_fixed_point(loop_plan, meter)?;
                let (before, mut after) = (self.clone(), inside.after(loop_plan, width));
                if let (Some(before), Some(after)) = (before.0, &mut after.0) {
                    for &column in loop_plan.bystanders.iter().flatten() {
                        after[column] = before[column];
                    }
                }
                *self = after;
            }
            Step::Merge(_) | Step::Check { .. } => {}
        }
        Ok(())
    }

    /// Widens the bounds of a loop's table until they hold after any number of passes.
    pub fn widen_to_fixed_point(
        &mut self,
        loop_plan: &LoopPlan,
        meter: &mut Meter,
    ) -> Result<(), TooBig> {
        let Some(columns) = &mut self.0 else {
            return Ok(());
        };
        loop {
            let before = columns.clone();
            let after = through(&loop_plan.body, &before, meter)?;
            // A bound that moves jumps straight to the code's own, so this soon ends.
            for ((own, next), limit) in columns.iter_mut().zip(after).zip(&loop_plan.bounds) {
                own.low = if next.low < own.low {
                    own.low.min(limit.low)
                } else {
                    own.low
                };
                own.high = if next.high > own.high {
                    own.high.max(limit.high)
                } else {
                    own.high
                };
            }
            if *columns == before {
                return Ok(());
            }
        }
    }

    /// With the bounds that these rows have in some columns.
    pub fn beside(mut self, rows: &Rows, kept: &[usize]) -> Self {
        if let Some(columns) = &mut self.0 {
            for &column in kept {
                columns[column] = spanning(&rows.columns[column]);
            }
        }
        self
    }

    /// From a loop's table to the table outside it.
    pub fn after(&self, loop_plan: &LoopPlan, width: usize) -> Self {
        Self(self.0.as_ref().map(|inside| {
            let mut outside = vec![ANY; width];
            for &(from, to) in &loop_plan.exits {
                outside[to] = inside[from];
            }
            outside
        }))
    }
}

/// Bounds on a plan's outputs, from bounds on its inputs.
fn through(plan: &Plan, inputs: &[Bounds], meter: &mut Meter) -> Result<Vec<Bounds>, TooBig> {
    let mut columns = vec![ANY; plan.width];
    for (&input, column) in inputs.iter().zip(&plan.inputs) {
        if let Some(column) = *column {
            columns[column] = input;
        }
    }
    let mut remainder = Remainder(Some(columns));
    for step in &plan.steps {
        remainder.follow(step, meter)?;
    }
    Ok(remainder.read(&plan.outputs).0.unwrap_or_default())
}

fn read(columns: &[Bounds], operand: Operand) -> Bounds {
    match operand {
        Operand::Column(column) => columns[column],
        Operand::Constant(number) => Bounds {
            low: number,
            high: number,
        },
    }
}

fn work(formula: &Formula, columns: &[Bounds]) -> Bounds {
    let read = |operand: &Operand| read(columns, *operand);
    match formula {
        Formula::Binary(binary, a, b) => combine(*binary, read(a), read(b)),
        Formula::Select(when, then, otherwise) => match read(when) {
            Bounds { high: 0, .. } => read(otherwise),
            Bounds { low: 1, .. } => read(then),
            _ => hull(read(then), read(otherwise)),
        },
        Formula::Lookup {
            index,
            first,
            entries,
        } => {
            let row = |index: i64| {
                index
                    .saturating_sub(*first)
                    .clamp(0, entries.len() as i64 - 1) as usize
            };
            spanning(&entries[row(read(index).low)..=row(read(index).high)])
        }
    }
}
