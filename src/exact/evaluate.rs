//! Runs a plan on a table. A roll splits rows, a merge joins them, and a formula fills a column.

use std::mem::take;

use super::budget::{Meter, Stop, TooBig};
use super::plan::{Formula, LoopPlan, Operand, Plan, Roll, Step};
use super::remainder::Remainder;
use super::rows::{LEAST_CHANCE, Rows, gather};
use crate::progress::Pacer;
use crate::rules::MOST_FACES;
use crate::rules::code::{Binary, Fault, MOST_LOOP_PASSES};
use crate::rules::scalar::entry_at;

/// An open-ended loop is left once the games still in it have less chance than this.
const NEGLIGIBLE: f64 = 1e-15;

/// Runs a plan once, and counts its loop passes.
pub struct Evaluator<'a, 'm> {
    meter: &'a mut Meter<'m>,
    /// No game has made more passes of counted loops than this.
    pub passes: u64,
}

/// A table, and bounds on the rows that open-ended loops have dropped from it.
pub type Table = (Rows, Remainder);

impl<'a, 'm> Evaluator<'a, 'm> {
    pub fn new(meter: &'a mut Meter<'m>) -> Self {
        Self { meter, passes: 0 }
    }

    /// Takes a column for each of the plan's inputs, and gives one for each output.
    pub fn evaluate(&mut self, plan: &Plan, inputs: Rows) -> Result<Table, Stop> {
        self.meter.check_table_size(inputs.len(), plan.width)?;
        let mut rows = Rows {
            columns: vec![Vec::new(); plan.width],
            chances: inputs.chances,
        };
        for (input, column) in inputs.columns.into_iter().zip(&plan.inputs) {
            if let Some(column) = column {
                rows.columns[*column] = input;
            }
        }
        let mut remainder = Remainder::default();
        for step in &plan.steps {
            remainder.follow(step, self.meter)?;
            match step {
                Step::Work { into, formula } => {
                    self.meter.spend(rows.len(), 1)?;
                    let mut column = take(&mut rows.columns[*into]);
                    work(formula, &rows, &mut column);
                    rows.columns[*into] = column;
                }
                Step::Merge(columns) => rows.merge_on(columns, self.meter)?,
                Step::Roll(roll) => self.roll(roll, &mut rows)?,
                Step::Binomial(binomial) => binomial.split(&mut rows, self.meter)?,
                Step::Loop(loop_plan) if let Some(kept) = &loop_plan.bystanders => {
                    remainder.include(&self.join_loop(loop_plan, kept, &mut rows)?);
                }
                Step::Loop(loop_plan) => {
                    let (after, dropped) =
                        self.repeat(loop_plan, read_out(&mut rows, &loop_plan.entry))?;
                    self.meter.check_table_size(after.len(), plan.width)?;
                    rows.chances = after.chances;
                    for (column, &(_, outside)) in after.columns.into_iter().zip(&loop_plan.exits) {
                        rows.columns[outside] = column;
                    }
                    remainder.include(&dropped.after(loop_plan, plan.width));
                }
                Step::Check { failed, fault } => {
                    self.meter.spend(rows.len(), 1)?;
                    let failed = Reader::new(failed, &rows);
                    if (0..rows.len()).any(|row| failed.at(row) != 0) {
                        return Err(Stop::Fault(Fault {
                            turn: 0,
                            fault: *fault,
                        }));
                    }
                }
            }
        }
        self.meter.spend(rows.len() / 4, plan.outputs.len())?;
        self.meter
            .check_table_size(rows.len(), plan.outputs.len())?;
        Ok((
            read_out(&mut rows, &plan.outputs),
            remainder.read(&plan.outputs),
        ))
    }

