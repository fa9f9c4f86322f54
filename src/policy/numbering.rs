//! Numbers the situations of a point, from 0 in the order of meeting.
//!
//! Where the values' bounds allow, a situation is one whole number, with a digit for each value. The
//! latest value is the last digit, so that the outcomes of one roll lie close together.
//! Once enough of those numbers have been met, an array takes over from the hash map.

use rustc_hash::FxHashMap;

use crate::exact::parts::{Interner, Meter, TooBig, gather};
use crate::rules::code::Bounds;

/// An array is used once it would have no more than this many places for each situation.
const EMPTIEST: usize = 32;
const UNMET: u32 = 0;

pub enum Numbering {
    Packed(Packed),
    Wide(Interner),
}

pub struct Packed {
    /// The lowest number of each value, and how many it can have.
    digits: Vec<(i64, u32)>,
    possible: u32,
    keys: Vec<u32>,
    /// Each holds one more than a key's number. Only one is in use.
    map: FxHashMap<u32, u32>,
    array: Vec<u32>,
}

impl Numbering {
    pub fn new(bounds: impl Iterator<Item = Bounds>) -> Self {
        let radix = |bounds: Bounds| {
            u32::try_from(bounds.high.abs_diff(bounds.low))
                .ok()?
                .checked_add(1)
        };
        let digits: Vec<_> = bounds
            .map(|bounds| (bounds.low, radix(bounds).unwrap_or(0)))
            .collect();
        let possible = digits
            .iter()
            .try_fold(1u32, |all, digit| all.checked_mul(digit.1));
        match possible {
            None | Some(0) => Self::Wide(Interner::new(digits.len())),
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
                8 * packed.keys.len() + 24 * packed.map.len() + 4 * packed.array.len()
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
        let mut keys: Vec<u32> = numbers
            .iter()
            .map(|&number| packed.keys[number as usize])
            .collect();
        let column = |&(low, radix): &(i64, u32)| {
            let last_digit = |key: &mut u32| {
                let digit = *key % radix;
                *key /= radix;
                low + i64::from(digit)
            };
            keys.iter_mut().map(last_digit).collect()
        };
        let mut columns: Vec<_> = packed.digits.iter().rev().map(column).collect();
        columns.reverse();
        columns
    }

    /// The number of each of these rows of a table.
    pub fn numbers(
        &mut self,
        columns: &[&[i64]],
        rows: &[u32],
        meter: &mut Meter,
    ) -> Result<Vec<u32>, TooBig> {
        if let Self::Packed(packed) = self {
            meter.spend(rows.len(), columns.len() + 12)?;
            if let Some(keys) = packed.keys_of(columns, rows) {
                packed.make_room(rows.len(), meter)?;
                return Ok(packed.numbers(rows.iter().map(|&row| keys[row as usize] as u32)));
            }
            // Only a game that has failed a check leaves its bounds.
            let known: Vec<u32> = (0..packed.keys.len() as u32).collect();
            let mut interner = Interner::new(columns.len());
            interner.intern(&self.columns(&known), known.len(), &mut Vec::new(), meter)?;
            *self = Self::Wide(interner);
        }
        let mut numbers = Vec::new();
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
        let (mut highest_bits, mut stride) = (0, 1u32);
        for (column, &(low, radix)) in columns.iter().zip(&self.digits).rev() {
            // Products of 32 bits can be done in vector lanes on any processor.
            for (key, number) in keys.iter_mut().zip(*column) {
                let digit = number.wrapping_sub(low) as u64;
                *key = key.wrapping_add(u64::from(digit as u32) * u64::from(stride));
                highest_bits |= digit | u64::from(radix - 1).wrapping_sub(digit);
            }
            stride *= radix;
        }
        (highest_bits >> 63 == 0).then_some(keys)
    }

    fn make_room(&mut self, more: usize, meter: &Meter) -> Result<(), TooBig> {
        let is_full_enough = self.possible as usize / EMPTIEST <= self.keys.len() + more;
        if self.array.is_empty() && is_full_enough {
            meter.tick_rows(self.keys.len())?;
            (self.array, self.map) = (vec![UNMET; self.possible as usize], FxHashMap::default());
            for (&key, number) in self.keys.iter().zip(1..) {
                self.array[key as usize] = number;
            }
        }
        meter.make_room(&mut self.map, more)
    }

    fn numbers(&mut self, keys: impl Iterator<Item = u32>) -> Vec<u32> {
        let known = &mut self.keys;
        let mut number = |key, place: &mut u32| {
            if *place == UNMET {
                known.push(key);
                *place = known.len() as u32;
            }
            *place - 1
        };
        if self.array.is_empty() {
            keys.map(|key| number(key, self.map.entry(key).or_insert(UNMET)))
                .collect()
        } else {
            keys.map(|key| number(key, &mut self.array[key as usize]))
                .collect()
        }
    }
}
