//! Counts the joint outcomes of some columns within a batch.
//!
//! Bounds may be far from tight, so a counter goes by the values that it has seen. While those span
//! few outcomes, each game's are packed into one key in an array. Otherwise they go to a hash map.

use fearless_simd::{prelude::*, u16x32};

use super::outcome::{Counts, Outcome};
use crate::progress::{Cancelled, Pacer};
use crate::simulate::machine::{Block, LANES, TurnEnd, Vector, View};

const MOST_KEYS: usize = 1 << 16;
const BYTE_KEYS: usize = 1 << 8;
const SMALL: i64 = BYTE_KEYS as i64;
/// Up to this many keys, counting each in vectors beats going game by game.
const FEW_KEYS: usize = 16;

/// The values of one column that have a key.
#[derive(Debug, Clone, Copy)]
struct Window {
    low: i16,
    high: i16,
}

impl Window {
    fn size(self) -> usize {
        usize::from(self.high.abs_diff(self.low)) + 1
    }
}

pub struct Counter<'a> {
    indexes: &'a [usize],
    /// One for each column, once it has been seen.
    windows: Vec<Window>,
    key_count: usize,
    /// Has [`BYTE_KEYS`] or [`MOST_KEYS`] entries, so that no key needs a bounds check.
    by_key: Vec<u32>,
    too_many_keys: bool,
    keys: Vec<Block>,
    /// For a single column whose games are counted as they end: its small numbers.
    by_number: Vec<u32>,
    counts: Counts,
}

impl<'a> Counter<'a> {
    pub fn new(indexes: &'a [usize]) -> Self {
        let (windows, by_key, keys, counts) = Default::default();
        Self {
            indexes,
            windows,
            key_count: 0,
            by_key,
            too_many_keys: false,
            keys,
            by_number: Vec::new(),
            counts,
        }
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, end: TurnEnd) {
        while !self.too_many_keys {
            if self.pack_keys(simd, end) {
                return self.count_keys(simd, end.games());
            }
            self.widen_windows(end);
        }
        self.count_one_by_one(end);
    }

    /// Counts only these games, in a single column.
    pub fn add_lanes(&mut self, end: TurnEnd, lanes: &[u32]) {
        self.by_number.resize(BYTE_KEYS, 0);
        let (small, counts) = (&mut self.by_number[..BYTE_KEYS], &mut self.counts);
        end.view(self.indexes[0]).each_of(
            lanes,
            #[inline(always)]
            |number| match number {
                0..SMALL => small[number as usize] += 1,
                _ => count_large(counts, number),
            },
        );
    }

    /// Makes room for the outcomes of so many more games.
    #[inline]
    pub fn make_room(&mut self, games: usize, pacer: &Pacer) -> Result<(), Cancelled> {
        pacer.make_room(&mut self.counts, games)
    }

    pub fn take(&mut self) -> Counts {
        self.unpack_keys();
        let small = (0..)
            .zip(self.by_number.drain(..))
            .filter(|&(_, count)| count > 0);
        self.counts
            .extend(small.map(|(number, count)| (Outcome::One(number), count)));
        let room =
            Counts::with_capacity_and_hasher(self.counts.len().min(MOST_KEYS), Default::default());
        std::mem::replace(&mut self.counts, room)
    }

    /// False if some value is outside its window.
    #[inline(always)]
    fn pack_keys<S: Simd>(&mut self, simd: S, end: TurnEnd) -> bool {
        self.keys
            .resize(end.games().div_ceil(LANES), Block::default());
        // Three zones are usual, and go in one pass.
        let (packed, mut fit) = match self.windows.len() {
            0 => return false,
            3.. => (3, self.pack::<S, 3, false>(simd, end, 0)),
            _ => (1, self.pack::<S, 1, false>(simd, end, 0)),
        };
        for column in packed..self.indexes.len() {
            fit &= self.pack::<S, 1, true>(simd, end, column);
        }
        fit
    }

    /// Makes some columns the last digits of the keys, which start afresh or `GO_ON`.
    #[inline(always)]
    fn pack<S: Simd, const COLUMNS: usize, const GO_ON: bool>(
        &mut self,
        simd: S,
        end: TurnEnd,
        first: usize,
    ) -> bool {
        let keys = &mut self.keys[..];
        let mut columns = [(&[][..], Window { low: 0, high: 0 }); COLUMNS];
        for (at, column) in (first..).zip(&mut columns) {
            let View::Narrow(blocks) = end.view(self.indexes[at]) else {
                return false;
            };
            *column = (&blocks[..keys.len()], self.windows[at]);
        }
        // A value below its window wraps round to a large offset, so one maximum checks both ends.
        let mut furthest = [u16x32::splat(simd, 0); COLUMNS];
        for (at, keys) in keys.iter_mut().enumerate() {
            let mut key = if GO_ON {
                keys.load(simd)
            } else {
                Vector::splat(simd, 0)
            };
            for (furthest, (blocks, window)) in furthest.iter_mut().zip(&columns) {
                let offset = blocks[at].load(simd) - window.low;
                *furthest = (*furthest).max(offset.bitcast::<u16x32<S>>());
                key = key * window.size() as i16 + offset;
            }
            *keys = Block::of(key);
        }
        let mut fit = true;
        for (furthest, (_, window)) in furthest.iter().zip(&columns) {
            fit &= furthest
                .simd_gt(window.high.abs_diff(window.low))
                .all_false();
        }
        fit
    }