    /// Splits each row into one for each face, or for each run of faces that nothing tells apart.
    fn roll(&mut self, roll: &Roll, rows: &mut Rows) -> Result<(), TooBig> {
        let (faces, when) = (
            Reader::new(&roll.faces, rows),
            Reader::new(&roll.when, rows),
        );
        let faces = |row| {
            if when.at(row) == 0 {
                1
            } else {
                faces.at(row).clamp(1, MOST_FACES)
            }
        };
        let cuts: Option<Vec<_>> = roll.cuts.as_ref().map(|cuts| {
            cuts.iter()
                .map(|(cut, offset)| (Reader::new(cut, rows), *offset))
                .collect()
        });
        // Pay for the most rows that can come of it, before making any.
        let most_runs = cuts.as_ref().map_or(usize::MAX, |cuts| cuts.len() + 1);
        let most_rows = (0..rows.len())
            .map(|row| most_runs.min(faces(row) as usize))
            .sum();
        self.meter.check_table_size(most_rows, rows.columns.len())?;
        self.meter
            .spend(rows.len(), 4 + 2 * cuts.as_ref().map_or(0, Vec::len))?;
        self.meter.spend(most_rows, roll.kept.len() + 4)?;

        // Make a row for each run of faces, with its last face standing for them all.
        let mut parents = Vec::with_capacity(most_rows);
        let mut rolled = Vec::with_capacity(most_rows);
        let mut chances = Vec::with_capacity(most_rows);
        let mut ends = Vec::new();
        let mut next_tick = Pacer::CHUNK;
        for (row, &chance) in rows.chances.iter().enumerate() {
            if parents.len() >= next_tick {
                self.meter.tick_rows(Pacer::CHUNK)?;
                next_tick = parents.len() + Pacer::CHUNK;
            }
            let faces = faces(row);
            ends.clear();
            match &cuts {
                Some(cuts) => {
                    let cuts = cuts
                        .iter()
                        .map(|(cut, offset)| cut.at(row).wrapping_add(*offset));
                    ends.extend(cuts.filter(|cut| (1..faces).contains(cut)).chain([faces]));
                    ends.sort_unstable();
                    ends.dedup();
                }
                None => ends.extend(1..=faces),
            }
            let (mut start, per_face) = (0, chance / faces as f64);
            for &end in &ends {
                parents.push(row as u32);
                rolled.push(end);
                chances.push((per_face * (end - start) as f64).max(LEAST_CHANCE));
                start = end;
            }
        }
        // Copy the columns that are still needed from each new row's parent.
        if parents.len() > rows.len() {
            for &column in &roll.kept {
                rows.columns[column] = gather(&rows.columns[column], &parents, self.meter)?;
            }
            rows.chances = chances;
        }
        rows.columns[roll.into] = rolled;
        Ok(())
    }

    /// Runs a loop that reads nothing from outside, and pairs each row with each of its outcomes.
    fn join_loop(
        &mut self,
        loop_plan: &LoopPlan,
        kept: &[usize],
        rows: &mut Rows,
    ) -> Result<Remainder, Stop> {
        let mut one = Rows {
            columns: Vec::new(),
            chances: vec![1.0],
        };
        let (outcomes, dropped) = self.repeat(loop_plan, read_out(&mut one, &loop_plan.entry))?;
        let pairs = rows.len() * outcomes.len();
        self.meter.check_table_size(pairs, rows.columns.len())?;
        self.meter
            .spend(pairs, kept.len() + outcomes.columns.len() + 1)?;
        let dropped = dropped
            .after(loop_plan, rows.columns.len())
            .beside(rows, kept);
        let (own, others): (Vec<u32>, Vec<u32>) = (0..pairs)
            .map(|pair| {
                (
                    (pair / outcomes.len()) as u32,
                    (pair % outcomes.len()) as u32,
                )
            })
            .unzip();
        for &column in kept {
            rows.columns[column] = gather(&rows.columns[column], &own, self.meter)?;
        }
        for (column, &(_, outside)) in outcomes.columns.iter().zip(&loop_plan.exits) {
            rows.columns[outside] = gather(column, &others, self.meter)?;
        }
        let chance = |(&own, &other): (&u32, &u32)| {
            (rows.chances[own as usize] * outcomes.chances[other as usize]).max(LEAST_CHANCE)
        };
        rows.chances = own.iter().zip(&others).map(chance).collect();
        Ok(dropped)
    }

