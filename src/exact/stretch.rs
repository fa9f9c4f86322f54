//! Solves a *stretch*: a part of a turn, from some values to some others.
//!
//! The dice often depend on only a few of the inputs. They are then solved once for each
//! combination of those, and the other inputs are joined to the outcomes afterwards.

use std::collections::BTreeSet;
use std::ops::Range;

use super::budget::{Meter, Stop, TooBig};
use super::dice::by_origin;
use super::evaluate::Evaluator;
use super::interner::Interner;
use super::plan::Plan;
use super::planner::{ORIGIN, Planner};
use super::rows::{Rows, gather};
use crate::rules::code::{Instruction, Op, Value};

pub struct Stretch {
    dice: Option<SharedDice>,
    /// From the inputs, and what the shared dice show, to the outputs.
    rest: Plan,
    rest_rolls: bool,
}

struct SharedDice {
    /// The places among the inputs of those that the dice depend on.
    reads: Vec<usize>,
    /// For each input, whether the rest of the stretch reads it.
    is_read_after: Vec<bool>,
    plan: Plan,
    known: Interner,
    /// The rows of `outcomes` for each that is known.
    ranges: Vec<Range<usize>>,
    outcomes: Rows,
}

impl Stretch {
    /// `part` is in the planner's order. Any other arithmetic that it needs is done again from the
    /// inputs.
    pub fn plan(
        planner: Planner,
        part: &[&Instruction],
        inputs: &[Value],
        outputs: &[Value],
        meter: &mut Meter,
    ) -> Result<Self, TooBig> {
        meter.spend(part.len() + outputs.len(), 200)?;
        let block = completed(planner, part, inputs, outputs);
        let plan =
            |block: &[Instruction], inputs: &[Value], outputs: &[Value], meter: &mut Meter| {
                let origin = block.iter().any(|one| planner.rolls(one)).then_some(ORIGIN);
                let [inputs, outputs] =
                    [inputs, outputs].map(|values| [origin.as_slice(), values].concat());
                planner.block(block, None, &inputs, &outputs, meter)
            };
        let (is_shared, read) = shared_part(planner, &block, inputs);
        if !is_shared.contains(&true) || read.len() == inputs.len() {
            return Ok(Self {
                dice: None,
                rest: plan(&block, inputs, outputs, meter)?,
                rest_rolls: is_shared.contains(&true),
            });
        }
        let those = |shared: bool| -> Vec<Instruction> {
            let each = block
                .iter()
                .zip(&is_shared)
                .filter(|(_, is)| **is == shared);
            each.map(|(instruction, _)| instruction.clone()).collect()
        };
        let (dice, rest) = (those(true), those(false));
        let wanted = rest.iter().flat_map(|one| planner.reads(one));
        let wanted: BTreeSet<Value> = wanted.chain(outputs.iter().copied()).collect();
        let mut shown: Vec<Value> = dice.iter().flat_map(|one| planner.sets(one)).collect();
        shown.retain(|value| wanted.contains(value));
        Ok(Self {
            dice: Some(SharedDice {
                reads: (0..inputs.len())
                    .filter(|&at| read.contains(&inputs[at]))
                    .collect(),
                is_read_after: inputs.iter().map(|input| wanted.contains(input)).collect(),
                plan: plan(&dice, &read, &shown, meter)?,
                known: Interner::new(read.len()),
                ranges: Vec::new(),
                outcomes: Rows::empty(shown.len()),
            }),
            rest: plan(&rest, &[inputs, &shown].concat(), outputs, meter)?,
            rest_rolls: false,
        })
    }

    /// Takes a column for each input. Gives how many outcomes each row has, and the outcomes in that
    /// order, which may repeat.
    pub fn run(
        &mut self,
        inputs: Vec<Vec<i64>>,
        count: usize,
        meter: &mut Meter,
    ) -> Result<(Vec<usize>, Rows), Stop> {
        let (counts, rows) = match &mut self.dice {
            _ if self.rest_rolls => return solved(&self.rest, inputs, count, meter),
            Some(dice) => dice.joined_to(&inputs, count, meter)?,
            None => (vec![1; count], certain(inputs, count)),
        };
        Ok((counts, Evaluator::new(meter).evaluate(&self.rest, rows)?.0))
    }

