//! Interns states: gives each distinct one a lasting number, from 0 in the order of meeting.

use rustc_hash::FxHashMap;

use super::budget::{Meter, TooBig};
use crate::progress::Pacer;

/// The number of a state.
pub type StateId = u32;

pub struct Interner {
    width: usize,
    /// Each state's values, one state after another.
    values: Vec<i64>,
    /// The states whose values are small enough to be packed into one key.
    packed: FxHashMap<u64, StateId>,
    others: FxHashMap<Box<[i64]>, StateId>,
}

impl Interner {
    pub fn new(width: usize) -> Self {
        Self {
            width,
            values: Vec::new(),
            packed: FxHashMap::default(),
            others: FxHashMap::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.packed.len() + self.others.len()
    }

    /// Adds the number of each of `rows` states, which are given as columns, to `numbers`.
    pub fn intern(
        &mut self,
        columns: &[Vec<i64>],
        rows: usize,
        numbers: &mut Vec<StateId>,
        meter: &mut Meter,
    ) -> Result<(), TooBig> {
        meter.spend(rows, self.width + 12)?;
        // Pack each state into one key, with an equal share of bits for each value. A value that
        // does not fit leaves bits in the row's spill.
        let bits = (u64::BITS / self.width.max(2) as u32).min(31);
        let middle = (1 << bits) / 2;
        let (mut keys, mut spills) = (vec![0; rows], vec![0; rows]);
        for column in columns {
            meter.tick_rows(rows)?;
            for ((key, spill), value) in keys.iter_mut().zip(&mut spills).zip(column) {
                let digit = value.wrapping_add(middle) as u64;
                *key = *key << bits | digit;
                *spill |= digit >> bits;
            }
        }
        // Look each state up: by its key if it fits, or else by all its values.
        let mut state = Vec::new();
        for (row, (key, spill)) in keys.into_iter().zip(spills).enumerate() {
            if row % Pacer::CHUNK == 0 {
                let coming = Pacer::CHUNK.min(rows - row);
                meter.tick_rows(coming)?;
                meter.make_room(&mut self.packed, coming)?;
                meter.make_room(&mut self.others, coming)?;
            }
            let (fresh, values) = (
                self.len() as StateId,
                columns.iter().map(|column| column[row]),
            );
            let number = if spill == 0 {
                *self.packed.entry(key).or_insert(fresh)
            } else {
                state.clear();
                state.extend(values.clone());
                self.others
                    .get(&state[..])
                    .copied()
                    .unwrap_or_else(|| *self.others.entry(state[..].into()).or_insert(fresh))
            };
            if number == fresh {
                self.values.extend(values);
            }
            numbers.push(number);
        }
        meter.check_state_count(self.len(), self.width)
    }

    /// The states with these numbers, as columns.
    pub fn columns(&self, numbers: &[StateId]) -> Vec<Vec<i64>> {
        let column = |at| {
            numbers
                .iter()
                .map(|&number| self.values[number as usize * self.width + at])
                .collect()
        };
        (0..self.width).map(column).collect()
    }
}