    /// Gives the loop's exits for the games that left it, and its whole table for those dropped.
    fn repeat(&mut self, loop_plan: &LoopPlan, mut rows: Rows) -> Result<Table, Stop> {
        let mut finished = Rows::empty(loop_plan.exits.len());
        let mut merged = 0;
        let mut dropped = Remainder::default();
        let mut before = Rows::default();
        let (read, unread): (Vec<usize>, Vec<usize>) =
            (0..rows.columns.len()).partition(|&column| loop_plan.body.inputs[column].is_some());
        for pass in 0.. {
            self.meter.spend(rows.len(), rows.columns.len() + 8)?;
            // Set aside the games that have left the loop.
            let active = &rows.columns[loop_plan.active];
            let (staying, leaving): (Vec<u32>, Vec<u32>) =
                (0..rows.len() as u32).partition(|&row| active[row as usize] != 0);
            if !leaving.is_empty() {
                for (column, &(inside, _)) in finished.columns.iter_mut().zip(&loop_plan.exits) {
                    column.extend(gather(&rows.columns[inside], &leaving, self.meter)?);
                }
                finished
                    .chances
                    .extend(gather(&rows.chances, &leaving, self.meter)?);
                rows = rows.pick(&staying, self.meter)?;
            }
            if staying.is_empty() {
                break;
            }
            // Merging them only when they have doubled keeps the cost linear.
            if finished.len() > 2 * merged + 1024 {
                finished.merge(self.meter)?;
                merged = finished.len();
                self.meter
                    .check_table_size(merged, finished.columns.len())?;
            }
            // Merge the rest on what a pass reads.
            for &column in &unread {
                rows.columns[column].clear();
            }
            rows.merge_on(&read, self.meter)?;
            // The same rows as a pass ago can lead to nothing new.
            let repeats = loop_plan.open_ended && pass > 0 && rows.columns == before.columns;
            // Drop an unlikely tail, and keep bounds on what it could still do.
            if loop_plan.open_ended && rows.chances.iter().sum::<f64>() < NEGLIGIBLE {
                if !repeats {
                    dropped.include(&Remainder::one_pass_on(&rows, loop_plan, self.meter)?);
                }
                break;
            }
            // Give up on a loop that is past the limit, or surely will be.
            if pass >= MOST_LOOP_PASSES || (repeats && is_stuck(&before, &rows)) {
                return Err(loop_plan
                    .too_long
                    .map_or(Stop::TooBig, |fault| Stop::Fault(Fault { turn: 0, fault })));
            }
            if loop_plan.open_ended {
                before.clone_from(&rows);
            }
            self.meter.extent.passes = self.meter.extent.passes.max(pass);
            self.passes += u64::from(loop_plan.too_long.is_some());
            let (next, dropped_inside) = self.evaluate(&loop_plan.body, rows)?;
            dropped.include(&dropped_inside);
            rows = next;
        }
        finished.merge(self.meter)?;
        dropped.widen_to_fixed_point(loop_plan, self.meter)?;
        Ok((finished, dropped))
    }
}

/// Whether a pass left the chances of the same rows all but unchanged. No later pass changes them
/// by more, so most of these games are still in the loop when it passes the limit.
fn is_stuck(before: &Rows, after: &Rows) -> bool {
    let change: f64 = before
        .chances
        .iter()
        .zip(&after.chances)
        .map(|(before, after)| (before - after).abs())
        .sum();
    change * f64::from(MOST_LOOP_PASSES) < after.chances.iter().sum::<f64>() / 1000.0
}

