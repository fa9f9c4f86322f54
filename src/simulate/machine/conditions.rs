//! Tests a condition over a column of games.

use std::cell::Cell;

use fearless_simd::prelude::*;

use super::apart;
use super::blocks::{Block, LANES, Vector};
use super::columns::{BytePair, Cells, Either};
use super::lanes::{Lanes, Numbers};
use crate::simulate::step::{Condition, Test};

/// Compiles `$body` once for each shape of condition.
macro_rules! with_condition {
    ($simd:ident, $cells:ident, $when:ident => $body:expr) => {{
        let Condition(first, second) = $when;
        let of = L::column($cells, first.of);
        match (first.minus, second) {
            (None, None) => {
                let $when = Within::new($simd, of, first);
                $body
            }
            (Some(minus), None) => {
                let $when = Within::new($simd, Difference(of, L::column($cells, minus)), first);
                $body
            }
            (None, Some(second)) => {
                let $when = (
                    Within::new($simd, of, first),
                    Within::new($simd, L::column($cells, second.of), second),
                );
                $body
            }
            (Some(minus), Some(second)) => {
                let first = Within::new($simd, Difference(of, L::column($cells, minus)), first);
                let $when = (
                    first,
                    Within::new($simd, L::column($cells, second.of), second),
                );
                $body
            }
        }
    }};
}
pub(super) use with_condition;

#[inline(always)]
pub fn any<S: Simd>(simd: S, column: Either, blocks: usize) -> bool {
    let mut seen = Vector::splat(simd, 0);
    for at in 0..blocks {
        seen |= column.get(simd, at);
    }
    seen.simd_eq(0).any_false()
}

#[inline(always)]
pub fn ever_holds<S: Simd>(simd: S, cells: Cells, when: Condition) -> bool {
    if when.0.of.is_byte() {
        apart!(simd, holds_in_a_game::<S, BytePair>(simd, cells, when))
    } else {
        apart!(simd, holds_in_a_game::<S, Block>(simd, cells, when))
    }
}

#[inline(always)]
fn holds_in_a_game<S: Simd, L: Lanes>(simd: S, cells: Cells, when: Condition) -> bool {
    let last = L::column(cells, when.0.of).len() - 1;
    // The last vector may reach past the last block.
    let lanes = cells.blocks * LANES - last * L::Vector::<S>::LEN;
    with_condition!(simd, cells, when => {
        let mut held = Mask::<S, L>::splat(simd, false);
        for at in 0..last {
            held |= when.holds(simd, at);
        }
        held.any_true() || when.holds(simd, last).to_bitmask() << (u64::BITS as usize - lanes) != 0
    })
}

/// It saturates, so its sign is always right.
#[derive(Clone, Copy)]
pub struct Difference<'a, L>(pub &'a [Cell<L>], pub &'a [Cell<L>]);

impl<S: Simd, L: Lanes> Numbers<S, L> for Difference<'_, L> {
    #[inline(always)]
    fn at(self, simd: S, at: usize) -> L::Vector<S> {
        self.0.at(simd, at).saturating_sub(self.1.at(simd, at))
    }
}

type Mask<S, L> = <<L as Lanes>::Vector<S> as SimdBase<S>>::Mask;

pub trait Holds<S: Simd, L: Lanes>: Copy {
    fn holds(self, simd: S, at: usize) -> Mask<S, L>;
}

/// The range of a [`Test`], shifted to the bottom of the numbers so that one comparison does.
#[derive(Clone, Copy)]
pub struct Range<S: Simd, L: Lanes> {
    shift: L::Vector<S>,
    limit: L::Vector<S>,
}

impl<S: Simd, L: Lanes> Range<S, L> {
    #[inline(always)]
    pub fn new(simd: S, test: Test) -> Self {
        Self {
            shift: L::splat(simd, L::LOWEST.wrapping_sub(test.low)),
            limit: L::splat(simd, L::LOWEST.wrapping_add_unsigned(test.length)),
        }
    }

    #[inline(always)]
    pub fn holds(self, numbers: L::Vector<S>) -> Mask<S, L> {
        (numbers + self.shift).simd_lt(self.limit)
    }
}

#[derive(Clone, Copy)]
pub struct Within<S: Simd, L: Lanes, Of>(Of, Range<S, L>);

impl<S: Simd, L: Lanes, Of: Numbers<S, L>> Within<S, L, Of> {
    #[inline(always)]
    pub fn new(simd: S, of: Of, test: Test) -> Self {
        Self(of, Range::new(simd, test))
    }
}

impl<S: Simd, L: Lanes, Of: Numbers<S, L>> Holds<S, L> for Within<S, L, Of> {
    #[inline(always)]
    fn holds(self, simd: S, at: usize) -> Mask<S, L> {
        self.1.holds(self.0.at(simd, at))
    }
}

impl<S: Simd, L: Lanes, A: Holds<S, L>, B: Holds<S, L>> Holds<S, L> for (A, B) {
    #[inline(always)]
    fn holds(self, simd: S, at: usize) -> Mask<S, L> {
        self.0.holds(simd, at) & self.1.holds(simd, at)
    }
}
