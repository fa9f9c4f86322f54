//! The machine's memory: columns with a lane for each game, in blocks that fill a vector.

use std::cell::Cell;

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::Simd;

use super::blocks::{Block, ByteBlock, LANES, Loadable, Vector, WideBlock};
use super::closing::Closing;
use crate::simulate::step::{Column, Plan, Width};

/// One column, to read.
#[derive(Debug, Clone, Copy)]
pub enum View<'a> {
    Bytes(&'a [ByteBlock]),
    Narrow(&'a [Block]),
    Wide(&'a [WideBlock]),
}

/// Compiles `$body` once for bytes and once for a narrow column, with `$blocks` as the view's blocks.
macro_rules! with_blocks {
    ($view:expr, $blocks:ident => $body:expr, else $wide:expr) => {
        match $view {
            View::Bytes($blocks) => $body,
            View::Narrow($blocks) => $body,
            View::Wide(_) => $wide,
        }
    };
}
pub(in crate::simulate) use with_blocks;

/// Compiles `$body` once for each width, with `$lanes` as all the lanes of the column, to change.
macro_rules! with_lanes {
    ($columns:expr, $column:expr, $lanes:ident => $body:expr) => {
        match $column.width {
            Width::Byte => {
                let $lanes = $columns.bytes_mut($column);
                $body
            }
            Width::Narrow => {
                let $lanes = Block::lanes_mut($columns.narrow_mut($column));
                $body
            }
            Width::Wide => {
                let $lanes = $columns.wide_mut($column).as_flattened_mut();
                $body
            }
        }
    };
}
pub(super) use with_lanes;

impl View<'_> {
    #[inline(always)]
    pub fn lane(self, lane: usize) -> i64 {
        match self {
            Self::Bytes(blocks) => i64::from(blocks[lane / LANES].0[lane % LANES]),
            Self::Narrow(blocks) => i64::from(blocks[lane / LANES].0[lane % LANES]),
            Self::Wide(blocks) => blocks[lane / LANES][lane % LANES],
        }
    }

    #[inline(always)]
    pub fn each_of(self, lanes: &[u32], mut take: impl FnMut(i64)) {
        let lanes = lanes.iter().map(|&lane| lane as usize);
        match self {
            Self::Bytes(blocks) => {
                for lane in lanes {
                    take(cast_slice::<_, i8>(blocks)[lane].into());
                }
            }
            Self::Narrow(blocks) => {
                for lane in lanes {
                    take(Block::lanes(blocks)[lane].into());
                }
            }
            Self::Wide(blocks) => {
                for lane in lanes {
                    take(blocks[lane / LANES][lane % LANES]);
                }
            }
        }
    }
}

/// Two blocks of bytes fill a vector. The second of a column's last pair may hold anything.
pub type BytePair = [ByteBlock; 2];

#[derive(Default)]
pub struct Columns {
    /// Each holds a [`BytePair`], which is then aligned.
    bytes: Vec<Block>,
    narrow: Vec<Block>,
    wide: Vec<WideBlock>,
    games: usize,
    /// The blocks of each column, of which only the first still hold games once some have ended.
    stride: usize,
}

impl Columns {
    pub fn make_room(&mut self, plan: &Plan, games: usize) {
        (self.games, self.stride) = (games, games.div_ceil(LANES));
        let [bytes, narrow, wide] = plan.columns;
        grow(&mut self.bytes, bytes * self.stride.div_ceil(2));
        grow(&mut self.narrow, narrow * self.stride);
        grow(&mut self.wide, wide * self.stride);
    }

    #[inline(always)]
    pub fn games(&self) -> usize {
        self.games
    }

    #[inline(always)]
    pub fn view(&self, column: Column) -> View<'_> {
        let (start, blocks) = (column.index() * self.stride, self.games.div_ceil(LANES));
        match column.width {
            Width::Byte => {
                let pairs = &self.bytes[column.index() * self.stride.div_ceil(2)..];
                View::Bytes(&cast_slice(pairs)[..blocks])
            }
            Width::Narrow => View::Narrow(&self.narrow[start..][..blocks]),
            Width::Wide => View::Wide(&self.wide[start..][..blocks]),
        }
    }

    pub fn close_ranks(&mut self, columns: &[Column], closing: &Closing) {
        for &column in columns {
            with_lanes!(self, column, lanes => closing.apply(lanes));
        }
        self.games = closing.games;
    }

    /// Steps then run only on the first so many lanes.
    pub fn set_games(&mut self, games: usize) {
        self.games = games;
    }

    pub fn bytes_mut(&mut self, column: Column) -> &mut [i8] {
        let pairs = self.stride.div_ceil(2);
        cast_slice_mut(&mut self.bytes[column.index() * pairs..][..pairs])
    }

    /// With the blocks that hold no game.
    pub fn narrow_mut(&mut self, column: Column) -> &mut [Block] {
        &mut self.narrow[column.index() * self.stride..][..self.stride]
    }

    pub fn wide_mut(&mut self, column: Column) -> &mut [WideBlock] {
        &mut self.wide[column.index() * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub fn cells(&mut self) -> Cells<'_> {
        Cells {
            bytes: Cell::from_mut(cast_slice_mut(&mut self.bytes)).as_slice_of_cells(),
            narrow: Cell::from_mut(&mut self.narrow[..]).as_slice_of_cells(),
            wide: Cell::from_mut(&mut self.wide[..]).as_slice_of_cells(),
            games: self.games,
            blocks: self.games.div_ceil(LANES),
            stride: self.stride,
        }
    }
}

fn grow<T: Clone + Default>(blocks: &mut Vec<T>, length: usize) {
    blocks.resize(blocks.len().max(length), T::default());
}

/// All the columns, shared so that a step can write to one that it reads.
#[derive(Clone, Copy)]
pub struct Cells<'a> {
    bytes: &'a [Cell<BytePair>],
    narrow: &'a [Cell<Block>],
    wide: &'a [Cell<WideBlock>],
    pub games: usize,
    pub blocks: usize,
    stride: usize,
}

