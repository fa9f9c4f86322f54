//! Reads a table for a whole column, by shuffling bytes.

use std::cell::Cell;

use fearless_simd::{i16x8, prelude::*, u8x16, u8x32, u8x64, u16x32};

use super::blocks::{Block, LANES, Vector};
use super::columns::{BytePair, Cells};
use super::lanes::Lanes;
use crate::simulate::step::Column;

/// The entries that one byte shuffle reaches on any CPU.
pub const SHORT_TABLE: usize = 8;
/// Past this many entries, shuffling is no quicker than reading lane by lane.
pub const LONGEST_TABLE: usize = 4 * LANES;
/// The entries of a table of bytes that one shuffle reaches.
pub const BYTE_PAGE: usize = 16;

/// An index as a row of its table, from 0.
#[derive(Clone, Copy)]
pub struct Rows {
    pub index: Column,
    pub first: i16,
    pub last: i16,
}

impl Rows {
    /// Sets each vector of `out` to what is found in its rows.
    #[inline(always)]
    fn read<S: Simd, L: Lanes>(
        self,
        simd: S,
        cells: Cells,
        out: Column,
        find: impl Fn(L::Vector<S>) -> L::Vector<S>,
    ) {
        let (first, last) = (L::splat(simd, self.first), L::splat(simd, self.last));
        let out: &[Cell<L>] = L::column(cells, out);
        for (out, index) in out.iter().zip(L::column(cells, self.index)) {
            let rows = index.get().vector(simd).max(first).min(last) - first;
            out.set(L::holding(find(rows)));
        }
    }
}

/// Shuffles one 128-bit block for a short table, one vector for a longer one, and otherwise each
/// vector-sized page in turn.
#[inline(always)]
pub fn look_up<S: Simd>(simd: S, cells: Cells, out: Column, rows: Rows, entries: &[i16]) {
    if ((rows.last - rows.first) as usize) < SHORT_TABLE {
        let table = Vector::block_splat(i16x8::from_slice(simd, &entries[..SHORT_TABLE]));
        rows.read::<S, Block>(
            simd,
            cells,
            out,
            #[inline(always)]
            |row| table.swizzle_dyn_within_blocks(bytes_of(row).to_bytes()),
        );
    } else if entries.len() == LANES {
        let table = Vector::from_slice(simd, entries);
        rows.read::<S, Block>(
            simd,
            cells,
            out,
            #[inline(always)]
            |row| table.swizzle_dyn(bytes_of(row).to_bytes()),
        );
    } else {
        rows.read::<S, Block>(
            simd,
            cells,
            out,
            #[inline(always)]
            |row| {
                let mut found = Vector::splat(simd, 0);
                let bytes = bytes_of(row & (LANES as i16 - 1)).to_bytes();
                for (page, table) in entries.chunks_exact(LANES).enumerate() {
                    let entry = Vector::from_slice(simd, table).swizzle_dyn(bytes);
                    found = row.simd_ge((page * LANES) as i16).select(entry, found);
                }
                found
            },
        );
    }
}

/// As bytes, rows take half the room, and a shuffle reaches twice the entries.
#[inline(always)]
pub fn look_up_bytes<S: Simd>(
    simd: S,
    cells: Cells,
    out: Column,
    rows: Rows,
    lowest: i16,
    entries: &[u8],
) {
    if !out.is_byte() {
        rows.read::<S, Block>(
            simd,
            cells,
            out,
            #[inline(always)]
            |rows| {
                let (left, right) = rows.bitcast::<u16x32<S>>().split();
                let found: u8x32<S> = page_by_page(simd, left.relaxed_narrow(right), entries);
                let (left, right) = found.widen();
                left.combine(right).bitcast::<Vector<S>>() + lowest
            },
        );
    } else if entries.len() == BYTE_PAGE {
        let page = u8x64::block_splat(u8x16::from_slice(simd, entries)) + lowest as u8;
        rows.read::<S, BytePair>(
            simd,
            cells,
            out,
            #[inline(always)]
            |rows| page.swizzle_dyn_within_blocks(rows.to_bytes()).bitcast(),
        );
    } else {
        rows.read::<S, BytePair>(
            simd,
            cells,
            out,
            #[inline(always)]
            |rows| (page_by_page(simd, rows.to_bytes(), entries) + lowest as u8).bitcast(),
        );
    }
}

#[inline(always)]
fn page_by_page<S: Simd, V>(simd: S, rows: V, entries: &[u8]) -> V
where
    V: SimdInt<S, Element = u8, Block = u8x16<S>, ByteVector = V>,
{
    let (within_page, mut pages_to_go) = (rows & 0x0f, rows & 0xf0);
    let zero = V::splat(simd, 0);
    let mut found = zero;
    for page in entries.as_chunks::<BYTE_PAGE>().0 {
        let page = V::block_splat(u8x16::from_slice(simd, page));
        let entry = page.swizzle_dyn_within_blocks(within_page);
        found = pages_to_go.simd_eq(zero).select(entry, found);
        pages_to_go -= BYTE_PAGE as u8;
    }
    found
}

/// The indexes of the two bytes of each row.
#[inline(always)]
fn bytes_of<S: Simd>(row: Vector<S>) -> Vector<S> {
    row * 0x0202 + i16::from_ne_bytes([0, 1])
}
