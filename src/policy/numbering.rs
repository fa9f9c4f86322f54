//! Numbers the situations of a point, from 0 in the order of meeting.
//!
//! Where the values' bounds allow, a situation is one whole number, with a digit for each value.
//! Once enough of those numbers have been met, an array takes over from the hash map.

use rustc_hash::FxHashMap;

use crate::exact::parts::{Interner, Meter, TooBig, gather};
use crate::rules::code::Bounds;

/// An array is used once it would have no more than this many places for each situation.
const EMPTIEST: u64 = 24;
const UNMET: u32 = 0;

pub enum Numbering {
    Packed(Packed),
    Wide(Interner),
}

pub struct Packed {
    /// The lowest number of each value, and how many it can have.
    digits: Vec<(i64, u64)>,
    possible: u64,
    keys: Vec<u64>,
    /// Each holds one more than a key's number. Only one is in use.
    map: FxHashMap<u64, u32>,
    array: Vec<u32>,
}

impl Numbering {
    pub fn new(bounds: impl Iterator<Item = Bounds>) -> Self {
        let digit = |Bounds { low, high }| (low, high.abs_diff(low).saturating_add(1));
        let digits: Vec<_> = bounds.map(digit).collect();
        let possible = digits
            .iter()
            .try_fold(1u64, |all, digit| all.checked_mul(digit.1));
        match possible {
            None => Self::Wide(Interner::new(digits.len())),
            Some(possible) => Self::Packed(Packed {
                digits,
                possible,
                keys: Vec::new(),
                map: FxHashMap::default(),
                array: Vec::new(),
            }),
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Packed(packed) => packed.keys.len(),
            Self::Wide(interner) => interner.len(),
        }
    }

    /// About how many bytes it takes, where a situation has so many values.
    pub fn bytes(&self, values: usize) -> usize {
        match self {
            Self::Packed(packed) => {
                8 * packed.keys.len() + 36 * packed.map.len() + 4 * packed.array.len()
            }
            Self::Wide(interner) => interner.len() * (60 + 16 * values),
        }
    }

    /// The situations with these numbers, as columns.
    pub fn columns(&self, numbers: &[u32]) -> Vec<Vec<i64>> {
        let packed = match self {
            Self::Wide(interner) => return interner.columns(numbers),
            Self::Packed(packed) => packed,
        };
        let mut keys: Vec<u64> = numbers
            .iter()
            .map(|&number| packed.keys[number as usize])
            .collect();
        let column = |&(low, radix): &(i64, u64)| {
            let last_digit = |key: &mut u64| {
                let digit = *key % radix;
                *key /= radix;
                low.wrapping_add_unsigned(digit)
            };
            keys.iter_mut().map(last_digit).collect()
        };
        packed.digits.iter().map(column).collect()
    }

    /// The number of each of these rows of a table.
    pub fn numbers(
        &mut self,
        columns: &[&[i64]],
        rows: &[u32],
        meter: &mut Meter,
    ) -> Result<Vec<u32>, TooBig> {
        let mut numbers = Vec::with_capacity(rows.len());
        if let Self::Packed(packed) = self {
            meter.spend(rows.len(), columns.len() + 12)?;
            if let Some(keys) = packed.keys_of(columns, rows) {
                packed.make_room(rows.len(), meter)?;
                numbers.extend(rows.iter().map(|&row| packed.number(keys[row as usize])));
                return Ok(numbers);
            }
            // Only a game that has failed a check leaves its bounds.
            let known: Vec<u32> = (0..packed.keys.len() as u32).collect();
            let mut interner = Interner::new(columns.len());
            interner.intern(&self.columns(&known), known.len(), &mut Vec::new(), meter)?;
            *self = Self::Wide(interner);
        }
        if let Self::Wide(interner) = self {
            let columns = columns.iter().map(|column| gather(column, rows, meter));
            let columns = columns.collect::<Result<Vec<_>, _>>()?;
            interner.intern(&columns, rows.len(), &mut numbers, meter)?;
        }
        Ok(numbers)
    }
}

impl Packed {
    /// One for every row up to the last of these. `None` if a value is out of its bounds.
    fn keys_of(&self, columns: &[&[i64]], rows: &[u32]) -> Option<Vec<u64>> {
        let mut keys = vec![0u64; rows.last().map_or(0, |&last| last as usize + 1)];
        let mut highest_bits = 0;
        for (column, &(low, radix)) in columns.iter().zip(&self.digits).rev() {
            for (key, number) in keys.iter_mut().zip(*column) {
                let digit = number.wrapping_sub(low) as u64;
                *key = key.wrapping_mul(radix).wrapping_add(digit);
                highest_bits |= digit | (radix - 1).wrapping_sub(digit);
            }
        }
        (highest_bits >> 63 == 0).then_some(keys)
    }

    fn make_room(&mut self, more: usize, meter: &Meter) -> Result<(), TooBig> {
        let is_full_enough = self.possible / EMPTIEST <= (self.keys.len() + more) as u64;
        if self.array.is_empty() && is_full_enough {
            meter.tick_rows(self.keys.len())?;
            (self.array, self.map) = (vec![UNMET; self.possible as usize], FxHashMap::default());
            for (&key, number) in self.keys.iter().zip(1..) {
                self.array[key as usize] = number;
            }
        }
        meter.make_room(&mut self.map, more)
    }

    fn number(&mut self, key: u64) -> u32 {
        let place = if self.array.is_empty() {
            self.map.entry(key).or_insert(UNMET)
        } else {
            &mut self.array[key as usize]
        };
        if *place == UNMET {
            self.keys.push(key);
            *place = self.keys.len() as u32;
        }
        *place - 1
    }
}
