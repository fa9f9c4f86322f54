//! A distribution as a table: a row for each thing that can happen, and a column for each value.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::budget::{Meter, TooBig};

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

    /// These rows, in this order.
    pub fn pick(&self, rows: &[u32]) -> Self {
        Self {
            columns: self
                .columns
                .iter()
                .map(|column| gather(column, rows))
                .collect(),
            chances: gather(&self.chances, rows),
        }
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
        let mut keys = Keys {
            keys: vec![0; self.len()],
            bound: 1,
        };
        for &column in columns {
            keys.add(&self.columns[column]);
        }
        keys.renumber();
        if keys.bound == self.len() as u64 {
            return Ok(());
        }
        let mut firsts = Vec::with_capacity(keys.bound as usize);
        let mut chances = vec![0.0; keys.bound as usize];
        for (row, (&key, &chance)) in keys.keys.iter().zip(&self.chances).enumerate() {
            if key == firsts.len() as u64 {
                firsts.push(row as u32);
            }
            chances[key as usize] += chance;
        }
        for &column in columns {
            self.columns[column] = gather(&self.columns[column], &firsts);
        }
        self.chances = chances;
        Ok(())
    }
}

pub fn gather<T: Copy>(column: &[T], rows: &[u32]) -> Vec<T> {
    rows.iter().map(|&row| column[row as usize]).collect()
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
    fn add(&mut self, column: &[i64]) {
        let (low, high) = extremes(column);
        let offsets = column.iter().map(|&value| value.wrapping_sub(low) as u64);
        match high.abs_diff(low) {
            0 => {}
            range if range < u64::from(u32::MAX) => self.add_digits(offsets, range + 1),
            _ => {
                let mut digits = Self {
                    keys: offsets.collect(),
                    bound: u64::MAX,
                };
                digits.renumber();
                self.add_digits(digits.keys.into_iter(), digits.bound);
            }
        }
    }

    fn add_digits(&mut self, digits: impl Iterator<Item = u64>, base: u64) {
        if self.bound.checked_mul(base).is_none() {
            self.renumber();
        }
        self.bound *= base;
        for (key, digit) in self.keys.iter_mut().zip(digits) {
            *key = key.wrapping_mul(base).wrapping_add(digit);
        }
    }

    /// Numbers the keys from 0 in the order in which they first occur.
    fn renumber(&mut self) {
        let mut count = 0;
        let mut next = || {
            count += 1;
            count - 1
        };
        if self.bound <= 8 * self.keys.len() as u64 + 256 {
            let mut numbers = vec![u32::MAX; self.bound as usize];
            for key in &mut self.keys {
                let number = &mut numbers[*key as usize];
                if *number == u32::MAX {
                    *number = next();
                }
                *key = u64::from(*number);
            }
        } else {
            let mut numbers =
                FxHashMap::with_capacity_and_hasher(self.keys.len() / 2, FxBuildHasher);
            for key in &mut self.keys {
                *key = u64::from(*numbers.entry(*key).or_insert_with(&mut next));
            }
        }
        self.bound = u64::from(count);
    }
}
