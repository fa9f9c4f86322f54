//! Counts the joint outcomes of some columns within a batch.
//!
//! While there are few [`Keys`], each has a place in an array. Longer ones go to a hash map, and
//! outcomes that are too long for a key go game by game.

use bytemuck::cast;
use fearless_simd::{i8x32, prelude::*};
use rustc_hash::FxHashMap;

use super::column_sums::sum_of_flags;
use super::histograms::Admitted;
use super::keys::{KEYS_IN_A_WORD, Key, Keys, Window};
use super::outcome::{Counts, Outcome};
use crate::progress::{Cancelled, Pacer};
use crate::rules::code::Bounds;
use crate::simulate::machine::{Block, ByteBlock, LANES, Loadable, TurnEnd, Vector, View};

const BYTE_KEYS: usize = 1 << 8;
const SMALL: i64 = BYTE_KEYS as i64;
/// Up to this many keys, counting each in vectors beats going game by game.
const FEW_KEYS: usize = 16;
/// The same, for a single column of bytes.
const FEW_BYTES: usize = 32;

#[derive(Default)]
pub struct Counter<'a> {
    indexes: &'a [usize],
    /// What the first column is where a game does not count.
    left_out: Option<i64>,
    keys: Keys,
    /// How many there are if they fit one word, or else 0.
    key_count: usize,
    too_long_for_keys: bool,
    /// Has [`BYTE_KEYS`] or [`KEYS_IN_A_WORD`] entries, so that no key needs a bounds check.
    by_key: Vec<u32>,
    long_keys: Vec<Key>,
    /// Once only some outcomes are admitted, it has just those.
    by_long_key: FxHashMap<u128, u32>,
    admitted: Option<Admitted>,
    /// For a single column whose games are counted as they end: its small numbers.
    by_number: Vec<u32>,
    counts: Counts,
}

impl<'a> Counter<'a> {
    pub fn new(indexes: &'a [usize], left_out: Option<i64>) -> Self {
        Self {
            indexes,
            left_out,
            ..Self::default()
        }
    }

    /// Fixes the keys by the columns' bounds, which must be narrow.
    pub fn keep_to(&mut self, bounds: &[Bounds]) {
        let window = |bounds: &Bounds| Window {
            low: bounds.low as i16,
            high: bounds.high as i16,
        };
        self.use_keys(Keys::new(bounds.iter().map(window).collect()));
    }

