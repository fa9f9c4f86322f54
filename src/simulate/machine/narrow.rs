//! Works out a formula over a column in 16-bit lanes. Each shape of formula has its own loop.

use std::cell::Cell;

use fearless_simd::{i16x8, prelude::*, u8x16, u8x32, u16x32};

use super::columns::{Block, Cells, LANES, Vector};
use super::dice::Dice;
use crate::simulate::step::{Arithmetic, Column, Condition, Formula, Input, Test};

/// The entries that one byte shuffle reaches on any CPU.
pub const SHORT_TABLE: usize = 8;
/// Past this many entries, shuffling is no quicker than reading lane by lane.
pub const LONGEST_TABLE: usize = 4 * LANES;
/// The entries of a table of bytes that one shuffle reaches.
pub const BYTE_PAGE: usize = 16;

/// Sets each block of `$out`, whose index is `$at`.
macro_rules! fill {
    ($out:expr, |$at:ident| $vector:expr) => {
        for ($at, block) in $out.iter().enumerate() {
            block.set(Block::of($vector));
        }
    };
}

/// Compiles `$body` once for each kind of input, with `$input` as its [`Numbers`].
macro_rules! with_input {
    ($simd:ident, $cells:ident, $input:ident => $body:expr) => {
        match $input {
            Input::Column(column) => {
                let $input = $cells.narrow(column);
                $body
            }
            Input::Constant(number) => {
                let $input = Vector::splat($simd, number);
                $body
            }
        }
    };
}

/// Compiles `$body` once for each shape of condition.
macro_rules! with_condition {
    ($simd:ident, $cells:ident, $when:ident => $body:expr) => {{
        let Condition(first, second) = $when;
        let of = $cells.narrow(first.of);
        match (first.minus, second) {
            (None, None) => {
                let $when = Within::new($simd, of, first);
                $body
            }
            (Some(minus), None) => {
                let $when = Within::new($simd, Difference(of, $cells.narrow(minus)), first);
                $body
            }
            (None, Some(second)) => {
                let $when = (
                    Within::new($simd, of, first),
                    Within::new($simd, $cells.narrow(second.of), second),
                );
                $body
            }
            (Some(minus), Some(second)) => {
                let first = Within::new($simd, Difference(of, $cells.narrow(minus)), first);
                let $when = (first, Within::new($simd, $cells.narrow(second.of), second));
                $body
            }
        }
    }};
}

#[inline(always)]
pub fn set<S: Simd>(
    simd: S,
    cells: Cells,
    out: Column,
    formula: &Formula,
    turn: u32,
    dice: &mut Dice,
) {
    let out = cells.narrow(out);
    match *formula {
        Formula::Copy(from) => {
            with_input!(simd, cells, from => fill!(out, |at| from.block(simd, at)))
        }
        Formula::Turn => fill!(out, |_at| Vector::splat(simd, turn as i16)),
        Formula::Scale { of, times, plus } => {
            let of = cells.narrow(of);
            fill!(out, |at| of.block(simd, at) * times + plus);
        }
        Formula::Clamp { of, low, high } => {
            let of = cells.narrow(of);
            fill!(out, |at| of.block(simd, at).max(low).min(high));
        }
        Formula::Pair(op, a, b) => {
            let (a, b) = (cells.narrow(a), cells.narrow(b));
            match op {
                Arithmetic::Add => fill!(out, |at| a.block(simd, at) + b.block(simd, at)),
                Arithmetic::Subtract => fill!(out, |at| a.block(simd, at) - b.block(simd, at)),
                Arithmetic::Multiply => fill!(out, |at| a.block(simd, at) * b.block(simd, at)),
                Arithmetic::Min => fill!(out, |at| a.block(simd, at).min(b.block(simd, at))),
                Arithmetic::Max => fill!(out, |at| a.block(simd, at).max(b.block(simd, at))),
            }
        }
        // With a 0 that the compiler can see, a choice is one instruction and not three.
        Formula::Choose {
            when,
            then,
            plus,
            otherwise: Input::Constant(0),
        } => {
            let zero = Vector::splat(simd, 0);
            with_condition!(simd, cells, when => with_input!(simd, cells, then => {
                fill!(out, |at| when.holds(simd, at).select(then.block(simd, at) + plus, zero))
            }));
        }
        Formula::Choose {
            when,
            then,
            plus,
            otherwise,
        } => {
            with_condition!(simd, cells, when => with_input!(simd, cells, then => {
                with_input!(simd, cells, otherwise => fill!(out, |at| {
                    let then = then.block(simd, at) + plus;
                    when.holds(simd, at).select(then, otherwise.block(simd, at))
                }))
            }));
        }
        Formula::Bump { when, base, by } => {
            let (base, zero) = (cells.narrow(base), Vector::splat(simd, 0));
            with_condition!(simd, cells, when => with_input!(simd, cells, by => {
                fill!(out, |at| {
                    base.block(simd, at) + when.holds(simd, at).select(by.block(simd, at), zero)
                })
            }));
        }
        Formula::Lookup {
            index,
            first,
            last,
            ref entries,
        } => look_up(simd, out, cells.narrow(index), first, last, entries),
        Formula::LookupBytes {
            index,
            first,
            last,
            lowest,
            ref entries,
        } => {
            let rows = Rows {
                index: cells.narrow(index),
                first,
                last,
            };
            fill!(out, |at| look_up_bytes(simd, rows.block(simd, at), entries)
                + lowest);
        }
        Formula::Roll { faces } => dice.roll_varying(simd, out, cells.narrow(faces), cells.games),
    }
}