/// Takes the table apart into a column for each operand.
pub fn read_out(rows: &mut Rows, operands: &[Operand]) -> Rows {
    let mut moved_to = vec![None; rows.columns.len()];
    let mut columns: Vec<Vec<i64>> = Vec::with_capacity(operands.len());
    for operand in operands {
        let column = match *operand {
            Operand::Constant(number) => vec![number; rows.len()],
            Operand::Column(column) => match moved_to[column].replace(columns.len()) {
                Some(earlier) => columns[earlier].clone(),
                None => take(&mut rows.columns[column]),
            },
        };
        columns.push(column);
    }
    Rows {
        columns,
        chances: take(&mut rows.chances),
    }
}

/// Reads a column and a constant alike.
struct Reader<'a> {
    numbers: &'a [i64],
    /// 0 for a constant, so that every row reads its one number with no branch.
    mask: usize,
}

impl<'a> Reader<'a> {
    fn new(operand: &'a Operand, rows: &'a Rows) -> Self {
        match operand {
            Operand::Column(column) => Self {
                numbers: &rows.columns[*column],
                mask: usize::MAX,
            },
            Operand::Constant(number) => Self {
                numbers: std::slice::from_ref(number),
                mask: 0,
            },
        }
    }

    #[inline(always)]
    fn at(&self, row: usize) -> i64 {
        self.numbers[row & self.mask]
    }
}

fn work(formula: &Formula, rows: &Rows, into: &mut Vec<i64>) {
    into.clear();
    match formula {
        // A slice leaves checks out, so it plays on past a broken limit, where any number will do.
        Formula::Binary(binary, a, b) => match binary {
            Binary::Add => combine(*a, *b, rows, into, i64::wrapping_add),
            Binary::Subtract => combine(*a, *b, rows, into, i64::wrapping_sub),
            Binary::Multiply => combine(*a, *b, rows, into, i64::wrapping_mul),
            Binary::Divide => combine(*a, *b, rows, into, |a, b| {
                binary.apply(a.max(-i64::MAX), b.max(-i64::MAX))
            }),
            Binary::Min => combine(*a, *b, rows, into, i64::min),
            Binary::Max => combine(*a, *b, rows, into, i64::max),
            Binary::Equal => combine(*a, *b, rows, into, |a, b| i64::from(a == b)),
            Binary::NotEqual => combine(*a, *b, rows, into, |a, b| i64::from(a != b)),
            Binary::Less => combine(*a, *b, rows, into, |a, b| i64::from(a < b)),
            Binary::AtMost => combine(*a, *b, rows, into, |a, b| i64::from(a <= b)),
        },
        Formula::Select(when, then, otherwise) => {
            let [when, then, otherwise] =
                [when, then, otherwise].map(|operand| Reader::new(operand, rows));
            let pick = |row| {
                std::hint::select_unpredictable(when.at(row) != 0, then.at(row), otherwise.at(row))
            };
            into.extend((0..rows.len()).map(pick));
        }
        Formula::Lookup {
            index,
            first,
            entries,
        } => {
            let index = Reader::new(index, rows);
            into.extend((0..rows.len()).map(|row| entry_at(entries, *first, index.at(row))));
        }
    }
}

fn combine(
    a: Operand,
    b: Operand,
    rows: &Rows,
    into: &mut Vec<i64>,
    apply: impl Fn(i64, i64) -> i64,
) {
    use Operand::{Column, Constant};
    match (a, b) {
        (Column(a), Column(b)) => into.extend(
            rows.columns[a]
                .iter()
                .zip(&rows.columns[b])
                .map(|(&a, &b)| apply(a, b)),
        ),
        (Column(a), Constant(b)) => into.extend(rows.columns[a].iter().map(|&a| apply(a, b))),
        (Constant(a), Column(b)) => into.extend(rows.columns[b].iter().map(|&b| apply(a, b))),
        (Constant(a), Constant(b)) => into.resize(rows.len(), apply(a, b)),
    }
}
