//! Each game's arrays. Addresses are worked out in vectors, and a [`Memory`] then fetches the cells.
//!
//! Each game has its own place there: its *home*. A game that changes lanes keeps its home, so no
//! cell ever has to move.

use std::sync::Arc;

use bytemuck::cast_slice;
use fearless_simd::{prelude::*, u16x32, u32x16};

use super::blocks::{Block, LANES, Loadable, Vector};
use super::columns::{Cells, Either};
use super::dice::echo_in_spare_lanes;
use super::memory::Memory;
use crate::rules::code::Array;
use crate::simulate::step::ArrayStep;

type Addresses = [[u32; LANES / 2]; 2];

pub struct Arrays<'a> {
    arrays: &'a [Arc<Array>],
    memories: Vec<Memory>,
    /// Of the game in each lane. Empty if there are no arrays.
    pub homes: Vec<Block>,
    /// The cells of a step, and a draw's top cards.
    addresses: [Vec<Addresses>; 2],
    /// What is read or written.
    values: Vec<Block>,
}

impl<'a> Arrays<'a> {
    pub fn new(arrays: &'a [Arc<Array>]) -> Self {
        Self {
            arrays,
            memories: arrays.iter().map(|array| Memory::new(array)).collect(),
            homes: Vec::new(),
            addresses: Default::default(),
            values: Vec::new(),
        }
    }

    pub fn start(&mut self, games: usize) {
        if self.arrays.is_empty() {
            return;
        }
        let blocks = games.div_ceil(LANES);
        for column in [&mut self.homes, &mut self.values] {
            column.resize(blocks, Block::default());
        }
        for addresses in &mut self.addresses {
            addresses.resize(blocks, Addresses::default());
        }
        for (lane, home) in Block::lanes_mut(&mut self.homes).iter_mut().enumerate() {
            *home = lane as i16;
        }
        self.fill(true);
    }

    /// Starts afresh the arrays that last from turn to turn, or else those that don't.
    pub fn fill(&mut self, lasting: bool) {
        let arrays = self.arrays.iter().zip(&mut self.memories);
        for (array, memory) in arrays.filter(|(array, _)| array.lasts == lasting) {
            memory.fill(array, self.homes.len() * LANES);
        }
    }

    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, cells: Cells, array: usize, step: ArrayStep) {
        let (memory, array) = (&mut self.memories[array], &self.arrays[array]);
        let (first, length) = (array.first as i16, array.start.len() as i16);
        let homes = &self.homes[..cells.blocks];
        let [found, tops] = &mut self.addresses;
        let (found, tops) = (&mut found[..cells.blocks], &mut tops[..cells.blocks]);
        let values = &mut self.values[..cells.blocks];
        match step {
            ArrayStep::Read { index, .. } | ArrayStep::Write { index, .. } => {
                let index = cells.either(index);
                for (at, found) in found.iter_mut().enumerate() {
                    let cell = index.get(simd, at).max(first).min(first + (length - 1));
                    *found = addresses(starts(simd, homes[at], length), cell - first);
                }
            }
            ArrayStep::Draw { top, position, .. } => {
                let (top, position) = (cells.either(top), cells.either(position));
                for at in 0..cells.blocks {
                    let top = top.get(simd, at);
                    let cell = top + position.get(simd, at) - 1;
                    let cell = cell.simd_lt(length).select(cell, cell - length);
                    let starts = starts(simd, homes[at], length);
                    (found[at], tops[at]) = (addresses(starts, cell), addresses(starts, top));
                }
            }
        }
        let found = &cast_slice(found)[..cells.games];
        match step {
            ArrayStep::Read { out, .. } => {
                memory.gather(found, Block::lanes_mut(values));
                give(simd, array, values, cells.either(out), cells.games);
            }
            ArrayStep::Write { value, .. } => {
                let written = cells.either(value);
                for (at, value) in values.iter_mut().enumerate() {
                    *value = Block::of(written.get(simd, at));
                }
                memory.scatter(found, Block::lanes(values));
            }
            ArrayStep::Draw { out, .. } => {
                memory.exchange(found, cast_slice(tops), Block::lanes_mut(values));
                give(simd, array, values, cells.either(out), cells.games);
            }
        }
    }
}

/// Where the cells of one block's games start.
#[inline(always)]
fn starts<S: Simd>(simd: S, homes: Block, length: i16) -> (u32x16<S>, u32x16<S>) {
    let homes = homes.load(simd).cast_unsigned();
    homes.widening_mul(u16x32::splat(simd, length.cast_unsigned()))
}

#[inline(always)]
fn addresses<S: Simd>(starts: (u32x16<S>, u32x16<S>), cells: Vector<S>) -> Addresses {
    let cells = cells.cast_unsigned().widen();
    [(starts.0 + cells.0).into(), (starts.1 + cells.1).into()]
}

#[inline(always)]
fn give<S: Simd>(simd: S, array: &Array, values: &[Block], out: Either, games: usize) {
    // Of all the numbers with a cell's low bits, just one is within the bounds.
    let low = array.bounds.low as i16;
    let bits = if Memory::cell_size(array) == 1 {
        0xff
    } else {
        -1
    };
    for (at, value) in values.iter().enumerate() {
        out.set(at, ((value.load(simd) - low) & bits) + low);
    }
    echo_in_spare_lanes(simd, out, games);
}