    /// The batch's counts so far, where keys fit one word.
    pub fn by_key(&self) -> &[u32] {
        &self.by_key
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, end: TurnEnd) {
        if self.admitted.as_ref().is_some_and(|it| it.is_empty()) {
            return self.count_as_other(end);
        }
        while !self.too_long_for_keys {
            if let (&[index], 1..=FEW_BYTES) = (self.indexes, self.key_count)
                && let View::Bytes(blocks) = end.view(index)
            {
                if self.count_bytes(simd, blocks, end.games()) {
                    return;
                }
            } else if self.keys.pack(simd, end, self.indexes) {
                return match self.key_count {
                    0 => self.count_long_keys(end),
                    _ => self.count_keys(simd, end.games()),
                };
            }
            self.widen_keys(end);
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
        if self.too_long_for_keys || self.keys.windows.is_empty() {
            pacer.make_room(&mut self.counts, games)
        } else if self.key_count == 0 && self.admitted.is_none() {
            pacer.make_room(&mut self.by_long_key, games)
        } else {
            Ok(())
        }
    }

    /// Any outcome but these may from now on be counted as [`Outcome::Other`]. Call it between batches.
    pub fn count_only(&mut self, admitted: &Admitted) {
        if self.admitted.is_none() {
            self.admitted = Some(admitted.clone());
            self.enter_admitted();
        }
    }

    pub fn take(&mut self) -> Counts {
        self.unpack_keys();
        let small = (0..)
            .zip(self.by_number.drain(..))
            .filter(|&(_, count)| count > 0);
        self.counts
            .extend(small.map(|(number, count)| (Outcome::One(number), count)));
        let room = self.counts.len().min(KEYS_IN_A_WORD);
        let room = Counts::with_capacity_and_hasher(room, Default::default());
        std::mem::replace(&mut self.counts, room)
    }

    /// Counts each number of the window in turn. False if some game has another.
    #[inline(always)]
    fn count_bytes<S: Simd>(&mut self, simd: S, blocks: &[ByteBlock], games: usize) -> bool {
        let [one, zero] = [1, 0].map(|number| i8x32::splat(simd, number));
        let (window, mut found) = (self.keys.windows[0], [0; FEW_BYTES]);
        let numbers = (window.low..=window.high).zip(&mut found);
        for (number, found) in numbers.filter(|(number, _)| i8::try_from(*number).is_ok()) {
            *found = sum_of_flags(
                simd,
                blocks,
                #[inline(always)]
                |bytes| bytes.simd_eq(number as i8).select(one, zero),
            );
        }
        let lanes = blocks.len() * LANES;
        if found.iter().sum::<u32>() != lanes as u32 {
            return false;
        }
        // The spare lanes repeat the last block's first game, and must not count.
        found[(blocks[blocks.len() - 1].lane(0) - window.low) as usize] -= (lanes - games) as u32;
        for (count, found) in self.by_key.iter_mut().zip(found) {
            *count += found;
        }
        true
    }

    #[inline(always)]
    fn count_keys<S: Simd>(&mut self, simd: S, games: usize) {
        let (by_key, keys) = (&mut self.by_key[..], &self.keys.packed[0][..]);
        if self.key_count <= FEW_KEYS {
            // The first key has the lanes that the others leave.
            let [all, none] = [-1, 0].map(|number| Vector::splat(simd, number));
            let mut left = (keys.len() * LANES) as u32;
            for (key, count) in by_key[..self.key_count].iter_mut().enumerate().skip(1) {
                let mut matches = Vector::splat(simd, 0);
                for keys in keys {
                    // A mask is -1 in each lane that holds, so this needs no choosing.
                    matches -= keys.load(simd).simd_eq(key as i16).select(all, none);
                }
                let matches = matches.reduce_sum() as u32;
                *count += matches;
                left -= matches;
            }
            by_key[0] += left;
        } else if self.key_count <= BYTE_KEYS {
            count_small_keys(by_key, keys);
        } else if let Some(by_key) = by_key.first_chunk_mut::<KEYS_IN_A_WORD>() {
            count_each(by_key, keys);
        }
        let spare = keys.len() * LANES - games;
        by_key[usize::from(keys[keys.len() - 1].0[0] as u16)] -= spare as u32;
    }

    fn count_long_keys(&mut self, end: TurnEnd) {
        self.keys.gather(end.games(), &mut self.long_keys);
        if self.admitted.is_none() {
            for &key in &self.long_keys {
                *self.by_long_key.entry(cast(key)).or_default() += 1;
            }
            return;
        }
        let (first, mut others) = (end.view(self.indexes[0]), 0);
        for (game, &key) in self.long_keys.iter().enumerate() {
            match self.by_long_key.get_mut(&cast(key)) {
                Some(count) => *count += 1,
                None => others += u32::from(self.left_out.is_none_or(|it| it != first.lane(game))),
            }
        }
        *self.counts.entry(Outcome::Other).or_default() += others;
    }

    fn count_as_other(&mut self, end: TurnEnd) {
        let first = end.view(self.indexes[0]);
        let counted = self.left_out.map_or(end.games(), |left_out| {
            (0..end.games())
                .filter(|&game| first.lane(game) != left_out)
                .count()
        });
        *self.counts.entry(Outcome::Other).or_default() += counted as u32;
    }

    /// Makes the keys cover this turn's values, or gives up on them.
    #[cold]
    fn widen_keys(&mut self, end: TurnEnd) {
        self.unpack_keys();
        self.use_keys(self.keys.widened(end, self.indexes));
    }

    fn use_keys(&mut self, keys: Option<Keys>) {
        self.too_long_for_keys = keys.is_none();
        self.keys = keys.unwrap_or_default();
        self.key_count = self.keys.few().unwrap_or(0);
        if self.by_key.len() < self.key_count {
            let is_small = self.key_count <= BYTE_KEYS;
            self.by_key = vec![0; if is_small { BYTE_KEYS } else { KEYS_IN_A_WORD }];
        }
        self.enter_admitted();
    }

    fn enter_admitted(&mut self) {
        let is_long = self.keys.packed.len() > 1;
        let admitted = self
            .admitted
            .iter()
            .filter(|_| is_long)
            .flat_map(|it| &**it);
        let keys = admitted.filter_map(|outcome| self.keys.key_of(outcome.numbers()));
        self.by_long_key = keys.map(|key| (cast(key), 0)).collect();
    }

    /// Moves the counts of the keys to the map of outcomes.
    fn unpack_keys(&mut self) {
        let mut numbers = vec![0; self.indexes.len()];
        let mut unpack = |key: &[u16], count: &mut u32| {
            if *count > 0 {
                self.keys.unpack(key, &mut numbers);
                *self.counts.entry(Outcome::of(&numbers)).or_default() += std::mem::take(count);
            }
        };
        for (key, count) in self.by_key[..self.key_count].iter_mut().enumerate() {
            unpack(&[key as u16], count);
        }
        for (&key, count) in &mut self.by_long_key {
            unpack(&cast::<u128, Key>(key), count);
        }
        if self.admitted.is_none() {
            self.by_long_key.clear();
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

/// Games take turns at four tables, so that a count seldom waits for the one before.
#[inline(always)]
fn count_small_keys(by_key: &mut [u32], keys: &[Block]) {
    let mut tables = [[0_u32; BYTE_KEYS]; 4];
    for block in keys {
        for four in block.0.as_chunks::<4>().0 {
            for (table, &key) in tables.iter_mut().zip(four) {
                table[usize::from(key as u8)] += 1;
            }
        }
    }
    for table in &tables {
        for (count, more) in by_key.iter_mut().zip(table) {
            *count += more;
        }
    }
}

#[inline(always)]
fn count_each(by_key: &mut [u32; KEYS_IN_A_WORD], keys: &[Block]) {
    for block in keys {
        for &key in &block.0 {
            by_key[usize::from(key as u16)] += 1;
        }
    }
}

/// Out of line, so that the loop over small numbers stays tight.
#[cold]
fn count_large(counts: &mut Counts, number: i64) {
    *counts.entry(Outcome::One(number)).or_default() += 1;
}
