//! What a formula needs to know to fill a vector with either bytes or 16-bit lanes.

use std::cell::Cell;

use bytemuck::cast;
use fearless_simd::{i8x64, prelude::*};

use super::blocks::{Block, Loadable, Vector};
use super::columns::{BytePair, Cells};
use crate::simulate::step::Column;

/// A vector's worth of a column.
pub trait Lanes: Copy {
    type Vector<S: Simd>: SimdInt<S>;
    const LOWEST: i16;
    const HIGHEST: i16;

    fn column(cells: Cells<'_>, column: Column) -> &[Cell<Self>];
    fn vector<S: Simd>(self, simd: S) -> Self::Vector<S>;
    fn holding<S: Simd>(vector: Self::Vector<S>) -> Self;
    /// Keeps as many of the number's low bits as a lane has.
    fn splat<S: Simd>(simd: S, number: i16) -> Self::Vector<S>;
}

impl Lanes for Block {
    type Vector<S: Simd> = Vector<S>;
    const LOWEST: i16 = i16::MIN;
    const HIGHEST: i16 = i16::MAX;

    #[inline(always)]
    fn column(cells: Cells<'_>, column: Column) -> &[Cell<Self>] {
        cells.narrow(column)
    }

    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) -> Vector<S> {
        self.load(simd)
    }

    #[inline(always)]
    fn holding<S: Simd>(vector: Vector<S>) -> Self {
        Self::of(vector)
    }

    #[inline(always)]
    fn splat<S: Simd>(simd: S, number: i16) -> Vector<S> {
        Vector::splat(simd, number)
    }
}

impl Lanes for BytePair {
    type Vector<S: Simd> = i8x64<S>;
    const LOWEST: i16 = i8::MIN as i16;
    const HIGHEST: i16 = i8::MAX as i16;

    #[inline(always)]
    fn column(cells: Cells<'_>, column: Column) -> &[Cell<Self>] {
        cells.bytes(column)
    }

    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) -> i8x64<S> {
        i8x64::simd_from(simd, cast::<_, [i8; 64]>(self))
    }

    #[inline(always)]
    fn holding<S: Simd>(vector: i8x64<S>) -> Self {
        cast::<[i8; 64], _>(vector.into())
    }

    #[inline(always)]
    fn splat<S: Simd>(simd: S, number: i16) -> i8x64<S> {
        i8x64::splat(simd, number as i8)
    }
}

/// What a step reads, vector by vector.
pub trait Numbers<S: Simd, L: Lanes>: Copy {
    fn at(self, simd: S, at: usize) -> L::Vector<S>;
}

impl<S: Simd, L: Lanes> Numbers<S, L> for &[Cell<L>] {
    #[inline(always)]
    fn at(self, simd: S, at: usize) -> L::Vector<S> {
        self[at].get().vector(simd)
    }
}

/// One number for every game.
#[derive(Clone, Copy)]
pub struct Same<S: Simd, L: Lanes>(pub L::Vector<S>);

impl<S: Simd, L: Lanes> Numbers<S, L> for Same<S, L> {
    #[inline(always)]
    fn at(self, _: S, _: usize) -> L::Vector<S> {
        self.0
    }
}
