//! The machine's memory: columns with a lane for each game, in blocks that fill a vector.

use std::cell::Cell;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use fearless_simd::{i16x32, prelude::*};

use super::closing::Closing;
use crate::simulate::step::{Column, Plan};

/// The games in a block. It is the same on every CPU, so that they all deal out dice alike.
pub const LANES: usize = 32;

pub type Vector<S> = i16x32<S>;

#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [i16; LANES]);

pub type WideBlock = [i64; LANES];

impl Block {
    /// A column as a plain list, which is quicker for work on single games.
    #[inline(always)]
    pub fn lanes(blocks: &[Self]) -> &[i16] {
        cast_slice(blocks)
    }

    #[inline(always)]
    pub fn lanes_mut(blocks: &mut [Self]) -> &mut [i16] {
        cast_slice_mut(blocks)
    }

    #[inline(always)]
    pub fn load<S: Simd>(self, simd: S) -> Vector<S> {
        Vector::simd_from(simd, self.0)
    }

    #[inline(always)]
    pub fn of<S: Simd>(vector: Vector<S>) -> Self {
        Self(vector.into())
    }

    #[inline(always)]
    pub fn widen(self) -> WideBlock {
        let mut wide = [0; LANES];
        for (wide, narrow) in wide.iter_mut().zip(self.0) {
            *wide = i64::from(narrow);
        }
        wide
    }
}

/// One column, to read.
#[derive(Debug, Clone, Copy)]
pub enum View<'a> {
    Narrow(&'a [Block]),
    Wide(&'a [WideBlock]),
}

impl View<'_> {
    #[inline(always)]
    pub fn lane(self, lane: usize) -> i64 {
        match self {
            Self::Narrow(blocks) => i64::from(blocks[lane / LANES].0[lane % LANES]),
            Self::Wide(blocks) => blocks[lane / LANES][lane % LANES],
        }
    }

    #[inline(always)]
    pub fn each_of(self, lanes: &[u32], mut take: impl FnMut(i64)) {
        let lanes = lanes.iter().map(|&lane| lane as usize);
        match self {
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

#[derive(Default)]
pub struct Columns {
    narrow: Vec<Block>,
    wide: Vec<WideBlock>,
    games: usize,
    /// The blocks of each column, of which only the first still hold games once some have ended.
    stride: usize,
}

impl Columns {
    pub fn make_room(&mut self, plan: &Plan, games: usize) {
        (self.games, self.stride) = (games, games.div_ceil(LANES));
        self.narrow.resize(
            self.narrow.len().max(plan.narrow_columns * self.stride),
            Block::default(),
        );
        self.wide.resize(
            self.wide.len().max(plan.wide_columns * self.stride),
            [0; LANES],
        );
    }

    #[inline(always)]
    pub fn games(&self) -> usize {
        self.games
    }

    #[inline(always)]
    pub fn view(&self, column: Column) -> View<'_> {
        let (start, blocks) = (column.index() * self.stride, self.games.div_ceil(LANES));
        if column.is_wide() {
            View::Wide(&self.wide[start..][..blocks])
        } else {
            View::Narrow(&self.narrow[start..][..blocks])
        }
    }

    pub fn close_ranks(&mut self, columns: &[Column], closing: &Closing) {
        for &column in columns {
            if column.is_wide() {
                closing.apply(self.wide_mut(column).as_flattened_mut());
            } else {
                closing.apply(Block::lanes_mut(self.narrow_mut(column)));
            }
        }
        self.games = closing.games;
    }

    /// Steps then run only on the first so many lanes.
    pub fn set_games(&mut self, games: usize) {
        self.games = games;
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
            narrow: Cell::from_mut(&mut self.narrow[..]).as_slice_of_cells(),
            wide: Cell::from_mut(&mut self.wide[..]).as_slice_of_cells(),
            games: self.games,
            blocks: self.games.div_ceil(LANES),
            stride: self.stride,
        }
    }
}

/// All the columns, shared so that a step can write to one that it reads.
#[derive(Clone, Copy)]
pub struct Cells<'a> {
    narrow: &'a [Cell<Block>],
    wide: &'a [Cell<WideBlock>],
    pub games: usize,
    pub blocks: usize,
    stride: usize,
}

impl<'a> Cells<'a> {
    #[inline(always)]
    pub fn narrow(self, column: Column) -> &'a [Cell<Block>] {
        &self.narrow[column.index() * self.stride..][..self.blocks]
    }

    #[inline(always)]
    pub fn wide(self, column: Column) -> &'a [Cell<WideBlock>] {
        &self.wide[column.index() * self.stride..][..self.blocks]
    }

    pub fn first_lane(self, column: Column) -> i64 {
        if column.is_wide() {
            self.wide(column)[0].get()[0]
        } else {
            i64::from(self.narrow(column)[0].get().0[0])
        }
    }
}
