//! Each game's arrays. Addresses are worked out in vectors, and cells are then fetched one by one.
//!
//! An array has a row for each cell, and in each row a place for each game: its *home*. A game that
//! changes lanes keeps its home, so no cell ever has to move.

use std::cell::Cell;
use std::sync::Arc;

use fearless_simd::prelude::*;

use super::columns::{Block, Cells, LANES, Vector};
use super::dice::echo_in_spare_lanes;
use crate::rules::code::{Array, MOST_CELLS};
use crate::simulate::step::ArrayStep;

/// Every 16-bit address is a place, so none needs a bounds check.
const PLACES: usize = 1 << 16;
const _: () = assert!(MOST_CELLS * LANES <= PLACES);

/// The most blocks that a column can have beside this array.
pub fn most_blocks(array: &Array) -> usize {
    (PLACES / LANES / array.start.len() - 1) | 1
}

/// An odd number of blocks, or the cells of a game would all crowd into a few sets of the cache.
fn row_length(homes: &[Block]) -> usize {
    (homes.len() | 1) * LANES
}

pub struct Arrays<'a> {
    arrays: &'a [Arc<Array>],
    memories: Vec<Box<[i16; PLACES]>>,
    /// Of the game in each lane. Empty if there are no arrays.
    pub homes: Vec<Block>,
    /// The addresses of a step, which give way to what is found there.
    found: Vec<Block>,
    /// Its second operand.
    others: Vec<Block>,
}

impl<'a> Arrays<'a> {
    pub fn new(arrays: &'a [Arc<Array>]) -> Self {
        let memory = |_| vec![0; PLACES].try_into().expect("it has that length");
        Self {
            arrays,
            memories: arrays.iter().map(memory).collect(),
            homes: Vec::new(),
            found: Vec::new(),
            others: Vec::new(),
        }
    }

    pub fn start(&mut self, games: usize) {
        if self.arrays.is_empty() {
            return;
        }
        for column in [&mut self.homes, &mut self.found, &mut self.others] {
            column.resize(games.div_ceil(LANES), Block::default());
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
            let rows = memory.chunks_exact_mut(row_length(&self.homes));
            for (row, &start) in rows.zip(&array.start) {
                row.fill(start as i16);
            }
        }
    }

    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, cells: Cells, array: usize, step: ArrayStep) {
        simd.vectorize(
            #[inline(always)]
            || self.access(simd, cells, array, step),
        );
    }

    #[inline(always)]
    fn access<S: Simd>(&mut self, simd: S, cells: Cells, array: usize, step: ArrayStep) {
        let (memory, array) = (&mut *self.memories[array], &self.arrays[array]);
        let (first, length) = (array.first as i16, array.start.len() as i16);
        let row_length = row_length(&self.homes) as i16;
        let homes = &self.homes[..cells.blocks];
        let found = &mut self.found[..cells.blocks];
        let others = &mut self.others[..cells.blocks];
        let rows = Rows {
            first,
            last: first + (length - 1),
            row_length,
        };
        match step {
            ArrayStep::Read { out, index } => {
                rows.address(simd, cells.narrow(index), homes, found);
                gather(memory, &mut Block::lanes_mut(found)[..cells.games]);
                give(simd, found, cells.narrow(out), cells.games);
            }
            ArrayStep::Write { index, value } => {
                rows.address(simd, cells.narrow(index), homes, found);
                for (other, value) in others.iter_mut().zip(cells.narrow(value)) {
                    *other = value.get();
                }
                scatter(
                    memory,
                    &Block::lanes(found)[..cells.games],
                    Block::lanes(others),
                );
            }
            ArrayStep::Draw { out, top, position } => {
                let (tops, positions) = (cells.narrow(top), cells.narrow(position));
                for at in 0..cells.blocks {
                    let (top, home) = (tops[at].get().load(simd), homes[at].load(simd));
                    let row = top + positions[at].get().load(simd) - 1;
                    let row = row.simd_lt(length).select(row, row - length);
                    found[at] = Block::of(row * row_length + home);
                    others[at] = Block::of(top * row_length + home);
                }
                exchange(
                    memory,
                    &mut Block::lanes_mut(found)[..cells.games],
                    Block::lanes(others),
                );
                give(simd, found, cells.narrow(out), cells.games);
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Rows {
    first: i16,
    last: i16,
    row_length: i16,
}

impl Rows {
    #[inline(always)]
    fn address<S: Simd>(self, simd: S, index: &[Cell<Block>], homes: &[Block], out: &mut [Block]) {
        for ((out, index), home) in out.iter_mut().zip(index).zip(homes) {
            let cell: Vector<S> = index.get().load(simd).max(self.first).min(self.last);
            *out = Block::of((cell - self.first) * self.row_length + home.load(simd));
        }
    }
}

#[inline(always)]
fn give<S: Simd>(simd: S, found: &[Block], out: &[Cell<Block>], games: usize) {
    for (out, found) in out.iter().zip(found) {
        out.set(*found);
    }
    echo_in_spare_lanes(simd, out, games);
}

#[inline(always)]
fn place(address: i16) -> usize {
    address.cast_unsigned().into()
}

// These three are kept out of line, or the compiler builds vectors lane by lane, which is slower.

#[inline(never)]
fn gather(memory: &[i16; PLACES], addresses: &mut [i16]) {
    for address in addresses {
        *address = memory[place(*address)];
    }
}

#[inline(never)]
fn scatter(memory: &mut [i16; PLACES], addresses: &[i16], values: &[i16]) {
    for (&address, &value) in addresses.iter().zip(values) {
        memory[place(address)] = value;
    }
}

/// Swaps each pair of cells, and gives what the first held.
#[inline(never)]
fn exchange(memory: &mut [i16; PLACES], addresses: &mut [i16], others: &[i16]) {
    for (address, &other) in addresses.iter_mut().zip(others) {
        let (card, top) = (memory[place(*address)], memory[place(other)]);
        (memory[place(*address)], memory[place(other)]) = (top, card);
        *address = card;
    }
}