impl<'a> Cells<'a> {
    #[inline(always)]
    pub fn bytes(self, column: Column) -> &'a [Cell<BytePair>] {
        &self.bytes[column.index() * self.stride.div_ceil(2)..][..self.blocks.div_ceil(2)]
    }

    #[inline(always)]
    pub fn narrow(self, column: Column) -> &'a [Cell<Block>] {
        &self.narrow[column.index() * self.stride..][..self.blocks]
    }

    #[inline(always)]
    pub fn wide(self, column: Column) -> &'a [Cell<WideBlock>] {
        &self.wide[column.index() * self.stride..][..self.blocks]
    }

    #[inline(always)]
    pub fn either(self, column: Column) -> Either<'a> {
        if column.is_byte() {
            Either::Bytes(self.bytes(column))
        } else {
            Either::Narrow(self.narrow(column))
        }
    }

    /// Of a narrow or wide column.
    pub fn first_lane(self, column: Column) -> i64 {
        if column.is_wide() {
            self.wide(column)[0].get()[0]
        } else {
            i64::from(self.narrow(column)[0].get().0[0])
        }
    }
}

/// A column of bytes or a narrow one, for steps whose work is in 16-bit lanes either way.
#[derive(Clone, Copy)]
pub enum Either<'a> {
    Bytes(&'a [Cell<BytePair>]),
    Narrow(&'a [Cell<Block>]),
}

impl Either<'_> {
    #[inline(always)]
    pub fn get<S: Simd>(self, simd: S, block: usize) -> Vector<S> {
        match self {
            Self::Bytes(pairs) => pairs[block / 2].as_array_of_cells()[block % 2]
                .get()
                .load(simd),
            Self::Narrow(blocks) => blocks[block].get().load(simd),
        }
    }

    #[inline(always)]
    pub fn set<S: Simd>(self, block: usize, numbers: Vector<S>) {
        match self {
            Self::Bytes(pairs) => {
                pairs[block / 2].as_array_of_cells()[block % 2].set(ByteBlock::of(numbers))
            }
            Self::Narrow(blocks) => blocks[block].set(Block::of(numbers)),
        }
    }
}
