//! A distribution as a table: a row for each thing that can happen, and a column for each value.

use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::budget::{Meter, TooBig};
use crate::progress::Pacer;

/// No chance is kept below this, so the product of two never underflows to a false "never".
pub const LEAST_CHANCE: f64 = 1e-150;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Rows {
    pub columns: Vec<Vec<i64>>,
    pub chances: Vec<f64>,
}

impl Rows {
    pub fn empty(columns: usize) -> Self {
        Self {
            columns: vec![Vec::new(); columns],
            chances: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.chances.len()
    }

    pub fn row(&self, row: usize) -> Vec<i64> {
        self.columns.iter().map(|column| column[row]).collect()
    }

    pub fn append(&mut self, other: Self) {
        for (own, more) in self.columns.iter_mut().zip(other.columns) {
            own.extend(more);
        }
        self.chances.extend(other.chances);
    }

    /// These rows, in this order.
    pub fn pick(&self, rows: &[u32], meter: &Meter) -> Result<Self, TooBig> {
        let mut columns = Vec::with_capacity(self.columns.len());
        for column in &self.columns {
            columns.push(gather(column, rows, meter)?);
        }
        Ok(Self {
            columns,
            chances: gather(&self.chances, rows, meter)?,
        })
    }

    /// The numbers of these rows, ordered by the first column, then by the second, and so on.
    pub fn sorted(
        &self,
        rows: impl Iterator<Item = u32>,
        meter: &Meter,
    ) -> Result<Vec<u32>, TooBig> {
        let (first, others) = self.columns.split_first().expect("a question has a value");
        let compare = |&(a_first, a): &(i64, u32), &(b_first, b): &(i64, u32)| {
            let values = |row: u32| others.iter().map(move |column| column[row as usize]);
            a_first.cmp(&b_first).then_with(|| values(a).cmp(values(b)))
        };
        let mut keyed: Vec<_> = rows.map(|row| (first[row as usize], row)).collect();
        // One sort of a million rows could not be cancelled, so this is a merge sort over short
        // runs.
        for run in keyed.chunks_mut(Pacer::CHUNK) {
            meter.tick_rows(run.len())?;
            run.sort_unstable_by(compare);
        }
        let mut run_length = Pacer::CHUNK;
        while run_length < keyed.len() {
            let mut merged = Vec::with_capacity(keyed.len());
            for pair in keyed.chunks(2 * run_length) {
                let (mut left, mut right) = pair.split_at(run_length.min(pair.len()));
                while let (Some(a), Some(b)) = (left.first(), right.first()) {
                    meter.tick_rows(1)?;
                    let lower = if compare(a, b).is_le() {
                        &mut left
                    } else {
                        &mut right
                    };
                    merged.extend(lower.split_off_first());
                }
                merged.extend_from_slice(left);
                merged.extend_from_slice(right);
            }
            (keyed, run_length) = (merged, 2 * run_length);
        }
        Ok(keyed.into_iter().map(|(_, row)| row).collect())
    }

    pub fn merge(&mut self, meter: &mut Meter) -> Result<(), TooBig> {
        self.merge_on(&(0..self.columns.len()).collect::<Vec<_>>(), meter)
    }

    /// Makes one row of all that agree in these columns, where the first of them stood.
    /// The other columns are meaningless afterwards.
    pub fn merge_on(&mut self, columns: &[usize], meter: &mut Meter) -> Result<(), TooBig> {
        if self.len() < 2 {
            return Ok(());
        }
        meter.spend(self.len(), 3 * columns.len() + 8)?;
        // Number the distinct rows. If all are distinct, nothing merges.
        let mut keys = Keys {
            keys: vec![0; self.len()],
            bound: 1,
        };
        for &column in columns {
            keys.add(&self.columns[column], meter)?;
        }
        keys.renumber(meter)?;
        meter.most_merged = meter.most_merged.max(keys.bound as usize);
        if keys.bound == self.len() as u64 {
            return Ok(());
        }
        // Add up the chances for each number, and keep the first row that has it.
        let mut firsts = Vec::with_capacity(keys.bound as usize);
        let mut chances = vec![0.0; keys.bound as usize];
        for rows in chunks(self.len()) {
            meter.tick_rows(rows.len())?;
            let pairs = keys.keys[rows.clone()]
                .iter()
                .zip(&self.chances[rows.clone()]);
            for (row, (&key, &chance)) in rows.zip(pairs) {
                if key == firsts.len() as u64 {
                    firsts.push(row as u32);
                }
                chances[key as usize] += chance;
            }
        }
        for &column in columns {
            self.columns[column] = gather(&self.columns[column], &firsts, meter)?;
        }
        self.chances = chances;
        Ok(())
    }
}

/// The numbers of so many rows, in runs that are short enough to go between two ticks.
pub fn chunks(rows: usize) -> impl Iterator<Item = Range<usize>> {
    (0..rows)
        .step_by(Pacer::CHUNK)
        .map(move |start| start..rows.min(start + Pacer::CHUNK))
}

/// These rows of a column, in this order.
pub fn gather<T: Copy>(column: &[T], rows: &[u32], meter: &Meter) -> Result<Vec<T>, TooBig> {
    let mut gathered = Vec::with_capacity(rows.len());
    for rows in rows.chunks(Pacer::CHUNK) {
        meter.tick_rows(rows.len())?;
        gathered.extend(rows.iter().map(|&row| column[row as usize]));
    }
    Ok(gathered)
}

/// The lowest and highest of some numbers.
pub fn extremes(column: &[i64]) -> (i64, i64) {
    column
        .iter()
        .fold((i64::MAX, i64::MIN), |(low, high), &value| {
            (low.min(value), high.max(value))
        })
}

/// One number below `bound` for each row, equal where the columns added so far are.
struct Keys {
    keys: Vec<u64>,
    bound: u64,
}

impl Keys {
    fn add(&mut self, column: &[i64], meter: &Meter) -> Result<(), TooBig> {
        meter.tick_rows(column.len())?;
        // A column is one more digit of each key. Values that lie far apart are numbered first.
        let (low, high) = extremes(column);
        let offsets = column.iter().map(|&value| value.wrapping_sub(low) as u64);
        match high.abs_diff(low) {
            0 => Ok(()),
            range if range < u64::from(u32::MAX) => self.add_digits(offsets, range + 1, meter),
            _ => {
                let mut digits = Self {
                    keys: offsets.collect(),
                    bound: u64::MAX,
                };
                digits.renumber(meter)?;
                self.add_digits(digits.keys.into_iter(), digits.bound, meter)
            }
        }
    }

