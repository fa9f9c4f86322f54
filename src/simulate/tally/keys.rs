//! Packs the joint outcome of some columns into a key for each game, in vectors.
//!
//! Bounds may be far from tight, so a key goes by the values that have been seen. Each column is a
//! digit, and as many digits as fit make a 16-bit word.

use std::ops::Range;

use fearless_simd::{prelude::*, u16x32};

use crate::simulate::machine::{Block, LANES, Loadable, TurnEnd, Vector, View, with_blocks};

pub const KEYS_IN_A_WORD: usize = 1 << 16;
const MOST_WORDS: usize = 8;

pub type Key = [u16; MOST_WORDS];

/// The values of one column that have a key.
#[derive(Debug, Clone, Copy)]
pub struct Window {
    pub low: i16,
    pub high: i16,
}

impl Window {
    fn around(blocks: &[impl Loadable]) -> Option<Self> {
        let lanes = blocks
            .iter()
            .flat_map(|block| (0..LANES).map(|lane| block.lane(lane)));
        Some(Self {
            low: lanes.clone().min()?,
            high: lanes.max()?,
        })
    }

    fn size(self) -> usize {
        usize::from(self.high.abs_diff(self.low)) + 1
    }

    /// Room to spare keeps a value that creeps upward from widening its window every turn.
    fn widened(self, seen: Self) -> Self {
        let spare = (self.size() / 16) as i16;
        let mut wider = self;
        if seen.low < self.low {
            wider.low = seen.low.saturating_sub(spare);
        }
        if seen.high > self.high {
            wider.high = seen.high.saturating_add(spare);
        }
        wider
    }
}

#[derive(Default)]
pub struct Keys {
    /// One for each column, once it has been seen.
    pub windows: Vec<Window>,
    /// The columns of each word.
    words: Vec<Range<usize>>,
    /// For each word, what it is in each game.
    pub packed: Vec<Vec<Block>>,
}

impl Keys {
    /// `None` if they would be too long.
    pub fn new(windows: Vec<Window>) -> Option<Self> {
        let (mut words, mut in_word) = (Vec::<Range<usize>>::new(), usize::MAX);
        for (at, window) in windows.iter().enumerate() {
            in_word = in_word.saturating_mul(window.size());
            match words.last_mut() {
                Some(word) if in_word <= KEYS_IN_A_WORD => word.end += 1,
                _ => {
                    words.push(at..at + 1);
                    in_word = window.size();
                }
            }
        }
        (words.len() <= MOST_WORDS).then(|| Self {
            windows,
            packed: vec![Vec::new(); words.len()],
            words,
        })
    }

    /// Keys that also cover this turn's values, if there can be such.
    pub fn widened(&self, end: TurnEnd, indexes: &[usize]) -> Option<Self> {
        let widened = indexes.iter().enumerate().map(|(at, &index)| {
            let seen = with_blocks!(end.view(index), blocks => Window::around(blocks), else None)?;
            Some(self.windows.get(at).map_or(seen, |old| old.widened(seen)))
        });
        Self::new(widened.collect::<Option<_>>()?)
    }

    /// How many keys there are, if they fit one word.
    pub fn few(&self) -> Option<usize> {
        (self.words.len() == 1).then(|| self.windows.iter().map(|window| window.size()).product())
    }

    /// False if some value is outside its window.
    #[inline(always)]
    pub fn pack<S: Simd>(&mut self, simd: S, end: TurnEnd, indexes: &[usize]) -> bool {
        let mut fit = !self.windows.is_empty();
        for (word, keys) in self.words.iter().zip(&mut self.packed) {
            keys.resize(end.games().div_ceil(LANES), Block::default());
            let (windows, indexes) = (&self.windows[word.clone()], &indexes[word.clone()]);
            // Three zones are usual, and go in one pass.
            let three = indexes
                .first_chunk()
                .map(|&[a, b, c]| [end.view(a), end.view(b), end.view(c)]);
            let (packed, first_fit) = match three {
                Some([View::Bytes(a), View::Bytes(b), View::Bytes(c)]) => {
                    (3, pack::<S, _, 3, false>(simd, keys, [a, b, c], windows))
                }
                _ => with_blocks!(end.view(indexes[0]), blocks => {
                    (1, pack::<S, _, 1, false>(simd, keys, [blocks], windows))
                }, else return false),
            };
            fit &= first_fit;
            for at in packed..indexes.len() {
                fit &= with_blocks!(end.view(indexes[at]), blocks => {
                    pack::<S, _, 1, true>(simd, keys, [blocks], &windows[at..])
                }, else false);
            }
        }
        fit
    }

    /// The whole key of each game that was last packed.
    pub fn gather(&self, games: usize, keys: &mut Vec<Key>) {
        keys.clear();
        keys.resize(games, Key::default());
        for (word, packed) in (0..MOST_WORDS).zip(&self.packed) {
            for (key, lane) in keys.iter_mut().zip(Block::lanes(packed)) {
                key[word] = lane.cast_unsigned();
            }
        }
    }

    /// The key may stop at its last word.
    pub fn unpack(&self, key: &[u16], numbers: &mut [i64]) {
        for (word, &digits) in self.words.iter().zip(key) {
            let mut digits = u32::from(digits);
            for at in word.clone().rev() {
                let (low, size) = (self.windows[at].low, self.windows[at].size() as u32);
                numbers[at] = i64::from(low) + i64::from(digits % size);
                digits /= size;
            }
        }
    }

    /// `None` if some number is outside its window.
    pub fn key_of(&self, mut numbers: impl Iterator<Item = i64>) -> Option<Key> {
        let mut key = Key::default();
        for (word, key) in self.words.iter().zip(&mut key) {
            let mut digits = 0;
            for window in &self.windows[word.clone()] {
                let digit = usize::try_from(numbers.next()? - i64::from(window.low)).ok();
                digits = digits * window.size() + digit.filter(|&digit| digit < window.size())?;
            }
            *key = digits as u16;
        }
        Some(key)
    }
}

/// Makes some columns the last digits of the keys, which start afresh or `GO_ON`.
#[inline(always)]
fn pack<S: Simd, B: Loadable, const COLUMNS: usize, const GO_ON: bool>(
    simd: S,
    keys: &mut [Block],
    mut columns: [&[B]; COLUMNS],
    windows: &[Window],
) -> bool {
    let windows: [Window; COLUMNS] = *windows.first_chunk().expect("each column has a window");
    for blocks in &mut columns {
        *blocks = &blocks[..keys.len()];
    }
    // A value below its window wraps round to a large offset, so one maximum checks both ends.
    let mut furthest = [u16x32::splat(simd, 0); COLUMNS];
    for (at, keys) in keys.iter_mut().enumerate() {
        let mut key = if GO_ON {
            keys.load(simd)
        } else {
            Vector::splat(simd, 0)
        };
        for column in 0..COLUMNS {
            let offset = columns[column][at].load(simd) - windows[column].low;
            furthest[column] = furthest[column].max(offset.bitcast::<u16x32<S>>());
            key = key * windows[column].size() as i16 + offset;
        }
        *keys = Block::of(key);
    }
    let mut fit = true;
    for (furthest, window) in furthest.iter().zip(windows) {
        fit &= furthest
            .simd_gt(window.high.abs_diff(window.low))
            .all_false();
    }
    fit
}
