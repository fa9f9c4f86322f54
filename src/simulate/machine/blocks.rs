//! The blocks that columns are made of, and their vectors.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use fearless_simd::{i8x32, i16x32, prelude::*};

/// The games in a block. It is the same on every CPU, so that they all deal out dice alike.
pub const LANES: usize = 32;

pub type Vector<S> = i16x32<S>;

#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [i16; LANES]);

#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct ByteBlock(pub [i8; LANES]);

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
    pub fn widen(self) -> WideBlock {
        let mut wide = [0; LANES];
        for (wide, narrow) in wide.iter_mut().zip(self.0) {
            *wide = i64::from(narrow);
        }
        wide
    }
}

impl ByteBlock {
    #[inline(always)]
    pub fn bytes<S: Simd>(self, simd: S) -> i8x32<S> {
        i8x32::simd_from(simd, self.0)
    }
}

/// A block that can be worked on in 16-bit lanes.
pub trait Loadable: Copy {
    fn load<S: Simd>(self, simd: S) -> Vector<S>;

    /// Each number must fit.
    fn of<S: Simd>(vector: Vector<S>) -> Self;

    fn lane(&self, lane: usize) -> i16;
}

impl Loadable for Block {
    #[inline(always)]
    fn load<S: Simd>(self, simd: S) -> Vector<S> {
        Vector::simd_from(simd, self.0)
    }

    #[inline(always)]
    fn of<S: Simd>(vector: Vector<S>) -> Self {
        Self(vector.into())
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> i16 {
        self.0[lane]
    }
}

impl Loadable for ByteBlock {
    #[inline(always)]
    fn load<S: Simd>(self, simd: S) -> Vector<S> {
        let (left, right) = self.bytes(simd).widen();
        left.combine(right)
    }

    #[inline(always)]
    fn of<S: Simd>(vector: Vector<S>) -> Self {
        let (left, right) = vector.split();
        Self(left.saturating_narrow(right).into())
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> i16 {
        self.0[lane].into()
    }
}