    /// How many numbers it holds on to.
    pub fn size(&self) -> usize {
        let dice = self.dice.iter().map(|dice| &dice.outcomes);
        dice.map(|rows| rows.len() * (rows.columns.len() + 1)).sum()
    }
}

fn certain(columns: Vec<Vec<i64>>, count: usize) -> Rows {
    Rows {
        columns,
        chances: vec![1.0; count],
    }
}

/// As [`Stretch::run`], for a plan that rolls dice and so carries each row's origin.
fn solved(
    plan: &Plan,
    mut inputs: Vec<Vec<i64>>,
    count: usize,
    meter: &mut Meter,
) -> Result<(Vec<usize>, Rows), Stop> {
    inputs.insert(0, (0..count as i64).collect());
    let (moves, _) = Evaluator::new(meter).evaluate(plan, certain(inputs, count))?;
    let mut moves = by_origin(moves, count, meter)?;
    let origins = moves.columns.remove(0);
    Ok((
        origins.chunk_by(|a, b| a == b).map(<[i64]>::len).collect(),
        moves,
    ))
}

impl SharedDice {
    fn joined_to(
        &mut self,
        inputs: &[Vec<i64>],
        count: usize,
        meter: &mut Meter,
    ) -> Result<(Vec<usize>, Rows), Stop> {
        let read: Vec<_> = self.reads.iter().map(|&at| inputs[at].clone()).collect();
        let mut numbers = Vec::with_capacity(count);
        self.known.intern(&read, count, &mut numbers, meter)?;
        let fresh: Vec<u32> = (self.ranges.len() as u32..self.known.len() as u32).collect();
        if !fresh.is_empty() {
            let (counts, moves) =
                solved(&self.plan, self.known.columns(&fresh), fresh.len(), meter)?;
            let mut end = self.outcomes.len();
            for count in counts {
                self.ranges.push(end..end + count);
                end += count;
            }
            self.outcomes.append(moves);
        }
        let ranges = numbers
            .iter()
            .map(|&number| self.ranges[number as usize].clone());
        let counts: Vec<usize> = ranges.clone().map(|range| range.len()).collect();
        let (pairs, width) = (
            counts.iter().sum(),
            inputs.len() + self.outcomes.columns.len(),
        );
        meter.check_table_size(pairs, width)?;
        meter.spend(pairs, width + 2)?;
        let mut columns = vec![Vec::new(); width];
        // Long runs are quicker to copy whole, and short ones row by row.
        if pairs < 8 * count {
            let (mut origins, mut outcomes) =
                (Vec::with_capacity(pairs), Vec::with_capacity(pairs));
            for (origin, range) in (0..).zip(ranges) {
                for outcome in range {
                    origins.push(origin);
                    outcomes.push(outcome as u32);
                }
            }
            for at in (0..inputs.len()).filter(|&at| self.is_read_after[at]) {
                columns[at] = gather(&inputs[at], &origins, meter)?;
            }
            let mut rows = self.outcomes.pick(&outcomes, meter)?;
            rows.columns.splice(0..0, columns.drain(..inputs.len()));
            return Ok((counts, rows));
        }
        for (at, input) in inputs
            .iter()
            .enumerate()
            .filter(|(at, _)| self.is_read_after[*at])
        {
            columns[at].reserve(pairs);
            for (&number, &count) in input.iter().zip(&counts) {
                columns[at].extend(std::iter::repeat_n(number, count));
            }
        }
        for (column, shown) in columns[inputs.len()..]
            .iter_mut()
            .zip(&self.outcomes.columns)
        {
            *column = runs(shown, ranges.clone(), pairs);
        }
        let chances = runs(&self.outcomes.chances, ranges, pairs);
        Ok((counts, Rows { columns, chances }))
    }
}

/// These stretches of a column, one after another.
fn runs<T: Copy>(
    column: &[T],
    ranges: impl Iterator<Item = Range<usize>>,
    length: usize,
) -> Vec<T> {
    let mut joined = Vec::with_capacity(length);
    for range in ranges {
        joined.extend(column[range].iter().copied());
    }
    joined
}