#[inline(always)]
pub fn any<S: Simd>(simd: S, column: &[Cell<Block>]) -> bool {
    let mut seen = Vector::splat(simd, 0);
    for block in column {
        seen |= block.get().load(simd);
    }
    seen.simd_eq(0).any_false()
}

#[inline(always)]
fn look_up<S: Simd>(
    simd: S,
    out: &[Cell<Block>],
    index: &[Cell<Block>],
    first: i16,
    last: i16,
    entries: &[i16],
) {
    // A look-up is a byte shuffle: of one 128-bit block for a short table, of one vector for a
    // longer one, and otherwise of each vector-sized page in turn.
    let rows = Rows { index, first, last };
    if ((last - first) as usize) < SHORT_TABLE {
        let table = Vector::block_splat(i16x8::from_slice(simd, &entries[..SHORT_TABLE]));
        fill!(out, |at| table.swizzle_dyn_within_blocks(
            bytes_of(rows.block(simd, at)).to_bytes()
        ));
    } else if entries.len() == LANES {
        let table = Vector::from_slice(simd, entries);
        fill!(out, |at| table
            .swizzle_dyn(bytes_of(rows.block(simd, at)).to_bytes()));
    } else {
        fill!(out, |at| {
            let (row, mut found) = (rows.block(simd, at), Vector::splat(simd, 0));
            let bytes = bytes_of(row & (LANES as i16 - 1)).to_bytes();
            for (page, table) in entries.chunks_exact(LANES).enumerate() {
                let entry = Vector::from_slice(simd, table).swizzle_dyn(bytes);
                found = row.simd_ge((page * LANES) as i16).select(entry, found);
            }
            found
        });
    }
}

/// As bytes, a block's rows take half the room, and a shuffle reaches twice the entries.
#[inline(always)]
fn look_up_bytes<S: Simd>(simd: S, rows: Vector<S>, entries: &[u8]) -> Vector<S> {
    let (left, right) = rows.bitcast::<u16x32<S>>().split();
    let rows: u8x32<S> = left.relaxed_narrow(right);
    let (within_page, mut pages_to_go) = (rows & 0x0f, rows & 0xf0);
    let mut found = u8x32::splat(simd, 0);
    for page in entries.as_chunks::<BYTE_PAGE>().0 {
        let page = u8x32::block_splat(u8x16::from_slice(simd, page));
        let entry = page.swizzle_dyn_within_blocks(within_page);
        found = pages_to_go.simd_eq(0).select(entry, found);
        pages_to_go -= BYTE_PAGE as u8;
    }
    let (left, right) = found.widen();
    left.combine(right).bitcast()
}

/// The indexes of the two bytes of each row.
#[inline(always)]
fn bytes_of<S: Simd>(row: Vector<S>) -> Vector<S> {
    row * 0x0202 + i16::from_ne_bytes([0, 1])
}

trait Numbers<S: Simd>: Copy {
    fn block(self, simd: S, at: usize) -> Vector<S>;
}

impl<S: Simd> Numbers<S> for &[Cell<Block>] {
    #[inline(always)]
    fn block(self, simd: S, at: usize) -> Vector<S> {
        self[at].get().load(simd)
    }
}

impl<S: Simd> Numbers<S> for Vector<S> {
    #[inline(always)]
    fn block(self, _: S, _: usize) -> Self {
        self
    }
}

/// An index as a row of its table, from 0.
#[derive(Clone, Copy)]
struct Rows<'a> {
    index: &'a [Cell<Block>],
    first: i16,
    last: i16,
}

impl<S: Simd> Numbers<S> for Rows<'_> {
    #[inline(always)]
    fn block(self, simd: S, at: usize) -> Vector<S> {
        self.index.block(simd, at).max(self.first).min(self.last) - self.first
    }
}

/// It saturates, so its sign is always right.
#[derive(Clone, Copy)]
struct Difference<'a>(&'a [Cell<Block>], &'a [Cell<Block>]);

impl<S: Simd> Numbers<S> for Difference<'_> {
    #[inline(always)]
    fn block(self, simd: S, at: usize) -> Vector<S> {
        self.0
            .block(simd, at)
            .saturating_sub(self.1.block(simd, at))
    }
}

type Mask<S> = fearless_simd::mask16x32<S>;

trait Holds<S: Simd>: Copy {
    fn holds(self, simd: S, at: usize) -> Mask<S>;
}

/// A [`Test`], with its range shifted to the bottom of the numbers so that one comparison does.
#[derive(Clone, Copy)]
struct Within<S: Simd, Of> {
    of: Of,
    shift: Vector<S>,
    limit: Vector<S>,
}

impl<S: Simd, Of> Within<S, Of> {
    #[inline(always)]
    fn new(simd: S, of: Of, test: Test) -> Self {
        let (shift, limit) = (
            i16::MIN.wrapping_sub(test.low),
            i16::MIN.wrapping_add_unsigned(test.length),
        );
        Self {
            of,
            shift: Vector::splat(simd, shift),
            limit: Vector::splat(simd, limit),
        }
    }
}

impl<S: Simd, Of: Numbers<S>> Holds<S> for Within<S, Of> {
    #[inline(always)]
    fn holds(self, simd: S, at: usize) -> Mask<S> {
        (self.of.block(simd, at) + self.shift).simd_lt(self.limit)
    }
}

impl<S: Simd, A: Holds<S>, B: Holds<S>> Holds<S> for (A, B) {
    #[inline(always)]
    fn holds(self, simd: S, at: usize) -> Mask<S> {
        self.0.holds(simd, at) & self.1.holds(simd, at)
    }
}
