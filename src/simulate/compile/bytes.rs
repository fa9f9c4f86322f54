//! Narrowing: keeps small numbers in bytes, where a step does twice the games at once.
//!
//! A step works in the width of the column that it sets. What it reads from a column of the other
//! width is converted first, and a column stays narrow where that would cost more than it saves.

use rustc_hash::FxHashMap;

use super::tables::byte_lookup;
use crate::simulate::step::{Column, Condition, Formula, Input, Step, Width};

/// What a step saves in bytes, and what a conversion costs, in the same measure.
const STEP: isize = 2;
const CONVERSION: isize = 3;

/// `fits` says which columns hold only numbers that fit a byte. Gives how many columns there now are.
pub fn narrow(steps: &mut Vec<Step>, fits: &[bool]) -> usize {
    let mut is_byte = possible(steps, fits);
    keep_what_pays(steps, &mut is_byte);
    rewrite(steps, &is_byte)
}

/// The columns whose every step has a form in bytes.
fn possible(steps: &mut [Step], fits: &[bool]) -> Vec<bool> {
    let mut is_byte = fits.to_vec();
    let mut copies: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
    for step in steps {
        let mut operands_fit = true;
        step.reads(|column| operands_fit &= fits[column.index()] && !column.is_wide());
        let has_form = match step {
            Step::Set(out, Formula::Copy(Input::Column(from))) => {
                copies.entry(from.index()).or_default().push(out.index());
                true
            }
            Step::Set(_, Formula::Roll { .. }) | Step::Array(..) => true,
            Step::Roll(dice) => dice.iter().all(|(out, _)| fits[out.index()]),
            Step::Set(_, formula) => operands_fit && in_bytes(formula).is_some(),
            _ => false,
        };
        step.writes(|out| is_byte[out.index()] &= has_form && !out.is_wide());
    }
    // A copy costs nothing where it can be made in place, so it keeps the width that it copies.
    let mut narrow: Vec<usize> = (0..is_byte.len()).filter(|&at| !is_byte[at]).collect();
    while let Some(from) = narrow.pop() {
        for out in copies.remove(&from).unwrap_or_default() {
            is_byte[out] = false;
            narrow.push(out);
        }
    }
    is_byte
}

fn of_bytes(mut when: Condition) -> Option<Condition> {
    for test in when.tests() {
        *test = test.of_bytes()?;
    }
    Some(when)
}

fn in_bytes(formula: &Formula) -> Option<Formula> {
    let mut formula = formula.clone();
    match &mut formula {
        Formula::Choose { when, .. } | Formula::Bump { when, .. } => *when = of_bytes(*when)?,
        &mut Formula::Lookup {
            index,
            first,
            last,
            ref entries,
        } => return byte_lookup(index, first, &entries[..=usize::from(last.abs_diff(first))]),
        _ => {}
    }
    Some(formula)
}

/// Whether a step reads its columns as bytes. `None` if it takes them as they come.
fn reads_bytes(step: &Step, is_byte: &[bool]) -> Option<bool> {
    match *step {
        Step::Set(_, Formula::Copy(_) | Formula::Roll { .. }) => None,
        Step::Set(out, _) => Some(is_byte[out.index()]),
        Step::Check { failed, .. } => {
            let mut all_bytes = of_bytes(failed).is_some();
            step.clone()
                .reads(|column| all_bytes &= is_byte[column.index()]);
            Some(all_bytes)
        }
        Step::SetWide(..) | Step::Note { .. } => Some(false),
        _ => None,
    }
}

/// Columns that steps link form a group, which stays narrow unless bytes pay for it as a whole.
fn keep_what_pays(steps: &mut [Step], is_byte: &mut [bool]) {
    let mut groups = Groups((0..is_byte.len()).collect());
    let (mut gains, mut is_converted) = (vec![0; is_byte.len()], vec![false; is_byte.len()]);
    for step in steps {
        let (wanted, mut set) = (reads_bytes(step, is_byte), None);
        step.writes(|out| {
            if is_byte[out.index()] {
                groups.join(*set.get_or_insert(out.index()), out.index());
            }
        });
        let is_copy = matches!(step, Step::Set(_, Formula::Copy(_)));
        if let (Some(out), Some(_)) = (set, wanted) {
            gains[out] += STEP;
        }
        if wanted.is_none() && !is_copy {
            continue;
        }
        step.reads(|column| match (set, is_byte[column.index()]) {
            (Some(out), true) => groups.join(out, column.index()),
            (None, is_byte) if !is_byte || wanted == Some(true) => {}
            (set, _) => {
                if !std::mem::replace(&mut is_converted[column.index()], true) {
                    gains[set.unwrap_or(column.index())] -= CONVERSION;
                }
            }
        });
    }
    let mut totals = vec![0; gains.len()];
    for (column, gain) in gains.into_iter().enumerate() {
        totals[groups.of(column)] += gain;
    }
    for (column, is_byte) in is_byte.iter_mut().enumerate() {
        *is_byte &= totals[groups.of(column)] >= 0;
    }
}

/// Union-find: for each column, one that is nearer the head of its group.
struct Groups(Vec<usize>);

impl Groups {
    fn of(&mut self, mut column: usize) -> usize {
        while self.0[column] != column {
            self.0[column] = self.0[self.0[column]];
            column = self.0[column];
        }
        column
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.of(a), self.of(b));
        self.0[a.max(b)] = a.min(b);
    }
}

fn rewrite(steps: &mut Vec<Step>, is_byte: &[bool]) -> usize {
    let width = |is_byte| if is_byte { Width::Byte } else { Width::Narrow };
    let resize = |column: &mut Column| {
        if is_byte[column.index()] {
            column.width = Width::Byte;
        }
    };
    let mut columns = is_byte.len();
    // Each column's copy in the other width, while that still holds the same.
    let mut converted: FxHashMap<usize, Column> = FxHashMap::default();
    for mut step in std::mem::take(steps) {
        let wanted = reads_bytes(&step, is_byte).map(width);
        step.reads(|column| {
            resize(column);
            if let Some(wanted) = wanted.filter(|&it| !column.is_wide() && it != column.width) {
                *column = *converted.entry(column.index()).or_insert_with(|| {
                    let copy = Column::new(columns, wanted);
                    columns += 1;
                    steps.push(Step::Set(copy, Formula::Copy(Input::Column(*column))));
                    copy
                });
            }
        });
        step.writes(|out| {
            resize(out);
            converted.remove(&out.index());
        });
        match &mut step {
            Step::Set(out, formula) if out.is_byte() => {
                *formula = in_bytes(formula).expect("it was found to have that form");
            }
            Step::Check { failed, .. } if wanted == Some(Width::Byte) => {
                *failed = of_bytes(*failed).expect("it was found to have that form");
            }
            Step::EachTurn | Step::While { .. } | Step::Repeat { .. } => converted.clear(),
            _ => {}
        }
        steps.push(step);
    }
    columns
}