/// What the outputs and checks need of a part, after the arithmetic that leads to it from the inputs.
fn completed(
    planner: Planner,
    part: &[&Instruction],
    inputs: &[Value],
    outputs: &[Value],
) -> Vec<Instruction> {
    let mut wanted: BTreeSet<Value> = outputs.iter().copied().collect();
    let mut block: Vec<Instruction> = Vec::new();
    for &instruction in part.iter().rev() {
        if planner.step_back(instruction, &mut wanted) {
            block.push(instruction.clone());
        }
    }
    let mut again = BTreeSet::new();
    while let Some(value) = wanted.pop_last() {
        let op = planner.code.op(value);
        if !inputs.contains(&value) && !matches!(op, Op::Constant(_)) && again.insert(value) {
            wanted.extend(op.operands());
        }
    }
    block.extend(again.into_iter().rev().map(Instruction::Work));
    block.reverse();
    block
}

/// Which instructions go with the dice, and the inputs that they read.
fn shared_part(
    planner: Planner,
    block: &[Instruction],
    inputs: &[Value],
) -> (Vec<bool>, Vec<Value>) {
    let rolls = |instruction: &Instruction| planner.rolls(instruction);
    let Some((first, last)) = block
        .iter()
        .position(rolls)
        .zip(block.iter().rposition(rolls))
    else {
        return (vec![false; block.len()], Vec::new());
    };
    // All between the dice goes with them, so that rows merge there as they otherwise would.
    let (mut is_shared, mut known) = (vec![false; block.len()], BTreeSet::new());
    for (at, instruction) in block.iter().enumerate().take(last + 1).rev() {
        let sets = planner.sets(instruction);
        if at >= first || sets.iter().any(|value| known.contains(value)) {
            is_shared[at] = true;
            known.extend(planner.reads(instruction).into_iter().chain(sets));
        }
    }
    let mut read = inputs.to_vec();
    read.retain(|input| known.contains(input));
    for (instruction, is_shared) in block.iter().zip(&mut is_shared).skip(last + 1) {
        let mut reads = planner.reads(instruction).into_iter();
        *is_shared = reads.all(|value| known.contains(&value));
        if *is_shared {
            known.extend(planner.sets(instruction));
        }
    }
    (is_shared, read)
}

impl Planner<'_> {
    /// Whether it is a roll, or a loop, which may hold one.
    pub fn rolls(self, instruction: &Instruction) -> bool {
        match instruction {
            Instruction::Work(value) => matches!(self.code.op(*value), Op::Roll { .. }),
            other => matches!(other, Instruction::Loop(_)),
        }
    }

    /// Turns the values that are read after an instruction into those that are read from it on.
    /// False if it need not be done.
    pub fn step_back(self, instruction: &Instruction, live: &mut BTreeSet<Value>) -> bool {
        let mut is_needed = !matches!(instruction, Instruction::Work(_));
        for value in self.sets(instruction) {
            is_needed |= live.remove(&value);
        }
        if is_needed {
            live.extend(self.reads(instruction));
        }
        is_needed
    }

    /// Constants are left out.
    fn reads(self, instruction: &Instruction) -> Vec<Value> {
        let mut read: Vec<Value> = match instruction {
            Instruction::Work(value) => self.code.op(*value).operands().collect(),
            Instruction::Check { failed, .. } => vec![*failed],
            Instruction::Loop(inner) => {
                let firsts = self.carries(inner).map(|carry| carry.first);
                firsts.chain(self.read_from_outside(inner)).collect()
            }
            Instruction::Note { .. } => Vec::new(),
        };
        read.retain(|&value| !matches!(self.code.op(value), Op::Constant(_)));
        read
    }

    fn sets(self, instruction: &Instruction) -> Vec<Value> {
        match instruction {
            Instruction::Work(value) => vec![*value],
            Instruction::Loop(inner) => self.carries(inner).map(|carry| carry.value).collect(),
            Instruction::Check { .. } | Instruction::Note { .. } => Vec::new(),
        }
    }
}