    fn add_digits(
        &mut self,
        digits: impl Iterator<Item = u64>,
        base: u64,
        meter: &Meter,
    ) -> Result<(), TooBig> {
        // Renumbering brings the keys below the number of rows, which makes room.
        if self.bound.checked_mul(base).is_none() {
            self.renumber(meter)?;
        }
        self.bound *= base;
        for (key, digit) in self.keys.iter_mut().zip(digits) {
            *key = key.wrapping_mul(base).wrapping_add(digit);
        }
        Ok(())
    }

    /// Numbers the keys from 0 in the order in which they first occur.
    fn renumber(&mut self, meter: &Meter) -> Result<(), TooBig> {
        let mut count = 0;
        let mut next = || {
            count += 1;
            count - 1
        };
        // An array is quicker than a hash map, unless it would be mostly empty.
        if self.bound <= 8 * self.keys.len() as u64 + 256 {
            let mut numbers = vec![u32::MAX; self.bound as usize];
            for keys in self.keys.chunks_mut(Pacer::CHUNK) {
                meter.tick_rows(keys.len())?;
                for key in keys {
                    let number = &mut numbers[*key as usize];
                    if *number == u32::MAX {
                        *number = next();
                    }
                    *key = u64::from(*number);
                }
            }
        } else {
            let mut numbers =
                FxHashMap::with_capacity_and_hasher(self.keys.len() / 2, FxBuildHasher);
            for keys in self.keys.chunks_mut(Pacer::CHUNK) {
                meter.tick_rows(keys.len())?;
                meter.make_room(&mut numbers, keys.len())?;
                for key in keys {
                    *key = u64::from(*numbers.entry(*key).or_insert_with(&mut next));
                }
            }
        }
        self.bound = u64::from(count);
        Ok(())
    }
}