    #[inline(always)]
    fn count_keys<S: Simd>(&mut self, simd: S, games: usize) {
        let by_key = &mut self.by_key[..];
        if self.key_count <= FEW_KEYS {
            // The first key has the lanes that the others leave.
            let [all, none] = [-1, 0].map(|number| Vector::splat(simd, number));
            let mut left = (self.keys.len() * LANES) as u32;
            for (key, count) in by_key[..self.key_count].iter_mut().enumerate().skip(1) {
                let mut matches = Vector::splat(simd, 0);
                for keys in &self.keys {
                    // A mask is -1 in each lane that holds, so this needs no choosing.
                    matches -= keys.load(simd).simd_eq(key as i16).select(all, none);
                }
                let matches = matches.reduce_sum() as u32;
                *count += matches;
                left -= matches;
            }
            by_key[0] += left;
        } else if let Some(by_key) = by_key.first_chunk_mut::<MOST_KEYS>() {
            count_each(by_key, &self.keys);
        } else if let Some(by_key) = by_key.first_chunk_mut::<BYTE_KEYS>() {
            count_each(by_key, &self.keys);
        }
        // The spare lanes repeat the last block's first game, and must not count.
        let spare = self.keys.len() * LANES - games;
        by_key[usize::from(self.keys[self.keys.len() - 1].0[0] as u16)] -= spare as u32;
    }

    /// Makes the windows cover this turn's values, or gives up on keys if there would be too many.
    #[cold]
    fn widen_windows(&mut self, end: TurnEnd) {
        self.unpack_keys();
        let widened = self.indexes.iter().enumerate().map(|(at, &index)| {
            let View::Narrow(column) = end.view(index) else {
                return None;
            };
            let values = column.iter().flat_map(|block| block.0);
            let seen = Window {
                low: values.clone().min()?,
                high: values.max()?,
            };
            let Some(&old) = self.windows.get(at) else {
                return Some(seen);
            };
            // Room to spare keeps a value that creeps upward from widening its window every turn.
            let spare = (old.size() / 16) as i16;
            Some(Window {
                low: if seen.low < old.low {
                    seen.low.saturating_sub(spare)
                } else {
                    old.low
                },
                high: if seen.high > old.high {
                    seen.high.saturating_add(spare)
                } else {
                    old.high
                },
            })
        });
        let widened: Vec<Window> = widened.collect::<Option<_>>().unwrap_or_default();
        let keys = widened
            .iter()
            .map(|window| window.size())
            .fold(1, usize::saturating_mul);
        self.too_many_keys = widened.is_empty() || keys > MOST_KEYS;
        self.key_count = if self.too_many_keys { 0 } else { keys };
        if self.by_key.len() < self.key_count {
            self.by_key = vec![
                0;
                if keys <= BYTE_KEYS {
                    BYTE_KEYS
                } else {
                    MOST_KEYS
                }
            ];
        }
        self.windows = widened;
    }

    /// Moves the counts from the array to the map.
    fn unpack_keys(&mut self) {
        let mut numbers = vec![0; self.indexes.len()];
        for (mut key, count) in self.by_key[..self.key_count]
            .iter_mut()
            .enumerate()
            .filter(|(_, count)| **count > 0)
        {
            for (number, window) in numbers.iter_mut().zip(&self.windows).rev() {
                *number = i64::from(window.low) + (key % window.size()) as i64;
                key /= window.size();
            }
            *self.counts.entry(Outcome::of(&numbers)).or_default() += std::mem::take(count);
        }
    }

    fn count_one_by_one(&mut self, end: TurnEnd) {
        let columns: Vec<View> = self.indexes.iter().map(|&index| end.view(index)).collect();
        let mut numbers = Vec::new();
        for game in 0..end.games() {
            numbers.clear();
            numbers.extend(columns.iter().map(|column| column.lane(game)));
            *self.counts.entry(Outcome::of(&numbers)).or_default() += 1;
        }
    }
}

#[inline(always)]
fn count_each<const KEYS: usize>(by_key: &mut [u32; KEYS], keys: &[Block]) {
    for block in keys {
        for &key in &block.0 {
            by_key[usize::from(key as u16) % KEYS] += 1;
        }
    }
}

/// Out of line, so that the loop over small numbers stays tight.
#[cold]
fn count_large(counts: &mut Counts, number: i64) {
    *counts.entry(Outcome::One(number)).or_default() += 1;
}
